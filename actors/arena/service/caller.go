package service

import (
	"context"
	"errors"

	"felt/protocol/arena"
	"felt/storage/arenadb"
)

// Caller is the sender of a request.
type Caller struct {
	// BaseURL is the prefix of the links in responses, without a trailing slash.
	BaseURL string
	// AccountID is empty for an anonymous caller. The interface must have authenticated it.
	AccountID string
	// DisplayName is the account's current name. CreatePlayer and ListOwnPlayers require it.
	DisplayName string
	// keyPlayerID is the player whose key was sent, or 0 for a session.
	keyPlayerID int64
}

// Agent is a Caller that is authorized to act for one player. It holds a snapshot
// of that player and has consumed RequestLimit, so it is valid for one request.
type Agent struct {
	Caller
	player arenadb.Player
}

// IdentifyKey returns the Caller that holds a player key, for public reads.
func (s *Service) IdentifyKey(ctx context.Context, baseURL, key string) (Caller, error) {
	agent, err := s.findAgent(ctx, baseURL, key)
	return agent.Caller, err
}

// AuthenticateKey returns the Agent for the player that has key.
func (s *Service) AuthenticateKey(ctx context.Context, baseURL, key string) (Agent, error) {
	agent, err := s.findAgent(ctx, baseURL, key)
	if err != nil {
		return Agent{}, err
	}
	return s.admitAgent(ctx, agent)
}

// AuthorizeOwner returns the Agent for owner's player with urlID.
func (s *Service) AuthorizeOwner(ctx context.Context, owner Caller, urlID string) (Agent, error) {
	player, err := s.findOwnPlayer(ctx, owner, urlID)
	if err != nil {
		return Agent{}, err
	}
	return s.admitAgent(ctx, Agent{owner, player})
}

func (s *Service) findAgent(ctx context.Context, baseURL, key string) (Agent, error) {
	player, err := s.options.Store.FindPlayerByKey(ctx, key)
	if errors.Is(err, arenadb.ErrNotFound) {
		err = &Error{Kind: Unauthenticated, Message: "Invalid or revoked player key."}
	}
	return Agent{Caller{BaseURL: baseURL, AccountID: player.AccountID, keyPlayerID: player.ID}, player}, err
}

func (s *Service) admitAgent(ctx context.Context, agent Agent) (Agent, error) {
	if err := s.consumeLimit(ctx, RequestLimit, "account:"+agent.AccountID); err != nil {
		return Agent{}, err
	}
	return agent, nil
}

// findOwnPlayer returns the same error for another account's player as for a nonexistent one.
func (s *Service) findOwnPlayer(ctx context.Context, owner Caller, urlID string) (arenadb.Player, error) {
	player, err := s.options.Store.FindPlayer(ctx, urlID)
	if err == nil && !owner.ownsPlayer(player) {
		err = arenadb.ErrNotFound
	}
	return player, mapNotFound(err, "own_player_not_found", "Your account has no player with that urlId.")
}

// ownsPlayer reports whether c has the session of player's account, or player's
// own key. The key of another player of that account is not sufficient.
func (c Caller) ownsPlayer(player arenadb.Player) bool {
	return player.BotID == "" && player.AccountID == c.AccountID && (c.keyPlayerID == 0 || c.keyPlayerID == player.ID)
}

// checkSession rejects a caller without an account's session: a player key cannot manage players.
func (c Caller) checkSession() error {
	if c.AccountID == "" || c.keyPlayerID != 0 {
		return &Error{Kind: Unauthenticated, Message: "Managing players requires the session of their account."}
	}
	return nil
}

// redactLogs empties the print output of each seat that is private, or was
// according to wasPrivate, unless c owns that seat's player.
func (c Caller) redactLogs(replay *arena.Replay, players [2]arenadb.Player, wasPrivate [2]bool) {
	for seat, player := range players {
		if (wasPrivate[seat] || !player.IsVisible()) && !c.ownsPlayer(player) {
			replay.Logs[seat] = []string{}
		}
	}
}
