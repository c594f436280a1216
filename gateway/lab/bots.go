package lab

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"felt/gateway/api"
	"felt/protocol/lab"
	"felt/protocol/names"
	"felt/storage/labdb"
)

func (s *service) registerBotRoutes() {
	registerOwnerOperation(s, newOperation(http.MethodPost, "/bots", "createBot", "Make a bot and its token", http.StatusCreated), s.createBot)
	registerOwnerOperation(s, newOperation(http.MethodGet, "/bots", "listBots", "List the account's bots", http.StatusOK), s.listBots)
	registerOwnerOperation(s, newOperation(http.MethodPatch, "/bots/{id}", "updateBot", "Change a bot's name or strategy", http.StatusOK), s.updateBot)
	registerOwnerOperation(s, newOperation(http.MethodDelete, "/bots/{id}", "deleteBot", "Delete a bot and free its seat", http.StatusNoContent), s.deleteBot)
	registerOwnerOperation(s, newOperation(http.MethodPost, "/bots/{id}/token", "rotateBotToken", "Replace a bot's token and close its socket", http.StatusOK), s.rotateToken)
}

// IDPath is the path parameter that identifies a bot, a table or a match.
type IDPath struct {
	ID string `path:"id"`
}

type createBotRequest struct {
	Name     string `json:"name" doc:"1 to 40 characters."`
	Strategy string `json:"strategy,omitempty" doc:"A public description, of at most 500 characters."`
}

type updateBotRequest struct {
	Name     *string `json:"name,omitempty" doc:"1 to 40 characters."`
	Strategy *string `json:"strategy,omitempty" doc:"A public description, of at most 500 characters."`
}

// normalizeBotFields normalizes name and strategy in place, unless they are nil.
func normalizeBotFields(name, strategy *string) (err error) {
	if name != nil {
		if *name, err = names.Normalize(*name, lab.MaxBotName); err != nil {
			return api.NewFieldError("name", err)
		}
	}
	if strategy != nil {
		if *strategy, err = names.Normalize(*strategy, lab.MaxStrategy); err != nil && !errors.Is(err, names.ErrEmpty) {
			return api.NewFieldError("strategy", err)
		}
	}
	return nil
}

func (s *service) buildSocketURL(ctx context.Context) string {
	return "ws" + strings.TrimPrefix(s.api.GetBaseURL(api.GetRequest(ctx)), "http") + botPath
}

func (s *service) createBot(ctx context.Context, accountID string, in *struct{ Body createBotRequest }) (*api.Response[lab.CreatedBot], error) {
	if err := normalizeBotFields(&in.Body.Name, &in.Body.Strategy); err != nil {
		return nil, err
	}
	bot, token, err := s.Store.CreateBot(ctx, accountID, in.Body.Name, in.Body.Strategy)
	if err != nil {
		return nil, err
	}
	return api.Respond(lab.CreatedBot{Bot: bot, BotToken: lab.BotToken{Token: token, WSURL: s.buildSocketURL(ctx)}})
}

func (s *service) listAccountBots(ctx context.Context, accountID string) ([]lab.Bot, error) {
	bots, err := s.Store.ListBots(ctx, accountID)
	if err != nil {
		return nil, err
	}
	connectedBotIDs, err := s.ListConnectedBots()
	for i := range bots {
		bots[i].Connected = slices.Contains(connectedBotIDs, bots[i].ID)
	}
	return bots, err
}

func (s *service) listBots(ctx context.Context, accountID string, _ *struct{}) (*api.Response[lab.BotList], error) {
	bots, err := s.listAccountBots(ctx, accountID)
	if err != nil {
		return nil, err
	}
	return api.Respond(lab.BotList{Bots: bots, WSURL: s.buildSocketURL(ctx)})
}

func (s *service) updateBot(ctx context.Context, accountID string, in *struct {
	IDPath
	Body updateBotRequest
}) (*api.Response[lab.ChangedBot], error) {
	if err := normalizeBotFields(in.Body.Name, in.Body.Strategy); err != nil {
		return nil, err
	}
	if err := s.publishTableChange(s.Store.UpdateBot(ctx, accountID, in.ID, in.Body.Name, in.Body.Strategy)); err != nil {
		return nil, err
	}
	bots, err := s.listAccountBots(ctx, accountID)
	if err != nil {
		return nil, err
	}
	if index := slices.IndexFunc(bots, func(bot lab.Bot) bool { return bot.ID == in.ID }); index >= 0 {
		return api.Respond(lab.ChangedBot{Bot: bots[index]})
	}
	return nil, labdb.ErrNoBot
}

func (s *service) deleteBot(ctx context.Context, accountID string, in *IDPath) (*struct{}, error) {
	if err := s.publishTableChange(s.Store.DeleteBot(ctx, accountID, in.ID)); err != nil {
		return nil, err
	}
	return nil, s.RevokeToken(in.ID, "")
}

func (s *service) rotateToken(ctx context.Context, accountID string, in *IDPath) (*api.Response[lab.BotToken], error) {
	token, err := s.Store.RotateToken(ctx, accountID, in.ID)
	if err != nil {
		return nil, err
	}
	// The new token has not been returned yet, so any session uses the old one.
	if err := s.RevokeToken(in.ID, ""); err != nil {
		return nil, err
	}
	return api.Respond(lab.BotToken{Token: token, WSURL: s.buildSocketURL(ctx)})
}
