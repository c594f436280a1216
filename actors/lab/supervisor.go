package lab

import (
	"cmp"
	"maps"
	"slices"

	"github.com/asynkron/protoactor-go/actor"

	"felt/storage/labdb"
)

// maxClosedTableIDs is the number of tombstones, which prevent a reordered tableChanged from recreating a closed table.
const maxClosedTableIDs = 1024

// supervisor is the parent of every table's actor. It tracks seats and bots' connections, and handles no game message.
type supervisor struct {
	service           *Service
	tables            map[string]*tableEntry
	closedTableIDs    []string
	seatByBotID       map[string]seatAssigned
	connectionByBotID map[string]*actor.PID
	botIDByConnection map[pidKey]string
}

type tableEntry struct {
	labdb.Table
	pid *actor.PID
}

func newSupervisor(service *Service) *supervisor {
	return &supervisor{
		service: service, tables: map[string]*tableEntry{},
		seatByBotID: map[string]seatAssigned{}, connectionByBotID: map[string]*actor.PID{}, botIDByConnection: map[pidKey]string{},
	}
}

// Receive implements actor.Actor.
func (s *supervisor) Receive(ctx actor.Context) {
	switch msg := ctx.Message().(type) {
	case *tableChanged:
		s.applyTableChange(ctx, &msg.Table)
	case *botConnected:
		s.connectionByBotID[msg.BotID], s.botIDByConnection[getKey(msg.Connection)] = msg.Connection, msg.BotID
		ctx.Watch(msg.Connection)
		s.sendSeatAssignment(ctx, msg.BotID)
		s.sendStatus(ctx, s.seatByBotID[msg.BotID].TableID)
	case *actor.Terminated:
		s.handleTermination(ctx, msg.GetWho())
		closeIfUnreachable(ctx, msg)
	case *flushHands:
		root, sender := s.service.System.Root, ctx.Sender()
		s.service.recorder.AfterCommit(func() { root.Send(sender, msg) })
	case *actor.Stopping:
		clear(s.tables) // prevents respawnTable
	case *findTable:
		if entry := s.tables[msg.TableID]; entry != nil {
			ctx.Respond(new(s.buildStatus(entry)))
		} else {
			ctx.Respond(&tableNotFound{})
		}
	case *listTables:
		ctx.Respond(s.buildTableList())
	case *listBots:
		ctx.Respond(&botList{BotIDs: slices.Collect(maps.Keys(s.connectionByBotID))})
	case *stopMatch:
		if entry := s.tables[msg.TableID]; entry != nil {
			ctx.Forward(entry.pid)
		} else {
			ctx.Respond(&tableNotFound{})
		}
	case *watchTable:
		if entry := s.tables[msg.TableID]; entry != nil {
			ctx.Forward(entry.pid)
		} else {
			ctx.Send(msg.Connection, &closeTableClosed)
		}
	}
}

// closeIfUnreachable closes a connection that was dropped because the link to its node failed. It may still be running.
func closeIfUnreachable(ctx actor.Context, terminated *actor.Terminated) {
	if terminated.GetWhy() == actor.TerminatedReason_AddressTerminated {
		ctx.Send(terminated.GetWho(), &closeUnreachable)
	}
}

func (s *supervisor) buildStatus(entry *tableEntry) Status {
	return Status{Table: entry.Table, Connections: [2]*actor.PID{s.connectionByBotID[entry.Seats[0].BotID], s.connectionByBotID[entry.Seats[1].BotID]}}
}

func (s *supervisor) buildTableList() *tableList {
	tables := make([]Status, 0, len(s.tables))
	for _, entry := range s.tables {
		tables = append(tables, s.buildStatus(entry))
	}
	slices.SortFunc(tables, func(a, b Status) int { return cmp.Or(cmp.Compare(a.CreatedAt, b.CreatedAt), cmp.Compare(a.ID, b.ID)) })
	return &tableList{Tables: tables}
}

func (s *supervisor) sendStatus(ctx actor.Context, tableID string) {
	if entry := s.tables[tableID]; entry != nil {
		ctx.Send(entry.pid, new(s.buildStatus(entry)))
	}
}

// applyTableChange ignores changed unless its version is newer, so it is idempotent.
func (s *supervisor) applyTableChange(ctx actor.Context, changed *labdb.Table) {
	entry := s.tables[changed.ID]
	if entry == nil && !slices.Contains(s.closedTableIDs, changed.ID) {
		entry = &tableEntry{pid: s.service.tableKind.Spawn(ctx, newTableActor(s.service, changed.ID, ""))}
		s.tables[changed.ID] = entry
	} else if entry == nil || changed.Version <= entry.Version {
		return
	}
	previousSeats := entry.Seats
	entry.Table = *changed
	for seat, occupant := range previousSeats {
		if occupant.BotID != changed.Seats[seat].BotID && s.seatByBotID[occupant.BotID] == (seatAssigned{changed.ID, seat}) {
			delete(s.seatByBotID, occupant.BotID)
			s.sendSeatAssignment(ctx, occupant.BotID)
		}
	}
	for seat, occupant := range changed.Seats {
		if occupant.IsExternal() && occupant.BotID != previousSeats[seat].BotID {
			s.seatByBotID[occupant.BotID] = seatAssigned{changed.ID, seat}
			s.sendSeatAssignment(ctx, occupant.BotID)
		}
	}
	s.sendStatus(ctx, changed.ID)
	if changed.Closed {
		delete(s.tables, changed.ID)
		s.closedTableIDs = appendBounded(s.closedTableIDs, changed.ID, maxClosedTableIDs)
		ctx.Poison(entry.pid)
	}
}

func (s *supervisor) sendSeatAssignment(ctx actor.Context, botID string) {
	if connection := s.connectionByBotID[botID]; connection != nil {
		ctx.Send(connection, new(s.seatByBotID[botID]))
	}
}

func (s *supervisor) handleTermination(ctx actor.Context, terminated *actor.PID) {
	botID, isBot := s.botIDByConnection[getKey(terminated)]
	if !isBot {
		s.respawnTable(ctx, terminated)
		return
	}
	delete(s.botIDByConnection, getKey(terminated))
	if isSamePID(s.connectionByBotID[botID], terminated) {
		delete(s.connectionByBotID, botID)
		s.sendStatus(ctx, s.seatByBotID[botID].TableID)
	}
}

// respawnTable replaces a table's actor that was stopped after exceeding its restart limit.
func (s *supervisor) respawnTable(ctx actor.Context, terminated *actor.PID) {
	for id, entry := range s.tables {
		if !isSamePID(entry.pid, terminated) {
			continue
		}
		startedMatchID := ""
		if entry.IsPlaying() {
			startedMatchID = entry.Match.ID
		}
		entry.pid = s.service.tableKind.Spawn(ctx, newTableActor(s.service, id, startedMatchID))
		s.sendStatus(ctx, id)
	}
}
