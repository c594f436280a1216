package arena

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"felt/actors/arena/service"
	"felt/gateway/auth"
)

func (h *handlers) registerOwnerRoutes() {
	const createID = "createPlayer"
	group := routeGroup[service.Caller]{handlers: h, tag: "Arena: owner", identify: h.authenticateOwner, schemes: []string{auth.Scheme},
		configure: func(operation huma.Operation) huma.Operation {
			if operation.OperationID == createID {
				operation.DefaultStatus = http.StatusCreated
			}
			return operation
		}}
	group.addRoute(http.MethodPost, "/api/players", createID, "Make a player and its key",
		func(ctx context.Context, owner service.Caller, in *struct{ Body service.CreatePlayerRequest }) (service.CreatedPlayer, error) {
			return h.service.CreatePlayer(ctx, owner, in.Body)
		})
	group.addRoute(http.MethodGet, "/api/players", "listOwnPlayers", "List the account's players",
		func(ctx context.Context, owner service.Caller, _ *struct{}) (service.PlayerList, error) {
			return h.service.ListOwnPlayers(ctx, owner)
		})
	group.addRoute(http.MethodPatch, "/api/players/{urlId}", "updatePlayer", "Change a player",
		func(ctx context.Context, owner service.Caller, in *updatePlayerInput) (service.UpdatedPlayer, error) {
			return h.service.UpdatePlayer(ctx, owner, in.URLID, in.Body)
		})
	group.addRoute(http.MethodPost, "/api/players/{urlId}/key", "rotatePlayerKey", "Replace a player's key",
		func(ctx context.Context, owner service.Caller, in *PlayerPath) (service.NewKey, error) {
			return h.service.RotateKey(ctx, owner, in.URLID)
		})
}

type updatePlayerInput struct {
	PlayerPath
	Body service.UpdatePlayerRequest
}

// authenticateOwner requires the session of a registered account.
func (h *handlers) authenticateOwner(_ context.Context, r *http.Request) (service.Caller, error) {
	identity, err := h.auth.AuthenticateAccount(r)
	return service.Caller{BaseURL: h.api.GetBaseURL(r), AccountID: identity.UserID, DisplayName: identity.DisplayName}, err
}
