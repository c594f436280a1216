package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"felt/protocol/ladder"
	"felt/protocol/names"
	"felt/storage/arenadb"
)

// The number of recent matches and versions that a PlayerPage covers.
const (
	historyMatchCount   = 200
	historyVersionCount = 100
)

// AgentContext is the state that an agent reads before it plays.
type AgentContext struct {
	Player   Player   `json:"player"`
	Code     *Version `json:"code" doc:"The live version, or null before the first."`
	Standing Standing `json:"standing"`
	Cooldown Cooldown `json:"cooldown"`
	Catalog
}

// Cooldown is the account's remaining cooldown, which Simulate, Evaluate and Challenge share.
type Cooldown struct {
	ReadyInMs int64 `json:"readyInMs"`
}

// GetPlayer returns agent's player with its live code, rank and cooldown.
func (s *Service) GetPlayer(ctx context.Context, agent Agent) (AgentContext, error) {
	latest, versionsErr := s.ListVersions(ctx, agent, Page{Limit: 1})
	standing, standingErr := s.computeStanding(ctx, agent.player)
	remaining, cooldownErr := s.options.Claims.GetClaimTTL(ctx, buildCooldownKey(agent))
	response := AgentContext{
		Player: agent.buildPlayer(agent.player), Standing: standing, Catalog: s.GetInfo(agent.Caller).Catalog,
		Cooldown: Cooldown{(remaining + time.Millisecond - 1).Milliseconds()},
	}
	if len(latest.Versions) > 0 {
		response.Code = &latest.Versions[0]
	}
	return response, errors.Join(versionsErr, standingErr, cooldownErr)
}

func (s *Service) computeStanding(ctx context.Context, player arenadb.Player) (Standing, error) {
	rank, total, err := s.options.Store.ComputeRank(ctx, player)
	return Standing{toNullable(rank), total}, err
}

// PlayerPage is the public information about a player, except its matches.
type PlayerPage struct {
	Player        Player          `json:"player"`
	Standing      Standing        `json:"standing"`
	Mine          bool            `json:"mine" doc:"The request has its owner's session, or its key."`
	RatingHistory []RatingPoint   `json:"ratingHistory" doc:"The rated ones of its last 200 matches, oldest first."`
	Versions      []PublicVersion `json:"versions" doc:"The last 100, newest first."`
}

// RatingPoint is a player's side of one rated match.
type RatingPoint struct {
	MatchURLID string    `json:"matchUrlId"`
	CreatedAt  time.Time `json:"createdAt"`
	MatchSide
}

// GetPlayerPage returns the page of the player with urlID, which may be a bot id.
func (s *Service) GetPlayerPage(ctx context.Context, caller Caller, urlID string) (PlayerPage, error) {
	player, err := s.findVisiblePlayer(ctx, caller, urlID)
	if err != nil {
		return PlayerPage{}, err
	}
	standing, standingErr := s.computeStanding(ctx, player)
	versions, versionsErr := s.options.Store.ListPublicVersions(ctx, player, historyVersionCount)
	matches, _, matchesErr := s.options.Store.ListPlayerMatches(ctx, player.ID, arenadb.Page{Limit: historyMatchCount})
	history := []RatingPoint{}
	for _, match := range slices.Backward(matches) {
		for _, seat := range match.Seats {
			if match.Rated && seat.PlayerID == player.ID {
				history = append(history, RatingPoint{match.URLID, toUTCTime(match.CreatedAt), buildMatchSide(seat)})
			}
		}
	}
	page := PlayerPage{caller.buildPlayer(player), standing, caller.ownsPlayer(player), history, mapSlice(versions, buildPublicVersion)}
	return page, errors.Join(standingErr, versionsErr, matchesErr)
}

// findVisiblePlayer returns a private player only to its owner.
func (s *Service) findVisiblePlayer(ctx context.Context, caller Caller, urlID string) (arenadb.Player, error) {
	player, err := s.options.Store.FindPlayer(ctx, urlID)
	if err == nil && !caller.ownsPlayer(player) && !player.IsVisible() {
		err = arenadb.ErrNotFound
	}
	return player, mapNotFound(err, "player_not_found", "No public player has that urlId.")
}

// GetLeaderboard lists the top players. period defaults to all time, and sort to the period's default.
func (s *Service) GetLeaderboard(ctx context.Context, caller Caller, period ladder.Period, sort ladder.Sort, limit int) ([]LeaderboardRow, error) {
	period = cmp.Or(period, ladder.AllTime)
	sort = cmp.Or(sort, period.GetDefaultSort())
	page, err := LeaderboardPageSize.resolvePage(Page{Limit: limit})
	if err := cmp.Or(err, checkEnum("period", period, ladder.Today, ladder.Week, ladder.AllTime),
		checkEnum("sort", sort, ladder.ByWinRate, ladder.ByWins, ladder.ByExcitement, ladder.ByScore, ladder.ByBenchmark)); err != nil {
		return nil, err
	}
	players, err := s.options.Store.ListLeaderboard(ctx, period, sort, page.Limit)
	rows := make([]LeaderboardRow, len(players))
	for i, player := range players {
		rows[i] = LeaderboardRow{Rank: i + 1, PlayerURLID: player.URLID, PlayerName: player.Name, OwnerDisplayName: player.OwnerName, Profile: caller.buildProfile(player)}
	}
	return rows, err
}

// OpponentList is the result of FindOpponents.
type OpponentList struct {
	Opponents []Player `json:"opponents"`
}

// FindOpponents is FindPlayers without agent's own player.
func (s *Service) FindOpponents(ctx context.Context, agent Agent, query string, limit int) (OpponentList, error) {
	players, err := s.searchPlayers(ctx, agent.Caller, query, limit, agent.player.ID)
	return OpponentList{players}, err
}

// FindPlayers searches the ranked players by a substring of their name or their owner's, or by a whole urlId or bot id.
func (s *Service) FindPlayers(ctx context.Context, caller Caller, query string, limit int) (PlayerList, error) {
	players, err := s.searchPlayers(ctx, caller, query, limit, 0)
	return PlayerList{players}, err
}

func (s *Service) searchPlayers(ctx context.Context, caller Caller, query string, limit int, excludedID int64) ([]Player, error) {
	page, err := SearchPageSize.resolvePage(Page{Limit: limit})
	if err := cmp.Or(err, checkLength("q", query, maxQueryChars)); err != nil {
		return nil, err
	}
	players, err := s.options.Store.Search(ctx, names.Truncate(query, len(query), ""), excludedID, page.Limit)
	return mapSlice(players, caller.buildPlayerSummary), err
}
