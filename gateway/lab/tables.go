package lab

import (
	"cmp"
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	labactors "felt/actors/lab"
	"felt/gateway/api"
	"felt/protocol/holdem"
	"felt/protocol/lab"
	"felt/storage/labdb"
)

func (s *service) registerTableRoutes() {
	const seat = "/tables/{id}/seats/{seat}"
	registerPublicOperation(s, describeResponse[lab.TableList](s,
		newReadOperation(s.tableListLimiter, tableListBytes, "/tables", "listLabTables", "List the tables")), s.listTables)
	registerPublicOperation(s, newReadOperation(s.readLimiter, defaultReadBytes, "/tables/{id}", "getLabTable", "Get a table"), s.getTable)
	registerOwnerOperation(s, newOperation(http.MethodPost, "/tables", "openLabTable", "Open a table", http.StatusCreated), s.openTable)
	registerOwnerOperation(s, newOperation(http.MethodDelete, "/tables/{id}", "closeLabTable", "Close a table that the account opened", http.StatusNoContent), s.closeTable)
	registerOwnerOperation(s, newOperation(http.MethodPut, seat, "takeLabSeat", "Seat a bot", http.StatusOK), s.takeSeat)
	registerOwnerOperation(s, newOperation(http.MethodDelete, seat, "releaseLabSeat", "Release a bot's seat", http.StatusNoContent), s.releaseSeat)
	registerOwnerOperation(s, newOperation(http.MethodPost, "/tables/{id}/start", "startLabMatch", "Start a match", http.StatusOK), s.startMatch)
	registerOwnerOperation(s, newOperation(http.MethodPost, "/tables/{id}/stop", "stopLabMatch", "Stop the match in play", http.StatusOK), s.stopMatch)
}

// publishTableChange passes table to the actors if err is nil, and returns err.
func (s *service) publishTableChange(table *labdb.Table, err error) error {
	if err == nil {
		s.NotifyTablesChanged(table)
	}
	return err
}

func (s *service) listTables(ctx context.Context, _ *struct{}) (*huma.StreamResponse, error) {
	accountID, err := s.findCallerID(ctx)
	if err != nil {
		return nil, err
	}
	statuses, err := s.ListTables()
	if err != nil {
		return nil, err
	}
	return streamList(lab.TableList{Tables: []lab.Table{}}, len(statuses), func(i int) any { return statuses[i].BuildPublicTable(accountID) }), nil
}

func (s *service) buildTableResponse(tableID, accountID string) (*api.Response[lab.ChangedTable], error) {
	status, err := s.FindTable(tableID)
	if err != nil {
		return nil, err
	}
	return api.Respond(lab.ChangedTable{Table: status.BuildPublicTable(accountID)})
}

func (s *service) getTable(ctx context.Context, in *IDPath) (*api.Response[lab.ChangedTable], error) {
	accountID, err := s.findCallerID(ctx)
	if err != nil {
		return nil, err
	}
	return s.buildTableResponse(in.ID, accountID)
}

type openTableRequest struct {
	Opponent lab.Opponent `json:"opponent" enum:"baseline,montecarlo,solver,open"`
}

func (s *service) openTable(ctx context.Context, accountID string, in *struct{ Body openTableRequest }) (*api.Response[lab.ChangedTable], error) {
	table, err := s.Store.OpenTable(ctx, accountID, in.Body.Opponent)
	if s.publishTableChange(table, err) != nil {
		return nil, err
	}
	return s.buildTableResponse(table.ID, accountID)
}

func (s *service) closeTable(ctx context.Context, accountID string, in *IDPath) (*struct{}, error) {
	return nil, s.publishTableChange(s.Store.CloseTable(ctx, accountID, in.ID))
}

// SeatPath holds the path parameters that identify a seat.
type SeatPath struct {
	IDPath
	Seat int `path:"seat" minimum:"0" maximum:"1"`
}

type takeSeatRequest struct {
	BotID string `json:"botId"`
}

func (s *service) takeSeat(ctx context.Context, accountID string, in *struct {
	SeatPath
	Body takeSeatRequest
}) (*api.Response[lab.ChangedTable], error) {
	if err := s.publishTableChange(s.Store.TakeSeat(ctx, accountID, in.Body.BotID, in.ID, in.Seat)); err != nil {
		return nil, err
	}
	return s.buildTableResponse(in.ID, accountID)
}

func (s *service) releaseSeat(ctx context.Context, accountID string, in *SeatPath) (*struct{}, error) {
	return nil, s.publishTableChange(s.Store.ReleaseSeat(ctx, accountID, in.ID, in.Seat))
}

// authorizeMatchControl returns the table's status, or an error unless accountID has a bot at it.
func (s *service) authorizeMatchControl(tableID, accountID string) (*labactors.Status, error) {
	status, err := s.FindTable(tableID)
	if err == nil && status.FindSeat(accountID) == holdem.NoSeat {
		err = api.Errorf(http.StatusForbidden, "Only the owner of a bot at this table can start or stop its match.")
	}
	return status, err
}

type startRequest struct {
	Hands  *int  `json:"hands,omitempty" minimum:"1" maximum:"100000" doc:"100 by default."`
	PaceMs int64 `json:"paceMs,omitempty" minimum:"0" maximum:"10000" doc:"A wait before each turn and each deal, for watching. No bot's time is spent on it."`
	// Seed and Duplicate exist only so that startMatch can refuse them.
	Seed      any `json:"seed,omitempty" hidden:"true"`
	Duplicate any `json:"duplicate,omitempty" hidden:"true"`
}

func (s *service) startMatch(ctx context.Context, accountID string, in *struct {
	IDPath
	Body *startRequest
}) (*api.Response[lab.MatchReport], error) {
	request := cmp.Or(in.Body, &startRequest{})
	if request.Seed != nil || request.Duplicate != nil {
		return nil, api.Errorf(http.StatusBadRequest, "The hosted lab does not take seed or duplicate, because either would let a bot know the cards. "+
			"The offline runner has both: felt eval exec:COMMAND OPPONENT --seed SEED.").WithCode("offline_only")
	}
	status, err := s.authorizeMatchControl(in.ID, accountID)
	if err != nil {
		return nil, err
	} else if status.IsPlaying() {
		return nil, labdb.ErrInMatch
	}
	for seat, occupant := range status.Seats {
		if occupant.BotID == "" {
			return nil, api.Errorf(http.StatusConflict, "Seat %d is free, and a match needs two bots.", seat).WithCode("seat_empty")
		} else if !status.IsConnected(seat) {
			return nil, api.Errorf(http.StatusConflict, "The bot in seat %d is not connected.", seat).WithCode("bot_disconnected")
		}
	}
	table, err := s.Store.StartMatch(ctx, accountID, &status.Table, *cmp.Or(request.Hands, new(lab.DefaultHands)), request.PaceMs)
	if s.publishTableChange(table, err) != nil {
		return nil, err
	}
	return api.Respond(table.Match.BuildReport(false))
}

func (s *service) stopMatch(ctx context.Context, accountID string, in *IDPath) (*api.Response[lab.MatchResult], error) {
	status, err := s.authorizeMatchControl(in.ID, accountID)
	if err != nil {
		return nil, err
	} else if status.Match.ID == "" {
		return nil, api.Errorf(http.StatusConflict, "No match has been started at this table.")
	}
	// StopMatch also succeeds if the match has already ended.
	if err := s.StopMatch(in.ID, status.Match.ID); err != nil {
		return nil, err
	}
	return s.getMatch(ctx, &matchResultRequest{IDPath: IDPath{status.Match.ID}})
}
