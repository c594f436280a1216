package poker

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/segmentio/encoding/json"

	"felt/actors/connection"
	"felt/gateway/api"
	"felt/gateway/auth"
	"felt/protocol/rooms"
	"felt/storage/ratelimit"
)

// upgradeLimit is far above the reconnection rate of an unreliable network, and stops a client that reconnects in a tight loop.
var upgradeLimit = api.Limit{Name: "poker-socket", Rule: ratelimit.Rule{Count: 120, Per: time.Minute}, Message: "Too many connections. Wait a moment."}

// registerSocket adds /ws/poker, which authenticates and upgrades a request and passes the socket to a connection actor.
func registerSocket(a *api.API, options Options) {
	a.Mux.HandleFunc("GET /ws/poker", func(w http.ResponseWriter, r *http.Request) {
		identity, err := authorizeUpgrade(a, options.Users, r)
		if errors.Is(err, auth.ErrUnauthenticated) {
			writeUnauthorized(w)
			return
		} else if err != nil {
			a.WriteError(w, err)
			return
		}
		user := connection.User{ID: identity.UserID, DisplayName: identity.DisplayName, Credential: identity.Credential, Address: a.GetClientAddress(r)}
		if accepted := options.Sockets.Accept(a, w, r, rooms.MaxMessageBytes); accepted != nil {
			options.Connections.RegisterConnection(user, accepted)
		}
	})
}

func authorizeUpgrade(a *api.API, users *auth.Service, r *http.Request) (auth.Identity, error) {
	if err := a.CheckOrigin(r); err != nil {
		return auth.Identity{}, err
	}
	identity, err := users.Authenticate(r)
	if err != nil {
		return identity, err
	}
	return identity, a.ConsumeLimit(r.Context(), upgradeLimit, identity.UserID)
}

// writeUnauthorized writes the standard HTTP error body with an added protocol error code.
func writeUnauthorized(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusUnauthorized)
	_ = json.NewEncoder(w).Encode(map[string]any{"error": auth.ErrUnauthenticated.Error(), "code": rooms.CodeAuthRequired})
}

// NewVerifier returns the verifier with which connections revalidate their sessions.
func NewVerifier(users *auth.Service) connection.Verifier { return sessionVerifier{users} }

type sessionVerifier struct{ *auth.Service }

// Verify implements connection.Verifier.
func (v sessionVerifier) Verify(ctx context.Context, credential string) error {
	_, err := v.Service.Verify(ctx, credential)
	if errors.Is(err, auth.ErrUnauthenticated) {
		return connection.ErrSignedOut
	}
	return err
}
