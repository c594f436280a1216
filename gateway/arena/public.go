package arena

import (
	"context"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"felt/actors/arena/service"
	"felt/gateway/api"
	"felt/gateway/auth"
	"felt/protocol/avatar"
	"felt/storage/ratelimit"
)

// readLimit applies to the public reads and the guide.
var readLimit = api.CallerLimit{
	Name: "arena-read", Message: service.RequestLimit.Message,
	PerUser: service.RequestLimit.Rule, PerAddress: ratelimit.Rule{Count: 60 * api.UsersPerAddress, Per: time.Minute},
}

type (
	playerMatchesInput struct {
		PlayerPath
		PageQuery
	}
	recentMatchesInput struct {
		Sort string `query:"sort" enum:"recent,excitement" default:"recent" doc:"Either way, among the last 1,000 matches."`
		PageQuery
	}
	matchInput struct {
		URLID string `path:"urlId"`
		View  string `query:"view" enum:"events,raw" default:"events" doc:"events answers with hands, and raw with replay."`
	}
)

func (h *handlers) registerPublicRoutes() {
	group := routeGroup[service.Caller]{handlers: h, tag: "Arena: public", identify: h.admitReader, schemes: []string{api.Anonymous, keyScheme, auth.Scheme}}
	group.addRoute(http.MethodGet, "/api/arena", "getArena", "Structures, training bots and tiers",
		func(_ context.Context, caller service.Caller, _ *struct{}) (service.ArenaInfo, error) {
			return h.service.GetInfo(caller), nil
		})
	group.addRoute(http.MethodGet, "/api/arena/leaderboard", "getPublicLeaderboard", "A leaderboard",
		func(ctx context.Context, caller service.Caller, in *leaderboardQuery) ([]service.LeaderboardRow, error) {
			return h.service.GetLeaderboard(ctx, caller, in.Period, in.Sort, in.Limit)
		})
	group.addRoute(http.MethodGet, "/api/arena/players", "findPlayers", "Search the ranked players",
		func(ctx context.Context, caller service.Caller, in *searchQuery) (service.PlayerList, error) {
			return h.service.FindPlayers(ctx, caller, in.Q, in.Limit)
		})
	group.addRoute(http.MethodGet, "/api/arena/players/{urlId}", "getPlayerPage", "A player, its rating history and its versions",
		func(ctx context.Context, caller service.Caller, in *PlayerPath) (service.PlayerPage, error) {
			return h.service.GetPlayerPage(ctx, caller, in.URLID)
		})
	group.addRoute(http.MethodGet, "/api/arena/players/{urlId}/matches", "listPlayerMatches", "A player's matches, newest first",
		func(ctx context.Context, caller service.Caller, in *playerMatchesInput) (service.MatchList, error) {
			return h.service.ListPlayerMatches(ctx, caller, in.URLID, in.toPage())
		})
	group.addRoute(http.MethodGet, "/api/arena/matches", "listRecentMatches", "Recent rated matches between public players",
		func(ctx context.Context, _ service.Caller, in *recentMatchesInput) (service.MatchList, error) {
			return h.service.ListRecentMatches(ctx, in.Sort == "excitement", in.toPage())
		})
	group.addRoute(http.MethodGet, "/api/matches/{urlId}/agent.json", "getMatch", "A settled match, with both hands shown",
		func(ctx context.Context, caller service.Caller, in *matchInput) (service.StoredMatch, error) {
			return h.service.GetMatch(ctx, caller, in.URLID, in.View == "raw")
		})
	h.api.Mux.HandleFunc("GET "+service.AvatarsPath+"{file}", h.serveAvatar)
}

// admitReader identifies the sender of a public read, and applies readLimit.
func (h *handlers) admitReader(ctx context.Context, r *http.Request) (service.Caller, error) {
	caller := h.identifyReader(ctx, r)
	return caller, h.api.ConsumeCallerLimit(r, readLimit, caller.AccountID)
}

// identifyReader treats a credential that cannot be verified as absent, since a public read needs none.
func (h *handlers) identifyReader(ctx context.Context, r *http.Request) service.Caller {
	baseURL := h.api.GetBaseURL(r)
	if key := api.GetBearerToken(r); key != "" {
		if caller, err := h.service.IdentifyKey(ctx, baseURL, key); err == nil {
			return caller
		}
	}
	if identity, err := h.auth.Authenticate(r); err == nil {
		return service.Caller{BaseURL: baseURL, AccountID: identity.UserID}
	}
	return service.Caller{BaseURL: baseURL}
}

func (h *handlers) serveAvatar(w http.ResponseWriter, r *http.Request) {
	seed, err := strconv.ParseInt(strings.TrimSuffix(r.PathValue("file"), ".svg"), 10, 64)
	if err != nil {
		h.api.WriteError(w, api.Errorf(http.StatusNotFound, "An avatar's address ends in a styleSeed and .svg."))
		return
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	w.Header().Set("Cache-Control", "public, max-age=604800")
	_, _ = io.WriteString(w, avatar.RenderSVG(seed))
}
