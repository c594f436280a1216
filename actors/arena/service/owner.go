package service

import (
	"context"
	"errors"

	"felt/protocol/names"
	"felt/storage/arenadb"
)

// CreatePlayerRequest is the input of CreatePlayer.
type CreatePlayerRequest struct {
	Name     string `json:"name" doc:"1 to 40 characters."`
	IsPublic *bool  `json:"isPublic,omitempty" doc:"True by default. Only a public player can be challenged and ranked."`
}

// CreatedPlayer is a new player with its key.
type CreatedPlayer struct {
	Player Player `json:"player"`
	NewKey
}

// NewKey is a player key. It is returned once, and stored hashed.
type NewKey struct {
	Key      string `json:"key"`
	GuideURL string `json:"guideUrl" doc:"Give an agent this and the key."`
}

// CreatePlayer adds a player to owner's account.
func (s *Service) CreatePlayer(ctx context.Context, owner Caller, request CreatePlayerRequest) (CreatedPlayer, error) {
	if err := owner.checkSession(); err != nil {
		return CreatedPlayer{}, err
	}
	name, err := normalizeName("name", request.Name, maxPlayerNameChars)
	if err != nil {
		return CreatedPlayer{}, err
	}
	player, key, err := s.options.Store.CreatePlayer(ctx, arenadb.NewPlayer{
		AccountID: owner.AccountID, OwnerName: owner.DisplayName, Name: name, IsPublic: request.IsPublic == nil || *request.IsPublic,
	})
	if errors.Is(err, arenadb.ErrTooManyPlayers) {
		err = newInvalidError("An account may have at most %d players.", arenadb.MaxPlayersPerAccount).withCode("too_many_players").withLimit(arenadb.MaxPlayersPerAccount)
	}
	return CreatedPlayer{owner.buildPlayer(player), NewKey{key, owner.BaseURL + GuidePath}}, err
}

// PlayerList is a list of players.
type PlayerList struct {
	Players []Player `json:"players"`
}

// ListOwnPlayers lists the players of owner's account, oldest first.
func (s *Service) ListOwnPlayers(ctx context.Context, owner Caller) (PlayerList, error) {
	if err := owner.checkSession(); err != nil {
		return PlayerList{}, err
	}
	players, err := s.options.Store.ListAccountPlayers(ctx, owner.AccountID)
	for i, player := range players {
		// An external account service does not notify Felt of a name change.
		if err == nil && player.OwnerName != owner.DisplayName {
			players[i], err = s.options.Store.UpdatePlayer(ctx, player.ID, arenadb.PlayerChanges{OwnerName: &owner.DisplayName})
		}
	}
	return PlayerList{mapSlice(players, owner.buildPlayer)}, err
}

// UpdatePlayerRequest is the input of UpdatePlayer. A nil field is left unchanged.
type UpdatePlayerRequest struct {
	Name      *string `json:"name,omitempty" doc:"1 to 40 characters."`
	Signature *string `json:"signature,omitempty" doc:"At most 140 characters."`
	IsPublic  *bool   `json:"isPublic,omitempty"`
	IsActive  *bool   `json:"isActive,omitempty" doc:"An inactive player neither challenges nor is challenged."`
}

func (r UpdatePlayerRequest) buildChanges() (arenadb.PlayerChanges, error) {
	changes := arenadb.PlayerChanges{IsPublic: r.IsPublic, IsActive: r.IsActive}
	if r.Name != nil {
		name, err := normalizeName("name", *r.Name, maxPlayerNameChars)
		if err != nil {
			return changes, err
		}
		changes.Name = &name
	}
	if r.Signature != nil {
		signature, err := names.Normalize(*r.Signature, maxSignatureChars)
		if err != nil && !errors.Is(err, names.ErrEmpty) {
			return changes, newFieldError("signature", err)
		}
		changes.Signature = &signature
	}
	return changes, nil
}

// UpdatedPlayer is a player after an update.
type UpdatedPlayer struct {
	Player Player `json:"player"`
}

// UpdatePlayer changes the settings of owner's player with urlID.
func (s *Service) UpdatePlayer(ctx context.Context, owner Caller, urlID string, request UpdatePlayerRequest) (UpdatedPlayer, error) {
	player, err := s.authorizeEdit(ctx, owner, urlID)
	if err != nil {
		return UpdatedPlayer{}, err
	}
	changes, err := request.buildChanges()
	if err != nil {
		return UpdatedPlayer{}, err
	}
	player, err = s.options.Store.UpdatePlayer(ctx, player.ID, changes)
	return UpdatedPlayer{owner.buildPlayer(player)}, err
}

// RotateKey replaces the key of owner's player with urlID.
func (s *Service) RotateKey(ctx context.Context, owner Caller, urlID string) (NewKey, error) {
	player, err := s.authorizeEdit(ctx, owner, urlID)
	if err != nil {
		return NewKey{}, err
	}
	key, err := s.options.Store.RotateKey(ctx, player.ID)
	return NewKey{key, owner.BaseURL + GuidePath}, err
}

// authorizeEdit consumes editLimit and returns owner's player with urlID.
func (s *Service) authorizeEdit(ctx context.Context, owner Caller, urlID string) (arenadb.Player, error) {
	if err := owner.checkSession(); err != nil {
		return arenadb.Player{}, err
	}
	if err := s.consumeLimit(ctx, editLimit, owner.AccountID); err != nil {
		return arenadb.Player{}, err
	}
	return s.findOwnPlayer(ctx, owner, urlID)
}

// SetAccountSuspended revokes the keys of an account's players and unlists them, or reverts that.
func (s *Service) SetAccountSuspended(ctx context.Context, accountID string, isSuspended bool) error {
	return s.options.Store.SuspendAccount(ctx, accountID, isSuspended)
}
