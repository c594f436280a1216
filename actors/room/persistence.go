package room

import (
	"errors"
	"fmt"
	"slices"

	"github.com/segmentio/encoding/json"

	"felt/protocol/rooms"
	"felt/protocol/roomstate"
	"felt/protocol/table"
	"felt/storage/roomlog"
)

// unreadableEntryVersions is more events than one input can cause. An entry that
// cannot be decoded advances the version by this much, so that no version is issued twice.
const unreadableEntryVersions = 32

// encodeRow sets the room's row in the batch's write.
func (b *batch) encodeRow(state *roomstate.State) {
	const rowFlags = json.EscapeHTML | json.SortMapKeys
	attachedAt := map[string]int64{}
	for _, userID := range state.ListMemberIDs() {
		attachedAt[userID] = state.Seats[state.FindSeat(userID)].AttachedAt
	}
	b.buffer = appendJSON(slices.Grow(b.buffer, initialBufferBytes), state, rowFlags)
	b.write.Code, b.write.State = state.Code, b.takeEncodedBytes()
	b.buffer = appendJSON(b.buffer, attachedAt, rowFlags)
	b.write.Members = string(b.takeEncodedBytes())
}

// appendLogEntry adds the last entry of log to the batch's write, under handNumber.
func (b *batch) appendLogEntry(log table.Log, handNumber int) {
	step := len(log) - 1
	b.buffer = appendJSON(b.buffer, log[step], 0)
	b.write.Entries = append(b.write.Entries, roomlog.Entry{Hand: handNumber, Step: step, Data: b.takeEncodedBytes()})
}

// appendJSON panics on an error, because every value that is stored can be encoded.
func appendJSON(buffer []byte, value any, flags json.AppendFlags) []byte {
	buffer, err := json.Append(buffer, value, flags)
	if err != nil {
		panic(err)
	}
	return buffer
}

// addFinishedHand adds the record of hand to the batch's write, so that it is committed with the hand's last input.
func (b *batch) addFinishedHand(roomCode string, m *table.Match, hand table.Log) {
	s := b.outbox.service
	roomID, matchID, handID, startedAt := m.RoomID, m.MatchID, m.Hand.ID, s.System.Clock.Now()
	b.write.Hand = s.Journal.Prepare(roomCode, hand)
	b.onCommit = func() {
		s.System.Log.Info().Str("event", "handEnded").Str("roomId", roomID).Str("matchId", matchID).Str("handId", handID).
			Float64("latencyMs", s.System.Clock.Since(startedAt).Seconds()*1000).Send()
	}
}

// Recover returns the actor of a stored room, and has the journal repair the files that a crash may have left incomplete.
func (s *Service) Recover(stored *roomlog.Room) (*Actor, error) {
	state := roomstate.State{Settings: rooms.NewSettings()}
	if err := json.Unmarshal(stored.State, &state); err != nil {
		return nil, fmt.Errorf("decode the room's state: %T", err)
	}
	state.DetachAllConnections(s.System.GetUnixMilli())
	// Only a log that was written before hands had records can hold a hand that the journal lacks.
	storeIfMissing := func(hand table.Log) {
		if hand.GetHandNumber() > stored.JournaledHand {
			s.Log.AppendWrite(roomlog.Write{RoomID: stored.ID, FencingToken: stored.FencingToken, Hand: s.Journal.Prepare(state.Code, hand)})
		}
	}
	var latestLog table.Log
	for _, entries := range stored.Hands {
		log := decodeLog(entries)
		if log[0].Checkpoint == nil {
			return nil, errors.New("decode the match's checkpoint: it is missing or invalid")
		}
		if len(latestLog) > 0 && log[0].Kind != table.Deal && isUnfinishedHand(latestLog) {
			storeIfMissing(latestLog)
		}
		if hand := log.GetFinishedHand(); hand != nil {
			storeIfMissing(hand)
		}
		latestLog = log
	}
	if state.Started && state.Phase != rooms.RoomArchived {
		s.Journal.RepairFiles(stored.ID)
	}
	return s.newActor(state, stored.FencingToken, latestLog), nil
}

// isUnfinishedHand reports whether log has a deal and no end. The journal stores such a log as a void hand.
func isUnfinishedHand(log table.Log) bool {
	return log[0].Kind == table.Deal && log.GetFinishedHand() == nil
}

// decodeLog replaces an entry that cannot be decoded with one that fails the replay,
// which voids the hand. It discards the decoder's error, which can quote the deck seed.
func decodeLog(entries [][]byte) table.Log {
	log := make(table.Log, len(entries))
	for step, stored := range entries {
		if log[step] = new(table.Entry); json.Unmarshal(stored, log[step]) != nil {
			// It keeps the previous entry's time, because the void hand's retention counts from its last entry.
			previous := log[max(0, step-1)]
			log[step] = &table.Entry{Input: table.Input{At: previous.At}, Version: previous.Version + unreadableEntryVersions}
		}
	}
	return log
}
