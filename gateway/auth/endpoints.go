package auth

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"felt/gateway/api"
	"felt/protocol/names"
	"felt/storage/accounts"
	"felt/storage/ratelimit"
)

const (
	maxUsernameLength = 64
	// cookieLifetime is the maximum that browsers allow. The server enforces session expiry.
	cookieLifetime = 400 * 24 * time.Hour
)

// Limits by address. Each burst gives a classroom of 200 behind one router at least three attempts per person.
var (
	guestLimit = api.Limit{Name: "guest", Rule: ratelimit.Rule{Count: 600, Per: 20 * time.Minute},
		Message: "Too many guests have signed in from this address. Try again shortly."}
	signUpLimit = api.Limit{Name: "sign-up", Rule: ratelimit.Rule{Count: 600, Per: 2 * time.Hour},
		Message: "Too many sign-ups from this address. Try again later."}
	loginLimit = api.Limit{Name: "login", Rule: ratelimit.Rule{Count: 1000, Per: 5 * time.Minute},
		Message: "Too many logins from this address. Try again shortly."}
	// addressWrongPasswordLimit bounds guessing across usernames.
	addressWrongPasswordLimit = api.Limit{Name: "address-wrong-password", Rule: ratelimit.Rule{Count: 600, Per: time.Hour},
		Message: "Too many wrong passwords from this address. Try again shortly."}
	// wrongPasswordLimit is by address and username together, so that an attacker cannot lock out an account's owner.
	wrongPasswordLimit = api.Limit{Name: "wrong-password", Rule: ratelimit.Rule{Count: 10, Per: 10 * time.Minute},
		Message: "Too many wrong passwords. Try again shortly."}
	// passwordChangeLimit is by user id. It counts every attempt in advance, which also bounds concurrent guesses.
	passwordChangeLimit = api.Limit{Name: "password-change", Rule: ratelimit.Rule{Count: 10, Per: 10 * time.Minute},
		Message: "Too many attempts to change the password. Try again shortly."}
)

// User is the signed-in user as the API shows it.
type User struct {
	ID          string `json:"id"`
	DisplayName string `json:"displayName"`
	Guest       bool   `json:"guest"`
}

type currentUserResponse struct {
	User User `json:"user"`
}

func buildUserResponse(identity Identity) currentUserResponse {
	return currentUserResponse{User{ID: identity.UserID, DisplayName: identity.DisplayName, Guest: identity.Guest}}
}

type signInResponse struct {
	Cookie http.Cookie `header:"Set-Cookie"`
	Body   currentUserResponse
}

type logoutResponse struct {
	Cookie http.Cookie `header:"Set-Cookie"`
}

type guestRequest struct {
	DisplayName string `json:"displayName" doc:"1 to 32 characters."`
}

type registerRequest struct {
	Username    string `json:"username" doc:"1 to 64 characters. Case does not matter."`
	Password    string `json:"password" minLength:"8" maxLength:"256"`
	DisplayName string `json:"displayName,omitempty" doc:"1 to 32 characters. By default a guest's name, or else the username."`
}

type loginRequest struct {
	Username string `json:"username"`
	Password string `json:"password"`
}

func (e *endpoints) registerAccountEndpoints() {
	newPostOperation := func(path, id, summary string, status int) huma.Operation {
		return huma.Operation{Method: http.MethodPost, Path: path, OperationID: id, Summary: summary, DefaultStatus: status, Tags: []string{"Accounts"}}
	}
	api.Register(e.api, e.requireLocalAccounts(newPostOperation("/api/auth/guest", "signInAsGuest", "Sign in as a new guest", http.StatusCreated)), e.createGuest)
	api.Register(e.api, e.requireLocalAccounts(newPostOperation("/api/auth/register", "register", "Make an account; a guest keeps its id", http.StatusCreated)), e.registerAccount)
	api.Register(e.api, e.requireLocalAccounts(newPostOperation("/api/auth/login", "login", "Sign in", http.StatusOK)), e.logInUser)
	api.Register(e.api, e.RequireAccount(e.requireLocalAccounts(newPostOperation("/api/auth/password", "changePassword", "Change your password and end your other sessions", http.StatusOK))), e.changePassword)
	api.Register(e.api, newPostOperation("/api/auth/logout", "logout", "End this session and close its socket", http.StatusNoContent), e.logOutUser)
	api.Register(e.api, e.RequireUser(huma.Operation{Method: http.MethodGet, Path: "/api/me", OperationID: "me", Summary: "Who is signed in", Tags: []string{"Accounts"}}),
		func(ctx context.Context, _ *struct{}) (*api.Response[currentUserResponse], error) {
			return api.Respond(buildUserResponse(GetCaller(ctx)))
		})
}

// requireLocalAccounts makes op respond with 403 if API2_BASE_URL is set.
func (s *Service) requireLocalAccounts(op huma.Operation) huma.Operation {
	return api.NewGuard(op, func(ctx context.Context, _ *http.Request) (context.Context, error) {
		if s.external != nil {
			return nil, api.Errorf(http.StatusForbidden, "This server uses another site's accounts. Sign in there.").WithCode("external_accounts")
		}
		return ctx, nil
	})
}

func (s *Service) createGuest(ctx context.Context, in *struct{ Body guestRequest }) (*signInResponse, error) {
	name, err := names.Normalize(in.Body.DisplayName, names.MaxDisplayName)
	if err != nil {
		return nil, api.NewFieldError("displayName", err)
	}
	if err := s.api.ConsumeLimit(ctx, guestLimit, s.api.GetClientAddress(api.GetRequest(ctx))); err != nil {
		return nil, err
	}
	session, err := s.accounts.CreateGuest(ctx, name)
	return s.buildSignInResponse(ctx, session, err)
}

func (s *Service) registerAccount(ctx context.Context, in *struct{ Body registerRequest }) (*signInResponse, error) {
	r := api.GetRequest(ctx)
	current, err := s.Authenticate(r)
	if err != nil && !errors.Is(err, ErrUnauthenticated) {
		return nil, err
	}
	registration, err := in.Body.buildRegistration(current)
	if err != nil {
		return nil, err
	}
	if err := s.api.ConsumeLimit(ctx, signUpLimit, s.api.GetClientAddress(r)); err != nil {
		return nil, err
	}
	if cookie, err := r.Cookie(CookieName); err == nil && current.Guest {
		guest := accounts.Session{ID: current.Credential, Token: cookie.Value, User: accounts.User{ID: current.UserID}}
		session, err := s.accounts.RegisterGuest(ctx, guest, registration)
		return s.buildSignInResponse(ctx, session, err)
	}
	session, err := s.accounts.Register(ctx, registration)
	return s.buildSignInResponse(ctx, session, err)
}

func (in registerRequest) buildRegistration(current Identity) (accounts.Registration, error) {
	username, err := names.Normalize(in.Username, maxUsernameLength)
	if err != nil {
		return accounts.Registration{}, api.NewFieldError("username", err)
	}
	name, err := names.Normalize(in.DisplayName, names.MaxDisplayName)
	switch {
	case errors.Is(err, names.ErrEmpty) && current.Guest:
		name = current.DisplayName
	case errors.Is(err, names.ErrEmpty):
		// If the username is an e-mail address, other players must not see all of it.
		beforeAt, _, _ := strings.Cut(username, "@")
		name = names.Truncate(beforeAt, names.MaxDisplayName, "Player")
	case err != nil:
		return accounts.Registration{}, api.NewFieldError("displayName", err)
	}
	return accounts.Registration{Username: username, Password: in.Password, DisplayName: name}, nil
}

func (s *Service) logInUser(ctx context.Context, in *struct{ Body loginRequest }) (*signInResponse, error) {
	username, err := names.Normalize(in.Body.Username, maxUsernameLength)
	if err != nil {
		return nil, api.NewFieldError("username", err)
	}
	session, err := s.loginWithinLimits(ctx, username, in.Body.Password)
	return s.buildSignInResponse(ctx, session, err)
}

func (e *endpoints) logOutUser(ctx context.Context, _ *struct{}) (*logoutResponse, error) {
	identity, err := e.Authenticate(api.GetRequest(ctx))
	if err == nil && e.external == nil {
		err = e.accounts.Logout(context.WithoutCancel(ctx), identity.Credential)
	}
	if err == nil {
		e.hooks.OnLogout(identity.UserID, identity.Credential)
	} else if !errors.Is(err, ErrUnauthenticated) {
		return nil, err
	}
	return &logoutResponse{e.buildCookie(ctx, "", -1)}, nil
}

// buildSignInResponse converts the result of a call that creates a session.
func (s *Service) buildSignInResponse(ctx context.Context, session accounts.Session, err error) (*signInResponse, error) {
	if err != nil {
		return nil, toAPIError(err)
	}
	return &signInResponse{s.buildCookie(ctx, session.Token, int(cookieLifetime.Seconds())), buildUserResponse(buildIdentity(session))}, nil
}

func (s *Service) buildCookie(ctx context.Context, token string, maxAge int) http.Cookie {
	return http.Cookie{ // a server on a LAN uses plain HTTP, where a Secure cookie is never sent
		Name: CookieName, Value: token, Path: "/", MaxAge: maxAge, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(s.api.GetBaseURL(api.GetRequest(ctx)), "https:"),
	}
}

// toAPIError converts the errors of accounts.Store to error responses.
func toAPIError(err error) error {
	switch {
	case errors.Is(err, accounts.ErrUsernameTaken):
		return api.Errorf(http.StatusConflict, "That username is taken.").WithCode("username_taken")
	case errors.Is(err, accounts.ErrWrongLogin):
		return api.Errorf(http.StatusUnauthorized, "Wrong username or password.").WithCode("wrong_credentials")
	case errors.Is(err, accounts.ErrDisabled):
		return api.Errorf(http.StatusForbidden, "This account has been disabled.").WithCode("account_disabled")
	case errors.Is(err, accounts.ErrNoSession):
		return ErrUnauthenticated
	case errors.Is(err, accounts.ErrNoUser):
		return api.Errorf(http.StatusNotFound, "No account has that username or id.").WithCode("account_not_found")
	case errors.Is(err, accounts.ErrBusy):
		return api.NewRateLimitError("Many people are signing in just now. Try again shortly.", 2*time.Second)
	}
	return err
}
