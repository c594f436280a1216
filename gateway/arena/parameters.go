package arena

import (
	"felt/actors/arena/service"
	"felt/protocol/ladder"
)

// The embedded parameter types are exported because huma ignores unexported embedded structs.

// PlayerPath identifies a player.
type PlayerPath struct {
	URLID string `path:"urlId"`
}

type versionPath struct {
	Version int `path:"version" minimum:"1"`
}

// LimitQuery sets the row count of a list.
type LimitQuery struct {
	Limit int `query:"limit" minimum:"1" doc:"How many to list. The agent guide gives each list's default and maximum."`
}

// PageQuery selects a range of a list.
type PageQuery struct {
	LimitQuery
	Offset int `query:"offset" minimum:"0" maximum:"100000" doc:"How many to skip."`
}

func (q PageQuery) toPage() service.Page { return service.Page{Limit: q.Limit, Offset: q.Offset} }

// WaitQuery lets a client omit its own retry loop.
type WaitQuery struct {
	Wait bool `query:"wait" doc:"Waits out the cooldown in place of answering 429. One request of an account can wait at a time."`
}

type leaderboardQuery struct {
	Period ladder.Period `query:"period" enum:"today,week,all" default:"all"`
	Sort   ladder.Sort   `query:"sort" enum:"win_rate,wins,excitement,score,benchmark" doc:"By default score for all time, and otherwise win_rate. benchmark orders by the lower end of benchmark.ci95."`
	LimitQuery
}

type searchQuery struct {
	Q string `query:"q" maxLength:"200" doc:"Part of a player's or an owner's name, or a whole urlId or bot id."`
	LimitQuery
}
