package auth

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"felt/gateway/api"
	"felt/storage/accounts"
)

type resetPasswordRequest struct {
	User     string `json:"user" doc:"A username or a user id."`
	Password string `json:"password" minLength:"8" maxLength:"256"`
}

type disableRequest struct {
	User     string `json:"user" doc:"A username or a user id."`
	Disabled *bool  `json:"disabled,omitempty" doc:"False enables the account again. True by default."`
}

type revokedSessionsResponse struct {
	UserID        string `json:"userId"`
	SessionsEnded int    `json:"sessionsEnded"`
}

func (e *endpoints) registerAdminEndpoints() {
	newPostOperation := func(path, id, summary string) huma.Operation {
		return e.requireLocalAccounts(huma.Operation{Method: http.MethodPost, Path: path, OperationID: id, Summary: summary, Tags: []string{"Operators"}})
	}
	api.RegisterAdmin(e.api, newPostOperation("/internal/accounts/password", "resetPassword", "Set an account's password and end its sessions"),
		func(ctx context.Context, in *struct{ Body resetPasswordRequest }) (*api.Response[revokedSessionsResponse], error) {
			return e.reportAdminChange(e.accounts.ResetPassword(ctx, in.Body.User, in.Body.Password))
		})
	api.RegisterAdmin(e.api, newPostOperation("/internal/accounts/disable", "disableAccount", "Disable an account and end its sessions, or enable it again"), e.setDisabled)
}

func (e *endpoints) setDisabled(ctx context.Context, in *struct{ Body disableRequest }) (*api.Response[revokedSessionsResponse], error) {
	disabled := in.Body.Disabled == nil || *in.Body.Disabled
	response, err := e.reportAdminChange(e.accounts.SetDisabled(ctx, in.Body.User, disabled))
	if err != nil {
		return nil, err
	}
	for _, apply := range e.hooks.OnDisable {
		err = errors.Join(err, apply(context.WithoutCancel(ctx), response.Body.UserID, disabled))
	}
	return response, err
}

func (e *endpoints) reportAdminChange(revoked accounts.Revoked, err error) (*api.Response[revokedSessionsResponse], error) {
	if err != nil {
		return nil, toAPIError(err)
	}
	e.log.Info().Str("userId", revoked.UserID).Msg("account changed by an admin")
	return e.reportRevoked(revoked)
}

// reportRevoked calls OnLogout for each ended session, and returns their count as a response.
func (e *endpoints) reportRevoked(revoked accounts.Revoked) (*api.Response[revokedSessionsResponse], error) {
	for _, id := range revoked.SessionIDs {
		e.hooks.OnLogout(revoked.UserID, id)
	}
	return api.Respond(revokedSessionsResponse{revoked.UserID, len(revoked.SessionIDs)})
}

// FindUserID returns the id of the user with this username or id, or "" if there is none.
// With API2_BASE_URL there are no usernames, and it returns usernameOrID.
func (s *Service) FindUserID(ctx context.Context, usernameOrID string) (string, error) {
	if s.external != nil {
		return usernameOrID, nil
	}
	userID, err := s.accounts.FindUserID(ctx, usernameOrID)
	if errors.Is(err, accounts.ErrNoUser) {
		return "", nil
	}
	return userID, err
}
