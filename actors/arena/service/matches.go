package service

import (
	"context"
	"errors"

	"felt/protocol/arena"
	"felt/storage/arenadb"
)

// MatchList is a page of matches.
type MatchList struct {
	Matches []Match `json:"matches"`
	HasMore bool    `json:"hasMore"`
}

// ListOwnMatches lists the matches of agent's player, newest first.
func (s *Service) ListOwnMatches(ctx context.Context, agent Agent, page Page) (MatchList, error) {
	return s.listMatches(ctx, agent.player.ID, page)
}

// ListPlayerMatches lists the matches of the player with urlID, newest first.
func (s *Service) ListPlayerMatches(ctx context.Context, caller Caller, urlID string, page Page) (MatchList, error) {
	player, err := s.findVisiblePlayer(ctx, caller, urlID)
	if err != nil {
		return MatchList{}, err
	}
	return s.listMatches(ctx, player.ID, page)
}

func (s *Service) listMatches(ctx context.Context, playerID int64, page Page) (MatchList, error) {
	rowRange, err := MatchPageSize.resolvePage(page)
	if err != nil {
		return MatchList{}, err
	}
	matches, hasMore, err := s.options.Store.ListPlayerMatches(ctx, playerID, rowRange)
	return MatchList{mapSlice(matches, buildMatch), hasMore}, err
}

// ListRecentMatches lists recent rated matches between public players, by descending time or excitement score.
func (s *Service) ListRecentMatches(ctx context.Context, byExcitement bool, page Page) (MatchList, error) {
	rowRange, err := MatchPageSize.resolvePage(page)
	if err != nil {
		return MatchList{}, err
	}
	matches, hasMore, err := s.options.Store.ListRecentMatches(ctx, byExcitement, rowRange)
	return MatchList{mapSlice(matches, buildMatch), hasMore}, err
}

// MatchLog holds a match in one of two formats.
type MatchLog struct {
	Hands  []arena.HandLines `json:"hands,omitzero" doc:"The compact form."`
	Replay *arena.Replay     `json:"replay,omitempty" doc:"Every event, and what both seats printed. A private player's lines go to its owner only."`
}

// StoredMatch is a settled match, redacted for its reader.
type StoredMatch struct {
	Match  Match        `json:"match"`
	Result arena.Result `json:"result"`
	MatchLog
}

// GetMatch returns the match with urlID: with MatchLog.Replay if isRaw, and otherwise with MatchLog.Hands.
func (s *Service) GetMatch(ctx context.Context, caller Caller, urlID string, isRaw bool) (StoredMatch, error) {
	match, err := s.options.Store.FindMatch(ctx, urlID)
	if err != nil {
		return StoredMatch{}, mapNotFound(err, "match_not_found", "No match has that urlId.")
	}
	jsonBytes, err := s.options.Store.EstimateTranscriptBytes(ctx, match)
	if err == nil {
		err = reserveResponse(ctx, jsonBytes)
	}
	if err != nil {
		return StoredMatch{}, err
	}
	transcript, err := s.options.Store.LoadTranscript(ctx, match)
	if err != nil {
		return StoredMatch{}, err
	}
	if !isRaw {
		return StoredMatch{buildMatch(match), transcript.Result, MatchLog{Hands: transcript.Replay.FormatLines()}}, nil
	}
	challenger, challengerErr := s.options.Store.FindPlayer(ctx, match.Seats[0].URLID)
	defender, defenderErr := s.options.Store.FindPlayer(ctx, match.Seats[1].URLID)
	if err := errors.Join(challengerErr, defenderErr); err != nil {
		return StoredMatch{}, err
	}
	caller.redactLogs(&transcript.Replay, [2]arenadb.Player{challenger, defender}, transcript.PrivateSeats)
	return StoredMatch{buildMatch(match), transcript.Result, MatchLog{Replay: &transcript.Replay}}, nil
}
