// Package lab has the lab's endpoints: the sockets of bots and spectators, the
// REST API for owners and results, the message schema and the starter bots.
package lab

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	labactors "felt/actors/lab"
	"felt/gateway/api"
	"felt/gateway/auth"
	"felt/gateway/socket"
	"felt/protocol/lab"
	"felt/storage/labdb"
	"felt/storage/ratelimit"
)

var changeLimit = api.Limit{Name: "lab-change", Rule: ratelimit.Rule{Count: 600, Per: 10 * time.Minute},
	Message: "Too many changes to your bots, tables and matches. Try again shortly."}

type service struct {
	*labactors.Service
	api     *api.API
	users   *auth.Service
	hub     *socket.Hub
	reports *reportBuilder

	readLimiter, tableListLimiter, downloadLimiter *api.MemoryLimiter
}

// Register adds /ws/bot, /ws/lab/, /api/lab/ and the static files.
func Register(a *api.API, users *auth.Service, hub *socket.Hub, lab *labactors.Service) error {
	s := &service{
		Service: lab, api: a, users: users, hub: hub, reports: newReportBuilder(lab.Store), readLimiter: api.NewMemoryLimiter(readBudgetBytes),
		tableListLimiter: api.NewMemoryLimiter(tableListBudgetBytes), downloadLimiter: api.NewMemoryLimiter(downloadBudgetBytes),
	}
	s.registerBotRoutes()
	s.registerTableRoutes()
	s.registerMatchRoutes()
	s.registerSocketRoutes()
	return registerFileRoutes(a.Mux)
}

func newOperation(method, path, id, summary string, status int) huma.Operation {
	return huma.Operation{Method: method, Path: "/api/lab" + path, OperationID: id, Summary: summary, Tags: []string{"Lab"}, DefaultStatus: status}
}

func newReadOperation(limiter *api.MemoryLimiter, byteCount int64, path, id, summary string) huma.Operation {
	return limiter.LimitOperation(newOperation(http.MethodGet, path, id, summary, http.StatusOK), byteCount)
}

// registerPublicOperation registers an operation that needs no authentication.
func registerPublicOperation[I, O any](s *service, op huma.Operation, handler func(context.Context, *I) (*O, error)) {
	if op.Security == nil {
		op = api.AddSecurity(op, api.Anonymous, auth.Scheme)
	}
	api.Register(s.api, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handler(ctx, in)
		return out, toAPIError(err)
	})
}

// registerOwnerOperation registers an operation that needs a registered account's session. A bot's token is not accepted.
func registerOwnerOperation[I, O any](s *service, op huma.Operation, handler func(ctx context.Context, accountID string, in *I) (*O, error)) {
	if op = s.users.RequireAccount(op); op.Method == http.MethodGet {
		op = s.readLimiter.LimitOperation(op, defaultReadBytes)
	}
	registerPublicOperation(s, op, func(ctx context.Context, in *I) (*O, error) {
		accountID := auth.GetCaller(ctx).UserID
		if op.Method != http.MethodGet {
			if err := s.api.ConsumeLimit(ctx, changeLimit, accountID); err != nil {
				return nil, err
			}
			// A committed change must reach the actors even if the client disconnects.
			ctx = context.WithoutCancel(ctx)
		}
		return handler(ctx, accountID, in)
	})
}

// findCallerID returns the user ID of a public operation's caller, or "" if the caller is anonymous.
func (s *service) findCallerID(ctx context.Context) (accountID string, err error) {
	caller, err := s.users.Authenticate(api.GetRequest(ctx))
	if errors.Is(err, auth.ErrUnauthenticated) {
		return "", nil
	}
	return caller.UserID, err
}

var apiErrors = []struct {
	cause    error
	response *api.Error
}{
	{labdb.ErrNoBot, api.Errorf(http.StatusNotFound, "Your account has no bot with that id.").WithCode("bot_not_found")},
	{labactors.ErrUnavailable, api.Errorf(http.StatusServiceUnavailable, "The lab's tables are not answering. Try again shortly.")},
	{labdb.ErrNoTable, api.Errorf(http.StatusNotFound, "There is no such table.").WithCode("table_not_found")},
	{labdb.ErrNoMatch, api.Errorf(http.StatusNotFound, "There is no such match.").WithCode("match_not_found")},
	{labdb.ErrTooManyBots, api.Errorf(http.StatusConflict, "An account may have at most %d bots. Delete one first.", lab.MaxBotsPerAccount).WithCode("too_many_bots").WithLimit(lab.MaxBotsPerAccount)},
	{labdb.ErrTooManyTables, api.Errorf(http.StatusConflict, "An account may open at most %d tables. Close one first.", lab.MaxTablesPerAccount).WithCode("too_many_tables").WithLimit(lab.MaxTablesPerAccount)},
	{labdb.ErrLabFull, api.Errorf(http.StatusConflict, "The lab has its limit of %d tables. Take a free seat at one of them.", lab.MaxTables).WithCode("lab_full").WithLimit(lab.MaxTables)},
	{labdb.ErrSeatTaken, api.Errorf(http.StatusConflict, "That seat is taken.").WithCode("seat_taken")},
	{labdb.ErrBotSeated, api.Errorf(http.StatusConflict, "That bot already has a seat. Release it first.").WithCode("bot_seated")},
	{labdb.ErrAccountSeated, api.Errorf(http.StatusConflict, "Another bot of your account is at this table.").WithCode("account_seated")},
	{labdb.ErrHouseSeat, api.Errorf(http.StatusForbidden, "A house bot's seat cannot be released.")},
	{labdb.ErrNotYourSeat, api.Errorf(http.StatusForbidden, "The bot in that seat belongs to another account.")},
	{labdb.ErrNotYourTable, api.Errorf(http.StatusForbidden, "Only the account that opened a table can close it.")},
	{labdb.ErrInMatch, api.Errorf(http.StatusConflict, "A match is in play at the table. Stop it first.").WithCode("match_in_progress")},
	{labdb.ErrChanged, api.Errorf(http.StatusConflict, "Another request changed this at the same moment. Try again.")},
}

func toAPIError(err error) error {
	for _, mapping := range apiErrors {
		if errors.Is(err, mapping.cause) {
			return mapping.response
		}
	}
	return err
}
