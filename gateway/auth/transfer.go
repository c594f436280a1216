package auth

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"felt/gateway/api"
	"felt/storage/accounts"
	"felt/storage/ratelimit"
)

var (
	// transferCreationLimit is by user id.
	transferCreationLimit = api.Limit{Name: "transfer-creation", Rule: ratelimit.Rule{Count: 10, Per: 10 * time.Minute},
		Message: "Too many transfer links were requested. Try again shortly."}
	// transferUseLimit is by address, and counts previews and redemptions.
	transferUseLimit = api.Limit{Name: "transfer-use", Rule: ratelimit.Rule{Count: 600, Per: 10 * time.Minute},
		Message: "Too many transfer links were opened from this address. Try again shortly."}
)

type createTransferResponse struct {
	Token       string `json:"token"`
	ExpiresInMs int64  `json:"expiresInMs"`
}

// transferRequest has the token in the body, because URLs appear in the logs of proxies.
type transferRequest struct {
	Token string `json:"token"`
}

func (e *endpoints) registerTransferEndpoints() {
	newOperation := func(path, id, summary string) huma.Operation {
		return e.requireLocalAccounts(huma.Operation{Method: http.MethodPost, Path: path, OperationID: id, Summary: summary, Tags: []string{"Accounts"}})
	}
	api.Register(e.api, e.RequireUser(newOperation("/api/auth/transfer", "createTransfer", "Create a single-use token that moves this guest to another device")), e.createTransfer)
	api.Register(e.api, newOperation("/api/auth/transfer/preview", "previewTransfer", "Get the guest that a transfer token would move"), e.previewTransfer)
	api.Register(e.api, newOperation("/api/auth/transfer/redeem", "redeemTransfer", "Sign in with a transfer token, and end the session that created it"), e.redeemTransfer)
}

func (s *Service) createTransfer(ctx context.Context, _ *struct{}) (*api.Response[createTransferResponse], error) {
	caller := GetCaller(ctx)
	if !caller.Guest {
		return nil, api.Errorf(http.StatusForbidden, "Only a guest can transfer a session. Sign in on the other device instead.")
	}
	if err := s.api.ConsumeLimit(ctx, transferCreationLimit, caller.UserID); err != nil {
		return nil, err
	}
	token, err := s.accounts.CreateTransfer(ctx, caller.Credential)
	if err != nil {
		return nil, toAPIError(err)
	}
	return api.Respond(createTransferResponse{Token: token, ExpiresInMs: accounts.TransferLifetime.Milliseconds()})
}

func (s *Service) previewTransfer(ctx context.Context, in *struct{ Body transferRequest }) (*api.Response[currentUserResponse], error) {
	if err := s.consumeTransferUseLimit(ctx); err != nil {
		return nil, err
	}
	session, err := s.accounts.FindTransfer(ctx, in.Body.Token)
	if err != nil {
		return nil, translateTransferError(err)
	}
	return api.Respond(buildUserResponse(buildIdentity(session)))
}

func (e *endpoints) redeemTransfer(ctx context.Context, in *struct{ Body transferRequest }) (*signInResponse, error) {
	if err := e.consumeTransferUseLimit(ctx); err != nil {
		return nil, err
	}
	session, endedSessionID, err := e.accounts.RedeemTransfer(ctx, in.Body.Token)
	if err != nil {
		return nil, translateTransferError(err)
	}
	e.hooks.OnLogout(session.User.ID, endedSessionID)
	e.log.Info().Str("userId", session.User.ID).Msg("guest session transferred to another device")
	return e.buildSignInResponse(ctx, session, nil)
}

func (s *Service) consumeTransferUseLimit(ctx context.Context) error {
	return s.api.ConsumeLimit(ctx, transferUseLimit, s.api.GetClientAddress(api.GetRequest(ctx)))
}

func translateTransferError(err error) error {
	if errors.Is(err, accounts.ErrNoTransfer) {
		return api.Errorf(http.StatusGone, "The transfer token has expired or was already used.")
	}
	return err
}
