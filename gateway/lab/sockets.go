package lab

import (
	"context"
	"errors"
	"net/http"
	"time"

	"felt/gateway/api"
	"felt/protocol/lab"
	"felt/storage/labdb"
	"felt/storage/ratelimit"
	"felt/storage/tokens"
)

const botPath = "/ws/bot"

var (
	// These limit a client that reconnects in a tight loop.
	botUpgradeLimit       = api.Limit{Name: "lab-bot-socket", Rule: ratelimit.Rule{Count: 120, Per: time.Minute}, Message: "This bot connects too often. Wait a moment."}
	spectatorUpgradeLimit = api.CallerLimit{
		Name: "lab-spectator-socket", Message: "Too many connections. Wait a moment.",
		PerUser: ratelimit.Rule{Count: 120, Per: time.Minute}, PerAddress: ratelimit.Rule{Count: 15 * api.UsersPerAddress, Per: time.Minute},
	}

	errInvalidToken = api.Errorf(http.StatusUnauthorized, "Send the bot's current token in the header Authorization: Bearer <token>.")
)

func (s *service) registerSocketRoutes() {
	for pattern, openSocket := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET " + botPath:          s.openBotSocket,
		"GET /ws/lab/tables/{id}": s.openSpectatorSocket,
	} {
		s.api.Mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := openSocket(w, r); err != nil {
				s.api.WriteError(w, toAPIError(err))
			}
		})
	}
}

// openBotSocket does not check Origin. A web page cannot set the Authorization
// header of a WebSocket, and some client libraries send an arbitrary Origin.
func (s *service) openBotSocket(w http.ResponseWriter, r *http.Request) error {
	ctx, tokenHash := context.WithoutCancel(r.Context()), tokens.Hash(api.GetBearerToken(r))
	botID, err := s.Store.FindBotByToken(ctx, tokenHash)
	if errors.Is(err, labdb.ErrNoBot) {
		w.Header().Set("WWW-Authenticate", "Bearer")
		return errInvalidToken
	} else if err != nil {
		return err
	}
	if err := s.api.ConsumeLimit(ctx, botUpgradeLimit, botID); err != nil {
		return err
	}
	socket := s.hub.Accept(s.api, w, r, lab.MaxMessageBytes)
	if socket == nil {
		return nil
	}
	s.RegisterBot(botID, tokenHash, socket)

	// If the token was rotated after the first lookup, RevokeToken found no session to close.
	if err := errors.Join(s.RecheckToken(ctx, botID, tokenHash), s.Store.UpdateLastSeen(ctx, botID)); err != nil {
		s.System.Log.Warn().Err(err).Str("botId", botID).Msg("rechecking the token or updating seen_at failed after a bot connected")
	}
	return nil
}

func (s *service) openSpectatorSocket(w http.ResponseWriter, r *http.Request) error {
	if err := s.api.CheckOrigin(r); err != nil {
		return err
	}
	caller, _ := s.users.Authenticate(r) // a spectator whose session cannot be verified is anonymous
	if err := s.api.ConsumeCallerLimit(r, spectatorUpgradeLimit, caller.UserID); err != nil {
		return err
	}
	table, err := s.FindTable(r.PathValue("id"))
	if err != nil {
		return err
	}
	if socket := s.hub.Accept(s.api, w, r, lab.MaxMessageBytes); socket != nil {
		s.RegisterSpectator(table.ID, socket)
	}
	return nil
}
