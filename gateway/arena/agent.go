package arena

import (
	"cmp"
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"felt/actors/arena/service"
	"felt/gateway/api"
	"felt/gateway/auth"
	"felt/protocol/arena"
)

const keyScheme = "playerKey"

// jobInput is the input of an operation that is subject to the cooldown.
type jobInput[T any] struct {
	WaitQuery
	Body T
}

func (h *handlers) registerAgentRoutes() {
	group := routeGroup[service.Agent]{
		handlers: h, tag: "Arena: agent", identify: h.authenticateAgent, configure: configureAgentOperation, schemes: []string{keyScheme, auth.Scheme},
	}
	group.addRoute(http.MethodGet, "/api/agent/player", "getAgentContext", "The player, its live code, its rank, the cooldown, and what it can play",
		func(ctx context.Context, agent service.Agent, _ *struct{}) (service.AgentContext, error) {
			return h.service.GetPlayer(ctx, agent)
		})
	group.addRoute(http.MethodPost, "/api/agent/player/code", "publishCode", "Publish a new version",
		func(ctx context.Context, agent service.Agent, in *struct{ Body service.PublishRequest }) (service.Published, error) {
			return h.service.Publish(ctx, agent, in.Body)
		})
	group.addRoute(http.MethodPost, "/api/agent/player/simulate", "simulate", "Play a match that is neither stored nor rated",
		func(ctx context.Context, agent service.Agent, in *jobInput[*service.SimulateRequest]) (service.Simulation, error) {
			return h.service.Simulate(ctx, agent, *cmp.Or(in.Body, &service.SimulateRequest{}), in.Wait)
		})
	group.addRoute(http.MethodPost, "/api/agent/player/evaluate", "evaluate", "Measure a strategy's win rate, with a 95% interval",
		func(ctx context.Context, agent service.Agent, in *jobInput[service.EvaluateRequest]) (arena.Evaluation, error) {
			return h.service.Evaluate(ctx, agent, in.Body, in.Wait)
		})
	group.addRoute(http.MethodPost, "/api/agent/player/challenge", "challenge", "Play a rated match",
		func(ctx context.Context, agent service.Agent, in *jobInput[service.ChallengeRequest]) (service.Challenge, error) {
			return h.service.Challenge(ctx, agent, in.Body, in.Wait)
		})
	group.addRoute(http.MethodGet, "/api/agent/player/matches", "listOwnMatches", "The player's matches, newest first",
		func(ctx context.Context, agent service.Agent, in *PageQuery) (service.MatchList, error) {
			return h.service.ListOwnMatches(ctx, agent, in.toPage())
		})
	group.addRoute(http.MethodGet, "/api/agent/player/versions", "listOwnVersions", "The player's versions with their code, newest first",
		func(ctx context.Context, agent service.Agent, in *PageQuery) (service.VersionList, error) {
			return h.service.ListVersions(ctx, agent, in.toPage())
		})
	group.addRoute(http.MethodDelete, "/api/agent/player/versions/{version}", "deleteVersion", "Delete an old version, to free quota",
		func(ctx context.Context, agent service.Agent, in *versionPath) (service.DeletedVersion, error) {
			return h.service.DeleteVersion(ctx, agent, in.Version)
		})
	group.addRoute(http.MethodGet, "/api/agent/leaderboard", "getLeaderboard", "A leaderboard",
		func(ctx context.Context, agent service.Agent, in *leaderboardQuery) ([]service.LeaderboardRow, error) {
			return h.service.GetLeaderboard(ctx, agent.Caller, in.Period, in.Sort, in.Limit)
		})
	group.addRoute(http.MethodGet, "/api/agent/opponents", "findOpponents", "Players that can be challenged",
		func(ctx context.Context, agent service.Agent, in *searchQuery) (service.OpponentList, error) {
			return h.service.FindOpponents(ctx, agent, in.Q, in.Limit)
		})
}

func configureAgentOperation(operation huma.Operation) huma.Operation {
	operation.Parameters = []*huma.Param{{
		Name: "player", In: "query", Schema: &huma.Schema{Type: huma.TypeString},
		Description: "With the owner's session cookie in place of a key: the urlId of the player to act for.",
	}}
	if operation.Method == http.MethodPost {
		operation.MaxBodyBytes = 8 * arena.MaxCodeBytes // a JSON escape takes up to 6 bytes per source byte
	}
	return operation
}

// authenticateAgent requires a player key, or the owner's session and the query parameter player.
func (h *handlers) authenticateAgent(ctx context.Context, r *http.Request) (service.Agent, error) {
	key, urlID := api.GetBearerToken(r), r.URL.Query().Get("player")
	switch {
	case key != "":
		return h.service.AuthenticateKey(ctx, h.api.GetBaseURL(r), key)
	case urlID != "":
		owner, err := h.authenticateOwner(ctx, r)
		if err != nil {
			return service.Agent{}, err
		}
		return h.service.AuthorizeOwner(ctx, owner, urlID)
	}
	return service.Agent{}, api.Errorf(http.StatusUnauthorized, "Send your player key in the header Authorization: Bearer <key>.")
}
