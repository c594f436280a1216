package mcp

import (
	"github.com/danielgtaylor/huma/v2"
)

// maxDefaultCodeBytes is the longest source that get_player returns without includeCode.
const maxDefaultCodeBytes = 4000

// object is a decoded JSON object.
type object = map[string]any

// toolDefinition is what a tool adds to its REST operation.
type toolDefinition struct {
	name, operationID, description string
	// isReadOnly is set for a POST that stores nothing. A GET is always read-only.
	isReadOnly bool
	// defaults replace the operation's defaults, to keep responses small.
	defaults object
	// arrayField names the field that holds the operation's response if that is an array, since a result is an object.
	arrayField string
	// extraArguments are read by abridge, which modifies a successful response. The operation does not receive them.
	extraArguments map[string]*huma.Schema
	abridge        func(response, arguments object)
}

var toolDefinitions = []toolDefinition{
	{
		name: "get_player", operationID: "getAgentContext",
		description: "Get your player, its live code, its rank, the remaining cooldown, and the structures and training bots.",
		extraArguments: map[string]*huma.Schema{
			"includeCode": {Type: huma.TypeBoolean, Description: "Returns code.code at any length. Otherwise a source above 4,000 bytes is replaced by code.codeBytes."},
		},
		abridge: omitLongCode,
	},
	{
		name: "simulate", operationID: "simulate", isReadOnly: true, defaults: object{"replay": "none"},
		description: "Play one match that is neither stored nor rated, to debug code: returns its errors, its print output, both players' tendencies " +
			"and your worst hands. Here replay is none by default; lines and raw are large. Waits for the cooldown.",
	},
	{
		name: "evaluate", operationID: "evaluate", isReadOnly: true,
		description: "Measure a strategy's win rate over many hands, in big blinds per 100 with a 95% interval, and report where it wins and loses. " +
			"Send opponentId or opponentVersion. Waits for the cooldown. If your client times out, lower hands.",
	},
	{
		name: "publish_code", operationID: "publishCode",
		description: "Publish code as your player's new live version. It then plays all your rated matches, also when others challenge you.",
	},
	{
		name: "challenge", operationID: "challenge",
		description: "Play a rated match with your live version. Send opponentPlayerId or randomOpponent. Waits for the cooldown.",
	},
	{
		name: "list_matches", operationID: "listOwnMatches", defaults: object{"limit": 5.0},
		description: "List your player's matches, newest first.",
	},
	{
		name: "get_match", operationID: "getMatch", defaults: object{"limit": 10.0},
		description: "Get a stored match by its urlId, with a page of its hands and both players' cards. view raw returns every event instead, and is large.",
		extraArguments: map[string]*huma.Schema{
			"offset": {Type: huma.TypeInteger, Minimum: new(0.0), Description: "How many hands to skip."},
			"limit":  {Type: huma.TypeInteger, Minimum: new(1.0), Description: "How many hands to list. hasMore says whether more follow."},
		},
		abridge: paginateHands,
	},
	{
		name: "get_leaderboard", operationID: "getLeaderboard", defaults: object{"limit": 10.0}, arrayField: "leaderboard",
		description: "List the top players.",
	},
	{
		name: "find_opponents", operationID: "findOpponents", defaults: object{"limit": 5.0},
		description: "Find players to challenge, simulate or evaluate against. Their urlId is the opponent's id.",
	},
}

func omitLongCode(response, arguments object) {
	version, _ := response["code"].(object)
	if source, _ := version["code"].(string); len(source) > maxDefaultCodeBytes && arguments["includeCode"] != true {
		delete(version, "code")
		version["codeBytes"] = len(source)
	}
}

func paginateHands(response, arguments object) {
	if hands, ok := response["hands"].([]any); ok {
		hands = hands[getCount(arguments["offset"], len(hands)):]
		limit := getCount(arguments["limit"], len(hands))
		response["hands"], response["hasMore"] = hands[:limit], limit < len(hands)
	}
}

// getCount returns a validated integer argument, up to maximum, or 0 if it is absent.
func getCount(argument any, maximum int) int {
	count, _ := argument.(float64)
	return int(min(count, float64(maximum)))
}

// omitAvatars deletes the fields that only the pages use, at any depth.
func omitAvatars(value any) {
	switch value := value.(type) {
	case object:
		for _, field := range []string{"appearanceSvg", "appearanceUrl", "styleSeed", "styleType"} {
			delete(value, field)
		}
		for _, child := range value {
			omitAvatars(child)
		}
	case []any:
		for _, child := range value {
			omitAvatars(child)
		}
	}
}
