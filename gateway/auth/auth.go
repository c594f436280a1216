// Package auth authenticates requests, against Felt's accounts or the service at
// API2_BASE_URL, and serves the account endpoints.
package auth

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/rs/zerolog"

	"felt/config"
	"felt/gateway/api"
	"felt/storage/accounts"
	"felt/storage/tokens"
)

const (
	// CookieName is the session cookie.
	CookieName = "felt_session"
	// Scheme names the session cookie in /openapi.json.
	Scheme = "session"
)

// The authentication errors, which are also HTTP error responses. Compare them with errors.Is.
var (
	// ErrUnauthenticated means that the session does not exist or has ended.
	ErrUnauthenticated error = api.Errorf(http.StatusUnauthorized, "You are not signed in.")
	// ErrUnavailable means that the session could not be checked. It must never sign a user out.
	ErrUnavailable error = api.Errorf(http.StatusServiceUnavailable, "The sign-in service is not answering. Try again shortly.")
)

// Identity is a signed-in user.
type Identity struct {
	UserID      string
	DisplayName string
	Guest       bool
	// Credential is what Verify needs to check the session again. It may be a secret: never log or store it.
	Credential string
}

// Service is safe for concurrent use.
type Service struct {
	api      *api.API
	accounts *accounts.Store
	external *externalClient // nil unless API2_BASE_URL is set
	log      zerolog.Logger
}

// New returns a Service that authenticates requests. RegisterEndpoints adds its routes.
func New(a *api.API, cfg config.Config, store *accounts.Store, log zerolog.Logger) *Service {
	s := &Service{api: a, accounts: store, log: log}
	if cfg.API2BaseURL != "" {
		s.external = newExternalClient(cfg.API2BaseURL, log)
	}
	a.OpenAPI().Components.SecuritySchemes[Scheme] = &huma.SecurityScheme{Type: "apiKey", In: "cookie", Name: CookieName}
	return s
}

// DisableHook suspends or restores the resources of userID when an admin disables or enables the account.
type DisableHook func(ctx context.Context, userID string, disabled bool) error

// Hooks propagate account changes to the components that depend on the Service.
type Hooks struct {
	// OnLogout is called for each session ended by a logout, a password change or a disabled account. It must not block.
	OnLogout  func(userID, credential string)
	OnDisable []DisableHook
}

type endpoints struct {
	*Service
	hooks Hooks
}

// RegisterEndpoints registers the account endpoints. It is separate from New because the targets of hooks are constructed with the Service.
func (s *Service) RegisterEndpoints(hooks Hooks) {
	e := &endpoints{s, hooks}
	e.registerAccountEndpoints()
	e.registerTransferEndpoints()
	e.registerAdminEndpoints()
}

// Authenticate returns the user of r. Any error other than ErrUnauthenticated is transient.
func (s *Service) Authenticate(r *http.Request) (Identity, error) {
	if s.external != nil {
		return s.external.authenticateRequest(r)
	}
	cookie, err := r.Cookie(CookieName)
	if err != nil {
		return Identity{}, ErrUnauthenticated
	}
	return s.Verify(r.Context(), tokens.Hash(cookie.Value))
}

// Verify checks an Identity's Credential again, with Authenticate's errors.
// It may block on disk or network I/O, so never call it from an actor.
func (s *Service) Verify(ctx context.Context, credential string) (Identity, error) {
	if s.external != nil {
		return s.external.verifyCredential(ctx, credential)
	}
	session, err := s.accounts.FindSession(ctx, credential)
	if errors.Is(err, accounts.ErrNoSession) {
		return Identity{}, ErrUnauthenticated
	} else if err != nil {
		return Identity{}, err
	}
	return buildIdentity(session), nil
}

func buildIdentity(s accounts.Session) Identity {
	return Identity{UserID: s.User.ID, DisplayName: s.User.DisplayName, Guest: s.User.Guest, Credential: s.ID}
}

// AuthenticateAccount is Authenticate, but returns a 403 for a guest.
func (s *Service) AuthenticateAccount(r *http.Request) (Identity, error) {
	identity, err := s.Authenticate(r)
	if err == nil && identity.Guest {
		return Identity{}, api.Errorf(http.StatusForbidden, "Guests cannot do this. Register an account first.")
	}
	return identity, err
}

type identityKey struct{}

// RequireUser makes op respond with 401 without a session. Its handler gets the user from GetCaller.
func (s *Service) RequireUser(op huma.Operation) huma.Operation {
	return addSessionGuard(op, s.Authenticate)
}

// RequireAccount is RequireUser that also rejects guests.
func (s *Service) RequireAccount(op huma.Operation) huma.Operation {
	return addSessionGuard(op, s.AuthenticateAccount)
}

func addSessionGuard(op huma.Operation, authenticate func(*http.Request) (Identity, error)) huma.Operation {
	return api.NewGuard(op, func(ctx context.Context, r *http.Request) (context.Context, error) {
		identity, err := authenticate(r)
		return context.WithValue(ctx, identityKey{}, identity), err
	}, Scheme)
}

// GetCaller returns the user that RequireUser or RequireAccount authenticated.
func GetCaller(ctx context.Context) Identity {
	identity, _ := ctx.Value(identityKey{}).(Identity)
	return identity
}

// IsCached reports, without blocking, that Verify would succeed. If it returns false, call Verify.
// External sessions are never cached, since that service sends no logout notifications.
func (s *Service) IsCached(credential string) bool {
	return s.external == nil && s.accounts.IsCached(credential)
}
