// Package tournament is the HTTP surface of tournaments, under /api/tournaments.
package tournament

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"reflect"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/segmentio/encoding/json"

	actors "felt/actors/tournament"
	"felt/gateway/api"
	"felt/gateway/auth"
	"felt/protocol/names"
	"felt/protocol/rooms"
	"felt/protocol/tournament"
	"felt/storage/ratelimit"
)

const maxCreateBodyBytes = 64 << 10

var (
	createLimit = api.Limit{Name: "tournament_create", Rule: ratelimit.Rule{Count: api.UsersPerAddress / 2, Per: time.Hour}, Message: "Too many new tournaments. Try again later."}
	// Past unknownCodeLimit, an address can reach only the tournaments that its users direct or have entered.
	unknownCodeLimit = api.Limit{
		Name: "tournament_code", Rule: ratelimit.Rule{Count: 3 * api.UsersPerAddress, Per: time.Hour}, Message: "Too many unknown tournament codes. Try again shortly.",
	}
	requestLimit = api.CallerLimit{
		Name: "tournament", PerUser: ratelimit.Rule{Count: 3000, Per: time.Minute}, PerAddress: ratelimit.Rule{Count: 60 * api.UsersPerAddress, Per: time.Minute},
		Message: "Too many requests for tournaments. Try again shortly.",
	}
)

// errorStatuses has the HTTP status of each code that is not a 409.
var errorStatuses = map[tournament.ErrorCode]int{
	tournament.CodeInvalidField: http.StatusBadRequest, tournament.CodeNotFound: http.StatusNotFound,
	tournament.CodeNotDirector: http.StatusForbidden, tournament.CodeEntrantRemoved: http.StatusForbidden,
	tournament.CodeUnavailable: http.StatusServiceUnavailable,
}

type handlers struct {
	api       *api.API
	users     *auth.Service
	service   *actors.Service
	publicURL string
}

// Target is the input that every route with a code shares.
type Target struct {
	Code string `path:"code" maxLength:"64" doc:"Case, spaces and dashes are ignored."`
	tournament.Page
}

// These are the bodies of the routes.
type (
	// NewTournament is the body of POST /api/tournaments.
	NewTournament struct {
		Name     string              `json:"name"`
		Settings tournament.Settings `json:"settings,omitempty"`
	}
	// TournamentBots is the body of /bots.
	TournamentBots struct {
		Count int           `json:"count" minimum:"1" maximum:"1000"`
		Bot   rooms.BotKind `json:"bot,omitempty" enum:"baseline,montecarlo,solver" doc:"baseline by default."`
	}
	// TournamentEntrant is the body of /remove.
	TournamentEntrant struct {
		UserID string `json:"userId"`
	}
	// TournamentSwitch is the body of /split.
	TournamentSwitch struct {
		IsEnabled bool `json:"enabled"`
	}
	// TournamentMute is the body of /mute.
	TournamentMute struct {
		TournamentEntrant
		TournamentSwitch
	}
)

// Register adds the endpoints. publicURL is the base URL for invitations, or empty.
func Register(a *api.API, users *auth.Service, service *actors.Service, publicURL string) {
	h := &handlers{api: a, users: users, service: service, publicURL: publicURL}
	create := h.buildOperation(http.MethodPost, "", "createTournament", "Create a tournament", http.StatusCreated)
	create.MaxBodyBytes = maxCreateBodyBytes
	api.Register(a, users.RequireUser(create), h.createTournament)
	read := h.buildOperation(http.MethodGet, "/{code}", "getTournament", "A tournament's state and standings", http.StatusOK)
	api.Register(a, api.AddSecurity(read, api.Anonymous, auth.Scheme), h.getTournament)

	for kind, summary := range map[tournament.CommandKind]string{
		tournament.CommandRegister: "Enter, or re-enter", tournament.CommandUnregister: "Withdraw before the start",
		tournament.CommandStart: "Draw the seats and start", tournament.CommandPause: "Stop the clock and every table",
		tournament.CommandResume: "Continue after a pause", tournament.CommandCancel: "End without prizes",
	} {
		api.Register(a, h.buildCommandOperation(kind, summary), func(ctx context.Context, in *Target) (*huma.StreamResponse, error) {
			return h.sendCommand(ctx, in, tournament.Command{Kind: kind})
		})
	}
	registerCommand(h, tournament.CommandAddBots, "Enter house bots", func(body TournamentBots) tournament.Command {
		return tournament.Command{BotCount: body.Count, Bot: body.Bot}
	})
	registerCommand(h, tournament.CommandRemove, "Remove an entrant", func(body TournamentEntrant) tournament.Command {
		return tournament.Command{TargetUserID: body.UserID}
	})
	registerCommand(h, tournament.CommandMute, "Mute or unmute an entrant's chat", func(body TournamentMute) tournament.Command {
		return tournament.Command{TargetUserID: body.UserID, IsEnabled: body.IsEnabled}
	})
	registerCommand(h, tournament.CommandSplit, "Agree to the ICM split, or withdraw", func(body TournamentSwitch) tournament.Command {
		return tournament.Command{IsEnabled: body.IsEnabled}
	})
}

// registerCommand adds the route of a command that has a body.
func registerCommand[Body any](h *handlers, kind tournament.CommandKind, summary string, buildCommand func(Body) tournament.Command) {
	api.Register(h.api, h.buildCommandOperation(kind, summary), func(ctx context.Context, in *struct {
		Target
		Body Body
	},
	) (*huma.StreamResponse, error) {
		command := buildCommand(in.Body)
		command.Kind = kind
		return h.sendCommand(ctx, &in.Target, command)
	})
}

func (h *handlers) buildCommandOperation(kind tournament.CommandKind, summary string) huma.Operation {
	return h.users.RequireUser(h.buildOperation(http.MethodPost, "/{code}/"+string(kind), string(kind)+"Tournament", summary, http.StatusOK))
}

// buildOperation declares the response's schema, because the handlers write JSON that is already encoded.
func (h *handlers) buildOperation(method, path, id, summary string, status int) huma.Operation {
	schema := h.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[tournament.Response](), true, "")
	return huma.Operation{
		Method: method, Path: "/api/tournaments" + path, OperationID: id, Summary: summary, Tags: []string{"Tournaments"}, DefaultStatus: status,
		Responses: map[string]*huma.Response{
			strconv.Itoa(status): {Description: http.StatusText(status), Content: map[string]*huma.MediaType{"application/json": {Schema: schema}}},
		},
	}
}

func getUser(ctx context.Context) rooms.User {
	caller := auth.GetCaller(ctx)
	return rooms.User{UserID: caller.UserID, DisplayName: caller.DisplayName}
}

func (h *handlers) createTournament(ctx context.Context, in *struct{ Body NewTournament }) (*huma.StreamResponse, error) {
	name, err := names.Normalize(in.Body.Name, tournament.MaxNameLength)
	if err != nil {
		return nil, api.NewFieldError("name", err)
	}
	director := getUser(ctx)
	if err := h.api.ConsumeLimit(ctx, createLimit, h.api.GetClientAddress(api.GetRequest(ctx))); err != nil {
		return nil, err
	}
	code, err := h.service.Create(ctx, director, name, in.Body.Settings)
	if rejection, isRejected := errors.AsType[*tournament.Error](err); isRejected {
		return nil, convertError(rejection)
	} else if err != nil {
		return nil, err
	}
	return h.buildResponse(h.service.Send(ctx, &actors.Request{Code: code, UserID: director.UserID}), http.StatusCreated)
}

func (h *handlers) getTournament(ctx context.Context, in *Target) (*huma.StreamResponse, error) {
	reader, err := h.users.Authenticate(api.GetRequest(ctx))
	if err != nil && !errors.Is(err, auth.ErrUnauthenticated) {
		return nil, err
	}
	return h.sendRequest(ctx, in, reader.UserID, nil)
}

func (h *handlers) sendCommand(ctx context.Context, in *Target, command tournament.Command) (*huma.StreamResponse, error) {
	command.User = getUser(ctx)
	return h.sendRequest(ctx, in, command.User.UserID, &command)
}

func (h *handlers) sendRequest(ctx context.Context, in *Target, userID string, command *tournament.Command) (*huma.StreamResponse, error) {
	httpRequest := api.GetRequest(ctx)
	if err := h.api.ConsumeCallerLimit(httpRequest, requestLimit, userID); err != nil {
		return nil, err
	}
	address, code := h.api.GetClientAddress(httpRequest), rooms.NormalizeRoomCode(in.Code)
	limitErr := h.api.PeekLimit(ctx, unknownCodeLimit, address)
	response := &actors.Response{Error: tournament.ErrNotFound}
	if rooms.IsValidCode(code) {
		response = h.service.Send(ctx, &actors.Request{Code: code, UserID: userID, Page: in.Page, Command: command, RequiresMembership: limitErr != nil})
	}
	if response.Error != nil && response.Error.Code == tournament.CodeNotFound {
		if err := cmp.Or(limitErr, h.api.ConsumeLimit(ctx, unknownCodeLimit, address)); err != nil {
			return nil, err
		}
	}
	return h.buildResponse(response, http.StatusOK)
}

// buildResponse writes a tournament.Response around the encoded view, which it does not copy or encode again.
func (h *handlers) buildResponse(response *actors.Response, status int) (*huma.StreamResponse, error) {
	if response.Error != nil {
		return nil, convertError(response.Error)
	}
	suffix, err := json.Marshal(tournament.ReaderState{Me: response.Me, ServerTime: h.service.System.GetUnixMilli(), PublicURL: h.publicURL})
	if err != nil {
		return nil, err
	}
	suffix[0] = ','
	const prefix = `{"tournament":`
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		ctx.SetHeader("Content-Type", "application/json")
		ctx.SetHeader("Content-Length", strconv.Itoa(len(prefix)+len(response.View)+len(suffix)))
		ctx.SetStatus(status)
		for _, part := range [][]byte{[]byte(prefix), response.View, suffix} {
			_, _ = ctx.BodyWriter().Write(part) // a failure means that the client has gone
		}
	}}, nil
}

func convertError(rejection *tournament.Error) error {
	return &api.Error{
		Status: cmp.Or(errorStatuses[rejection.Code], http.StatusConflict), Message: rejection.Message, Code: string(rejection.Code), Field: rejection.Field,
	}
}
