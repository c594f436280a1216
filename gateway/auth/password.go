package auth

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"felt/gateway/api"
	"felt/protocol/names"
	"felt/storage/accounts"
	"felt/storage/tokens"
)

type changePasswordRequest struct {
	CurrentPassword string `json:"currentPassword"`
	NewPassword     string `json:"newPassword" minLength:"8" maxLength:"256"`
}

func (e *endpoints) changePassword(ctx context.Context, in *struct{ Body changePasswordRequest }) (*api.Response[revokedSessionsResponse], error) {
	caller := GetCaller(ctx)
	if err := e.api.ConsumeLimit(ctx, passwordChangeLimit, caller.UserID); err != nil {
		return nil, err
	}
	if err := e.api.ConsumeLimit(ctx, loginLimit, e.api.GetClientAddress(api.GetRequest(ctx))); err != nil {
		return nil, err
	}
	revoked, err := e.accounts.ChangePassword(ctx, caller.Credential, in.Body.CurrentPassword, in.Body.NewPassword)
	if errors.Is(err, accounts.ErrWrongLogin) { // not 401, which would mean that the session has ended
		return nil, api.Errorf(http.StatusForbidden, "The current password is wrong.").WithCode("wrong_password")
	} else if err != nil {
		return nil, toAPIError(err)
	}
	e.log.Info().Str("userId", caller.UserID).Msg("password changed by its user")
	return e.reportRevoked(revoked)
}

// loginWithinLimits is accounts.Store.Login with the rate limits of the caller's address.
func (s *Service) loginWithinLimits(ctx context.Context, username, password string) (accounts.Session, error) {
	address := s.api.GetClientAddress(api.GetRequest(ctx))
	applyFailureLimits := func(apply func(context.Context, api.Limit, string) error) error {
		if err := apply(ctx, wrongPasswordLimit, address+":"+tokens.Hash(names.BuildSearchKey(username))); err != nil {
			return err
		}
		return apply(ctx, addressWrongPasswordLimit, address)
	}
	if err := applyFailureLimits(s.api.PeekLimit); err != nil {
		return accounts.Session{}, err
	}
	if err := s.api.ConsumeLimit(ctx, loginLimit, address); err != nil {
		return accounts.Session{}, err
	}
	// Concurrent guesses all pass the first check. Past a limit, a correct password must get the same response as a wrong one.
	session, err := s.accounts.Login(ctx, username, password)
	switch {
	case err == nil:
		err = applyFailureLimits(s.api.PeekLimit)
	case errors.Is(err, accounts.ErrWrongLogin):
		err = cmp.Or(applyFailureLimits(s.api.ConsumeLimit), err)
	}
	return session, err
}
