package arena_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	jobs "felt/actors/arena"
	"felt/actors/arena/service"
	rules "felt/protocol/arena"
)

const (
	publishPath   = "/api/agent/player/code"
	simulatePath  = "/api/agent/player/simulate"
	evaluatePath  = "/api/agent/player/evaluate"
	challengePath = "/api/agent/player/challenge"
)

func TestEveryAgentEndpointNeedsAKey(t *testing.T) {
	s := startServer(t, nil)
	for _, client := range []string{"", "Bearer agtx_" + strings.Repeat("0", 36)} {
		c := s.NewClient().WithHeader("Authorization", client)
		for _, path := range []string{"player", "player/matches", "player/versions", "leaderboard", "opponents"} {
			c.Get("/api/agent/"+path).RequireError(t, 401, "player key")
		}
		for _, path := range []string{publishPath, simulatePath, evaluatePath, challengePath} {
			c.Post(path, "not even JSON").RequireError(t, 401, "player key")
		}
	}
}

func TestPublishing(t *testing.T) {
	s := startServer(t, nil)
	ace := s.newOwnerAndAgent("Ace", "")
	before := ace.getContext(t)
	assert.Nil(t, before.Code)
	assert.Equal(t, service.Standing{Rank: nil, TotalPublic: 4}, before.Standing)
	assert.Equal(t, "[tight-tina calling-carl bluffing-bella solver]", formatField(before.TrainingBots, func(b service.TrainingBot) any { return b.ID }))
	assert.Equal(t, s.URL+"/agent-guide", before.GuideURL)

	broken := ace.Post(publishPath, body{"code": "function onTurn() {\n  let = = 1;\n}", "submittedBy": "x"}).RequireError(t, 400, "line 2")
	assert.Equal(t, 2, broken.Line)
	assert.Positive(t, broken.Column)
	ace.Post(publishPath, body{"code": "var x = 1;", "submittedBy": "x"}).RequireError(t, 400, "onTurn")
	ace.Post(publishPath, body{"code": callingCode}).RequireError(t, 400, "submittedBy is required")
	largest := callingCode + "//" + strings.Repeat("<", rules.MaxCodeBytes-len(callingCode)-2) // six bytes each, as Go writes JSON
	ace.Post(publishPath, body{"code": largest + " ", "submittedBy": "x"}).RequireError(t, 400, "code must be at most")

	first := decodeBody[service.Published](t, ace.Post(publishPath, body{"code": largest, "submittedBy": "one", "notes": nil}), 200)
	saved := "\uFEFF// 永远跟注\r\n" + callingCode + "\r\n"
	second := decodeBody[service.Published](t, ace.Post(publishPath, body{"code": saved, "submittedBy": "模型", "notes": "two\nlines"}), 200)
	assert.Equal(t, []int{1, 2, 2}, []int{first.Version, second.Version, second.Player.CodeVersion})

	after := ace.getContext(t)
	assert.Equal(t, []any{2, saved, "模型", "two\nlines"}, []any{after.Code.Version, after.Code.Code, after.Code.SubmittedBy, after.Code.Notes})
	assert.Equal(t, 5, after.Standing.TotalPublic)
	assert.Zero(t, after.Cooldown.ReadyInMs)
	assert.True(t, decodeBody[service.VersionList](t, ace.Get("/api/agent/player/versions?limit=1"), 200).HasMore)
	oldest := decodeBody[service.VersionList](t, ace.Get("/api/agent/player/versions?offset=1"), 200)
	assert.False(t, oldest.HasMore)
	require.Len(t, oldest.Versions, 1)
	assert.Equal(t, largest, oldest.Versions[0].Code)
}

func TestPublishingIsRateLimited(t *testing.T) {
	s := startServer(t, nil)
	ace := s.newOwnerAndAgent("Ace", "")
	request := body{"code": foldingCode, "submittedBy": "x"}
	for range 60 {
		require.Equal(t, 200, ace.Post(publishPath, request).Status)
	}
	s.Clock.Advance(time.Duration(ace.Post(publishPath, request).RequireError(t, 429, "publishing").RetryAfterMs) * time.Millisecond)
	assert.Equal(t, 200, ace.Post(publishPath, request).Status)
}

func TestSimulating(t *testing.T) {
	s := startServer(t, noCooldown)
	ace := s.newOwnerAndAgent("Ace", "")
	ace.Post(simulatePath, nil).RequireError(t, 400, "no published code")
	simulate := func(request any) service.Simulation {
		return decodeBody[service.Simulation](t, ace.Post(simulatePath, request), 200)
	}

	request := body{"code": callingCode, "opponentId": "tight-tina", "structureId": "turbo", "seed": "again"}
	once := simulate(request)
	assert.Equal(t, once, simulate(request))
	assert.Equal(t, 10_000, once.Result.FinalStacks[0]+once.Result.FinalStacks[1])
	request["replay"] = "lines"
	compact := simulate(request)
	assert.Nil(t, compact.Replay)
	assert.Equal(t, once.Replay.FormatLines(), compact.Hands)

	crashed := simulate(body{"code": "function onTurn( {"})
	assert.Equal(t, rules.Crashed, crashed.Result.ResultReason)
	assert.Equal(t, 1, crashed.Result.Errors[0].Line)

	ace.Post(publishPath, body{"code": callingCode, "submittedBy": "x"})
	assert.Contains(t, []string{"tight-tina", "calling-carl", "bluffing-bella", "solver"}, simulate(nil).OpponentID)
	assert.Zero(t, ace.getContext(t).Player.MatchesPlayed)
	assert.JSONEq(t, `{"matches":[],"hasMore":false}`, ace.Get("/api/agent/player/matches").Text)
}

func TestTheReviewAndTheLogs(t *testing.T) {
	s := startServer(t, noCooldown)
	ace := s.newOwnerAndAgent("Ace", `function onTurn(me) { for (let i = 0; i < 9; i++) print("line", i); me.check(); }`)
	raiser := s.newAgent(ace.owner, "Bully", raisingCode)
	played := decodeBody[service.Simulation](t, ace.Post(simulatePath, body{"opponentId": raiser.urlID}), 200)

	assert.Len(t, played.MyLogs, 200)
	assert.Len(t, played.Replay.Logs[0], 400)
	assert.Len(t, ace.sendChallenge(t, "calling-carl").MyLogs, 100)
	assert.Equal(t, map[rules.AutoReason]int{rules.CheckFacingBet: 100}, played.Review.AutoReasons)
	assert.Equal(t, [2]service.Tendencies{
		{FacingBet: map[string]map[string]int{"preflop": {"fold": 100}}, NothingOwed: map[string]map[string]int{}, NetByFolds: -7500},
		{FacingBet: map[string]map[string]int{"preflop": {"raise": 50}}, NothingOwed: map[string]map[string]int{}, NetByFolds: 7500},
	}, played.Review.Tendencies)
	assert.Equal(t, "[2 4 6]", formatField(played.Review.WorstHands, func(h rules.HandLines) any { return h.N }), "the big blinds")
}

func TestCooldownIsPerAccount(t *testing.T) {
	s := startServer(t, nil)
	ace := s.newOwnerAndAgent("Ace", callingCode)
	sibling, otherAccount := s.newAgent(ace.owner, "Sibling", callingCode), s.newOwnerAndAgent("Stranger", callingCode)

	ace.Post(simulatePath, body{"structureId": "hyper"}).RequireError(t, 400, "structureId")
	ace.Post(simulatePath, body{"opponentId": "nobody"}).RequireError(t, 404, "opponentId")
	ace.Post(simulatePath, body{"seed": 7}).RequireError(t, 400, "seed")
	ace.Post(challengePath, body{}).RequireError(t, 400, "opponentPlayerId")
	ace.Post(evaluatePath, body{"code": "(", "opponentId": "tight-tina"}).RequireError(t, 400, "line 1")
	require.Zero(t, ace.getContext(t).Cooldown.ReadyInMs, "a rejection starts no cooldown")

	require.Equal(t, 200, ace.Post(simulatePath, body{"structureId": "turbo"}).Status)
	s.Clock.Advance(1500 * time.Millisecond)
	assert.EqualValues(t, 4500, sibling.getContext(t).Cooldown.ReadyInMs)
	for _, path := range []string{simulatePath, evaluatePath, challengePath} {
		response := sibling.Post(path, body{"opponentId": "tight-tina", "randomOpponent": true})
		assert.EqualValues(t, 4500, response.RequireError(t, 429, "Simulation cooldown active.").RetryAfterMs)
		assert.Equal(t, "5", response.Header.Get("Retry-After"))
	}
	otherAccount.sendChallenge(t, ace.urlID)
	s.Clock.Advance(4500 * time.Millisecond)
	sibling.sendChallenge(t, "tight-tina")
}

func TestOnlyOneRequestWaitsForTheCooldown(t *testing.T) {
	s := startServer(t, nil)
	ace := s.newOwnerAndAgent("Ace", foldingCode)
	path, status := simulatePath+"?wait=true", make(chan int)
	require.Equal(t, 200, ace.Post(path, nil).Status)
	go func() { status <- ace.Post(path, nil).Status }()
	require.NoError(t, s.Clock.BlockUntilContext(t.Context(), 1))
	ace.Post(path, nil).RequireError(t, 429, "cooldown")
	s.Clock.Advance(6 * time.Second)
	assert.Equal(t, 200, <-status)
	assert.EqualValues(t, 6000, ace.getContext(t).Cooldown.ReadyInMs)
}

func TestFullQueueRejectsAndStartsNoCooldown(t *testing.T) {
	s := startServerWithLimits(t, nil, jobs.Limits{MaxRunning: 1, MaxQueued: 0})
	ace := s.newOwnerAndAgent("Ace", "")
	assert.Positive(t, ace.Post(simulatePath, body{"code": callingCode}).RequireError(t, 429, "queue is full").RetryAfterMs)
	assert.Zero(t, ace.getContext(t).Cooldown.ReadyInMs)

	s.queue.Close()
	ace.Post(simulatePath, body{"code": callingCode}).RequireError(t, 503, "restarting")
}

func TestAChallenge(t *testing.T) {
	s := startServer(t, noCooldown)
	secret := `function onTurn(me) { print("said aloud"); throw new Error("a secret of the defender"); }`
	ace, defender := s.newOwnerAndAgent("Ace", raisingCode), s.newOwnerAndAgent("Victim", secret)
	won := ace.sendChallenge(t, defender.urlID)

	assert.Equal(t, []any{new(0), true, "turbo"}, []any{won.Match.WinnerSeat, won.Match.Rated, won.Match.StructureID})
	assert.Equal(t, []int{1200, 1220, 1200, 1180}, []int{won.Match.Challenger.EloBefore, won.Match.Challenger.EloAfter, won.Match.Defender.EloBefore, won.Match.Defender.EloAfter})
	assert.Equal(t, []int{1220, 1, 4, 0}, []int{won.Player.Elo, won.Player.Wins, won.Player.PlacementRemaining, won.Player.RankScore})
	assert.Empty(t, won.Result.Errors)
	assert.Equal(t, s.URL+"/arena/matches/"+won.Match.URLID, won.ReplayURL)
	assert.Equal(t, 1, defender.getContext(t).Code.Losses)
	assert.Equal(t, []service.Match{won.Match}, decodeBody[service.MatchList](t, defender.Get("/api/agent/player/matches"), 200).Matches)

	path := strings.TrimPrefix(won.AgentJSONURL, s.URL)
	compact, raw := decodeBody[service.StoredMatch](t, s.NewClient().Get(path), 200), s.NewClient().Get(path+"?view=raw")
	assert.Equal(t, won.Match, compact.Match)
	assert.Len(t, compact.Hands, won.Result.HandsPlayed)
	assert.Contains(t, raw.Text, "said aloud")
	assert.NotContains(t, raw.Text, "a secret")
	s.NewClient().Get(path+"?view=film").RequireError(t, 400, "view")
	s.NewClient().Get("/api/matches/mat_none/agent.json").RequireError(t, 404, "No match")

	lost := defender.sendChallenge(t, ace.urlID)
	assert.Contains(t, lost.Result.Errors[0].Message, "a secret", "the author receives the error")
	assert.NotEqual(t, won.Result.Seed, lost.Result.Seed)
	assert.NotContains(t, s.NewClient().Get(strings.TrimPrefix(lost.AgentJSONURL, s.URL)+"?view=raw").Text+s.GetLogs(), "a secret")
}

func TestWhoCanBeChallenged(t *testing.T) {
	s := startServer(t, noCooldown)
	ace, other := s.newOwnerAndAgent("Ace", raisingCode), s.newOwnerAndAgent("Other", "")
	against := func(id string) body { return body{"opponentPlayerId": id} }
	other.Post(challengePath, against("tight-tina")).RequireError(t, 400, "no published code")
	ace.Post(challengePath, against(other.urlID)).RequireError(t, 400, "published no code")
	ace.Post(challengePath, against(ace.urlID)).RequireError(t, 400, "itself")
	ace.Post(challengePath, body{"opponentPlayerId": "tight-tina", "randomOpponent": true}).RequireError(t, 400, "either")

	other.Post(publishPath, body{"code": foldingCode, "submittedBy": "x"})
	other.patchPlayer(t, body{"isActive": false})
	ace.Post(challengePath, against(other.urlID)).RequireError(t, 400, "inactive")
	other.Post(challengePath, against(ace.urlID)).RequireError(t, 400, "inactive")
	other.patchPlayer(t, body{"isActive": true, "isPublic": false})
	ace.Post(challengePath, against(other.urlID)).RequireError(t, 404, "no public player")
	ace.Post(simulatePath, body{"opponentId": other.urlID}).RequireError(t, 404, "no public player")

	sibling := s.newAgent(ace.owner, "Sibling", foldingCode)
	before := ace.getContext(t).Player
	unrated := ace.sendChallenge(t, sibling.urlID)
	assert.False(t, unrated.Match.Rated)
	assert.Equal(t, before, unrated.Player)

	var opponentNames []string
	for range 4 {
		opponentNames = append(opponentNames, decodeBody[service.Challenge](t, ace.Post(challengePath, body{"randomOpponent": true, "structureId": "turbo"}), 200).Match.Defender.Name)
	}
	assert.ElementsMatch(t, []string{"Tight Tina", "Calling Carl", "Bluffing Bella", "Solver"}, opponentNames)
}

func TestConcurrentChallengesAllCount(t *testing.T) {
	s := startServer(t, noCooldown)
	target := s.newOwnerAndAgent("Target", foldingCode)
	var challengers sync.WaitGroup
	for _, name := range []string{"A", "B", "C"} {
		a := s.newOwnerAndAgent(name, raisingCode)
		for range 4 {
			challengers.Go(func() {
				assert.Equal(t, 200, a.Post(challengePath, body{"opponentPlayerId": target.urlID, "structureId": "turbo"}).Status)
			})
		}
	}
	challengers.Wait()

	page := decodeBody[service.PlayerPage](t, s.NewClient().Get("/api/arena/players/"+target.urlID), 200)
	require.Len(t, page.RatingHistory, 12)
	elo := 1200
	for _, point := range page.RatingHistory {
		require.Equal(t, elo, point.EloBefore)
		elo = point.EloAfter
	}
	assert.Equal(t, []int{elo, 12}, []int{page.Player.Elo, page.Player.Losses})
	first := decodeBody[service.MatchList](t, target.Get("/api/agent/player/matches"), 200)
	rest := decodeBody[service.MatchList](t, target.Get("/api/agent/player/matches?offset=10&limit=999"), 200)
	assert.Equal(t, []any{10, true, 2, false}, []any{len(first.Matches), first.HasMore, len(rest.Matches), rest.HasMore})
}

func TestEvaluating(t *testing.T) {
	s := startServer(t, noCooldown)
	ace := s.newOwnerAndAgent("Ace", foldingCode)
	ace.Post(publishPath, body{"code": raisingCode, "submittedBy": "x"})
	evaluate := func(request body) rules.Evaluation {
		return decodeBody[rules.Evaluation](t, ace.Post(evaluatePath, request), 200)
	}
	live := evaluate(body{"opponentVersion": 1, "hands": 500})
	assert.Equal(t, 600, live.Hands)
	assert.InDelta(t, 75, live.BBPer100, 0.01, "every blind")
	assert.EqualValues(t, "better", live.Verdict)
	assert.EqualValues(t, "worse", evaluate(body{"version": 1, "opponentVersion": 2, "hands": 500}).Verdict)
	same := evaluate(body{"code": raisingCode, "opponentId": "calling-carl", "baselineVersion": 2, "hands": 1})
	assert.Equal(t, 400, same.Hands)
	assert.Zero(t, same.BBPer100)
	assert.EqualValues(t, "inconclusive", same.Verdict)

	turbo := evaluate(body{"opponentVersion": 1, "hands": 500, "structureId": "turbo"})
	assert.Equal(t, []any{"turbo", 560, 7}, []any{turbo.StructureID, turbo.Hands, turbo.Runs})

	ace.Post(evaluatePath, body{"opponentVersion": 1, "structureId": "hyper"}).RequireError(t, 400, "structureId")
	ace.Post(evaluatePath, body{}).RequireError(t, 400, "either opponentId or opponentVersion")
	ace.Post(evaluatePath, body{"opponentVersion": 1, "hands": 50_001}).RequireError(t, 400, "hands")
	ace.Post(evaluatePath, body{"opponentVersion": 1, "version": 1, "code": callingCode}).RequireError(t, 400, "not both")
	ace.Post(evaluatePath, body{"opponentVersion": 1, "baselineVersion": 3}).RequireError(t, 404, "baselineVersion 3")
}
