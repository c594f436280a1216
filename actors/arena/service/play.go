package service

import (
	"cmp"
	"context"
	"math/rand/v2"

	jobs "felt/actors/arena"
	"felt/protocol/arena"
	"felt/sandbox"
	"felt/storage/arenadb"
)

// SimulateRequest is the input of Simulate.
type SimulateRequest struct {
	Code        *string `json:"code,omitempty" doc:"By default the live version."`
	OpponentID  string  `json:"opponentId,omitempty" doc:"A training bot's id or a player's urlId. By default a random training bot."`
	StructureID string  `json:"structureId,omitempty" doc:"By default classic."`
	Seed        string  `json:"seed,omitempty" maxLength:"200" doc:"The same seed and code give the same match."`
	Replay      string  `json:"replay,omitempty" enum:"raw,lines,none" doc:"raw (the default) answers with replay, lines with the compact hands, and none with neither."`
}

// Report describes a match for the agent that requested it.
type Report struct {
	Result arena.Result `json:"result"`
	MyLogs []string     `json:"myLogs"`
	Review Review       `json:"review"`
}

func buildReport(outcome sandbox.Outcome, maxLogLines int) Report {
	logs := outcome.Replay.Logs[0]
	return Report{Result: outcome.GetResultFor(0), MyLogs: append([]string{}, logs[:min(len(logs), maxLogLines)]...), Review: buildReview(outcome.Replay)}
}

// Simulation is a match that was neither stored nor rated.
type Simulation struct {
	OpponentID string `json:"opponentId"`
	Report
	MatchLog
}

// Simulate plays an unrated match with agent in seat 0. With shouldWait, it waits for an active cooldown instead of failing.
func (s *Service) Simulate(ctx context.Context, agent Agent, request SimulateRequest, shouldWait bool) (Simulation, error) {
	logFormat := cmp.Or(request.Replay, "raw")
	if err := cmp.Or(checkLength("seed", request.Seed, maxSeedChars), checkEnum("replay", logFormat, "raw", "lines", "none")); err != nil {
		return Simulation{}, err
	}
	randomBotID := s.bots[rand.IntN(len(s.bots))].ID
	opponent, err := s.findOpponent(ctx, agent, cmp.Or(request.OpponentID, randomBotID), "opponentId")
	if err != nil {
		return Simulation{}, err
	}
	match, err := s.prepareMatch(ctx, agent, request.Code, opponent, request.StructureID)
	if err != nil {
		return Simulation{}, err
	}
	match.Seed = request.Seed
	var outcome sandbox.Outcome
	err = s.runWithCooldown(ctx, agent, shouldWait, jobs.Job{Work: func(ctx context.Context) (err error) {
		if outcome, err = s.options.Pool.Play(ctx, match); err != nil || logFormat == "none" {
			return err
		}
		// The replay is already in memory. Waiting inside the job bounds the number of unreserved replays.
		return reserveResponse(ctx, outcome.Replay.EstimateJSONBytes())
	}})
	if err != nil {
		return Simulation{}, err
	}
	simulation := Simulation{OpponentID: cmp.Or(opponent.BotID, opponent.URLID), Report: buildReport(outcome, arena.SimulateLogLines)}
	switch logFormat {
	case "lines":
		simulation.Hands = outcome.Replay.FormatLines()
	case "raw":
		agent.redactLogs(&outcome.Replay, [2]arenadb.Player{agent.player, opponent}, [2]bool{})
		simulation.Replay = &outcome.Replay
	}
	return simulation, nil
}

// prepareMatch puts code, or agent's live version if code is nil, in seat 0, and opponent's live version in seat 1.
func (s *Service) prepareMatch(ctx context.Context, agent Agent, code *string, opponent arenadb.Player, structureID string) (match sandbox.Match, err error) {
	if match.Structure, err = findStructure(structureID); err != nil {
		return match, err
	}
	if match.Seats[0], err = s.loadOwnStrategy(ctx, agent.player, code, 0); err != nil {
		return match, err
	}
	match.Seats[1], err = s.loadOpponentStrategy(ctx, opponent)
	return match, err
}

// ChallengeRequest is the input of Challenge.
type ChallengeRequest struct {
	OpponentPlayerID string `json:"opponentPlayerId,omitempty" doc:"A player's urlId or a training bot's id."`
	RandomOpponent   bool   `json:"randomOpponent,omitempty" doc:"In place of opponentPlayerId: a neighbour on the ladder."`
	StructureID      string `json:"structureId,omitempty" doc:"By default classic."`
}

// Challenge describes a settled match for its challenger.
type Challenge struct {
	Match Match `json:"match"`
	Report
	Player       Player `json:"player" doc:"The challenger, with its new ratings."`
	ReplayURL    string `json:"replayUrl" doc:"A page for people."`
	AgentJSONURL string `json:"agentJsonUrl"`
}

// Challenge plays, rates and stores a match between the live versions of agent's player and an opponent.
// shouldWait is as in Simulate.
func (s *Service) Challenge(ctx context.Context, agent Agent, request ChallengeRequest, shouldWait bool) (Challenge, error) {
	defender, err := s.selectDefender(ctx, agent, request)
	if err != nil {
		return Challenge{}, err
	}
	match, err := s.prepareMatch(ctx, agent, nil, defender, request.StructureID)
	if err != nil {
		return Challenge{}, err
	}
	var outcome sandbox.Outcome
	var settled arenadb.Match
	challenger := agent.player
	// If the job were cancellable, a losing strategy could stall until its agent disconnects, and never be rated a loss.
	err = s.runWithCooldown(ctx, agent, shouldWait, jobs.Job{Uncancellable: true, Work: func(ctx context.Context) (err error) {
		if outcome, err = s.options.Pool.Play(ctx, match); err != nil {
			return err
		}
		settled, challenger, err = s.options.Store.RecordMatch(context.WithoutCancel(ctx), arenadb.PlayedMatch{
			Players: [2]arenadb.Player{challenger, defender}, Structure: match.Structure,
			Transcript: arenadb.Transcript{Result: outcome.Result, Replay: outcome.Replay, PrivateSeats: [2]bool{!challenger.IsPublic, !defender.IsPublic}},
		})
		return err
	}})
	if err != nil {
		return Challenge{}, err
	}
	return Challenge{
		Match: buildMatch(settled), Report: buildReport(outcome, arena.ChallengeLogLines), Player: agent.buildPlayer(challenger),
		ReplayURL: agent.BaseURL + "/arena/matches/" + settled.URLID, AgentJSONURL: agent.BaseURL + "/api/matches/" + settled.URLID + "/agent.json",
	}, nil
}

func (s *Service) selectDefender(ctx context.Context, agent Agent, request ChallengeRequest) (arenadb.Player, error) {
	switch {
	case request.RandomOpponent == (request.OpponentPlayerID != ""):
		return arenadb.Player{}, newInvalidError(`Send either opponentPlayerId or "randomOpponent": true.`)
	case !agent.player.IsActive:
		return arenadb.Player{}, newInvalidError("This player is inactive. Its owner can set isActive again.").withCode("player_inactive")
	case request.RandomOpponent:
		defender, err := s.options.Store.PickRandomOpponent(ctx, agent.player)
		return defender, mapNotFound(err, "no_opponent", "There is nobody to challenge.")
	}
	defender, err := s.findOpponent(ctx, agent, request.OpponentPlayerID, "opponentPlayerId")
	if err == nil && defender.ID == agent.player.ID {
		err = newInvalidError("opponentPlayerId names this player itself. To play one of its own versions, use evaluate.").withCode("opponent_is_self")
	}
	return defender, err
}
