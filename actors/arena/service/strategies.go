package service

import (
	"cmp"
	"context"
	"strings"

	"felt/protocol/arena"
	"felt/sandbox"
	"felt/storage/arenadb"
)

// loadOwnStrategy returns player's strategy for a job: code if it is not nil, else version if it is not 0, else the live version.
func (s *Service) loadOwnStrategy(ctx context.Context, player arenadb.Player, code *string, version int) (sandbox.Strategy, error) {
	switch {
	case code != nil && version != 0:
		return sandbox.Strategy{}, newInvalidError("Send code or version, not both.")
	case code != nil && len(*code) > arena.MaxCodeBytes:
		return sandbox.Strategy{}, newInvalidError("code must be at most %d bytes, not %d.", arena.MaxCodeBytes, len(*code)).withCode("code_too_large").withLimit(arena.MaxCodeBytes)
	case code != nil:
		return sandbox.Strategy{Owner: player.AccountID, Name: player.Name, Source: *code}, nil
	case player.CodeVersion == 0:
		return sandbox.Strategy{}, newInvalidError("This player has no published code. Publish some with POST /api/agent/player/code; simulate and evaluate also take code directly.").
			withCode("no_published_code")
	}
	return s.loadVersion(ctx, player, cmp.Or(version, player.CodeVersion), "version")
}

// loadVersion loads a published version of player. field is the request field to name in a NotFound error.
func (s *Service) loadVersion(ctx context.Context, player arenadb.Player, version int, field string) (sandbox.Strategy, error) {
	source, err := s.options.Store.GetSource(ctx, player.ID, version)
	return sandbox.Strategy{Owner: player.AccountID, Name: player.Name, Source: source},
		mapNotFound(err, "version_not_found", "%s %d does not exist: the latest version is %d.", field, version, player.CodeVersion)
}

func (s *Service) loadOpponentStrategy(ctx context.Context, opponent arenadb.Player) (sandbox.Strategy, error) {
	if bot, ok := sandbox.FindBot(opponent.BotID); ok {
		return bot.GetStrategy(), nil
	}
	return s.loadVersion(ctx, opponent, opponent.CodeVersion, "The opponent's version")
}

// findOpponent returns the player with id if agent may play it: it has code, and is listed or belongs to agent's account.
func (s *Service) findOpponent(ctx context.Context, agent Agent, id, field string) (arenadb.Player, error) {
	opponent, err := s.options.Store.FindPlayer(ctx, strings.ToLower(strings.TrimSpace(id)))
	isSameAccount := opponent.AccountID == agent.AccountID
	if err == nil && !isSameAccount && !opponent.IsVisible() {
		err = arenadb.ErrNotFound
	}
	switch {
	case err != nil:
		botIDs := mapSlice(s.bots, func(bot TrainingBot) string { return bot.ID })
		return opponent, mapNotFound(err, "opponent_not_found", "%s names no public player. Use %s, or a urlId from GET /api/agent/opponents.", field, strings.Join(botIDs, ", "))
	case opponent.CodeVersion == 0:
		return opponent, newInvalidError("%s names a player that has published no code.", field).withCode("opponent_has_no_code")
	case !opponent.IsActive && !isSameAccount:
		return opponent, newInvalidError("%s names an inactive player.", field).withCode("opponent_inactive")
	}
	return opponent, nil
}

func findStructure(id string) (arena.Structure, error) {
	structure, err := arena.FindStructure(id)
	if err != nil {
		return structure, newInvalidError("structureId is not valid: %v.", err)
	}
	return structure, nil
}
