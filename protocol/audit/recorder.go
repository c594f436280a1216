package audit

import (
	"encoding/hex"
	"errors"
	"fmt"
	"runtime"
	"strconv"

	"github.com/segmentio/encoding/json"

	"felt/protocol/holdem"
	"felt/protocol/rooms"
	"felt/protocol/table"
)

var errUnfinished = errors.New("the inputs do not play one hand from its deal to its end")

// Recorder renders hands. It reuses its memory, so its results are valid only
// until its next call. The zero value is ready to use.
type Recorder struct {
	files      Files
	manifest   manifest
	settlement HandSettlement

	input    *table.Input // the input that is being applied
	step     Step
	seq      int
	hasEnded bool
	seat     int   // the target of step.SeatID
	amount   int64 // the target of step.Amount

	// Each summary is encoded once, and then copied into two events and a checkpoint.
	before, after []byte
	pots          []holdem.Pot
	previousPots  []holdem.Pot
	potsJSON      []byte
}

// Record replays a [table.Log.GetFinishedHand] and returns its files.
func (r *Recorder) Record(roomCode string, hand table.Log) (files Files, err error) {
	defer recoverAsError(&err)
	if len(hand) == 0 || hand[0].Kind != table.Deal {
		return Files{}, errUnfinished
	}
	r.resetBuffers(roomCode, hand[0].Checkpoint)
	if _, err := table.Replay(hand, r, func(_ *table.Match, entry *table.Entry) { r.appendInput(&entry.Input) }); err != nil {
		return Files{}, err
	}
	if !r.hasEnded {
		return Files{}, errUnfinished
	}
	return r.finishFiles(), nil
}

// Render is Record for a source that may be invalid: it renders whatever the inputs produce, even an unfinished hand.
func (r *Recorder) Render(source Source) (files Files, err error) {
	defer recoverAsError(&err)
	r.resetBuffers(source.RoomCode, source.Table)
	match := table.New(*source.Table)
	for i := 0; i < len(source.Inputs) && !r.hasEnded; i++ {
		r.appendInput(&source.Inputs[i])
		match.Apply(&source.Inputs[i], r)
	}
	return r.finishFiles(), nil
}

// GetSource returns the source of the last recorded hand. The caller may overwrite its Inputs, which the next call reuses.
func (r *Recorder) GetSource() Source {
	return Source{RoomCode: r.manifest.RoomCode, Table: r.manifest.Table, Inputs: r.manifest.Inputs}
}

// ListUserIDs returns the participants of the last recorded hand. The caller may retain the slice.
func (r *Recorder) ListUserIDs() []string {
	ids := make([]string, len(r.manifest.Participants))
	for i := range ids {
		ids[i] = r.manifest.Participants[i].UserID
	}
	return ids
}

// recoverAsError converts a panic in one hand's replay to an error. A panic's value
// might contain cards, so only a runtime.Error is quoted.
func recoverAsError(err *error) {
	switch cause := recover().(type) {
	case nil:
	case runtime.Error:
		*err = fmt.Errorf("the replay panicked: %w", cause)
	default:
		*err = fmt.Errorf("the replay panicked with a %T", cause)
	}
}

func (r *Recorder) resetBuffers(roomCode string, start *table.Checkpoint) {
	for file := range r.files {
		r.files[file] = r.files[file][:0]
	}
	r.manifest = manifest{
		Format: Format, Table: start, Inputs: r.manifest.Inputs[:0],
		Header: Header{RoomCode: roomCode, Participants: r.manifest.Participants[:0]},
	}
	r.settlement = HandSettlement{Reveals: []ShownHand{}}
	r.seq, r.hasEnded, r.pots = 0, false, r.pots[:0]
}

func (r *Recorder) appendInput(input *table.Input) {
	r.input = input
	r.manifest.Inputs = append(r.manifest.Inputs, *input)
	r.manifest.EndedAt = input.At
}

func (r *Recorder) finishFiles() Files {
	files := &r.files
	files[ManifestFile] = append(appendJSON(files[ManifestFile], &r.manifest), '\n')
	r.settlement.Hashes = FileHashes{
		Manifest: ComputeHash(files[ManifestFile]), Events: ComputeHash(files[EventsFile]), Checkpoints: ComputeHash(files[CheckpointsFile]),
	}
	files[SettlementFile] = append(appendJSON(files[SettlementFile], &r.settlement), '\n')
	return *files
}

// Observe implements [table.Observer] for the recorder's own replay.
func (r *Recorder) Observe(m *table.Match, event table.Event) {
	if r.hasEnded {
		return // matchEnded is not part of the hand
	}
	game := &m.Hand.Game
	r.startStep(m, event.Type)
	switch event.Type {
	case table.EventActionRejected:
		r.recordAction(r.input.UserID, m.FindSeatInHand(r.input.UserID), r.input.Action, r.input.Amount)
		r.step.ClientActionID, r.step.Code = r.input.ClientActionID, rooms.ConvertMatchError(event.Err).Code
		r.writeEvent(r.after)
		return
	case table.EventHandStarted:
		r.recordDeal(m)
	case table.EventActionApplied, table.EventAutoAction:
		move := event.Move
		r.recordAction(m.GetPlayerAt(move.Seat).UserID, move.Seat, move.Kind, move.To)
		r.step.AllIn, r.step.Reason, r.step.ClientActionID = move.AllIn, event.Auto, r.input.ClientActionID
		if event.Auto != "" {
			r.step.ClientActionID = "auto_" + strconv.FormatInt(m.TurnID, 10)
		}
	case table.EventShowdown:
		r.recordShowdown(&m.Hand)
	case table.EventSettlement:
		r.recordSettlement(m)
	case table.EventHandEnded:
		r.hasEnded = true
	}

	r.before, r.after = r.after, appendSummary(r.before[:0], game)
	r.previousPots, r.pots = r.pots, game.AppendPots(r.previousPots[:0])
	r.potsJSON = appendPots(r.potsJSON[:0], r.pots)
	r.writeEvent(r.before)
	r.writeCheckpoint()
	r.writeSidePotChanges(m)
}

func (r *Recorder) startStep(m *table.Match, eventType rooms.EventType) {
	r.seq++
	r.step = Step{
		Seq: r.seq, HandID: m.Hand.ID, MatchVersion: m.Version, TurnID: m.TurnID,
		EventType: eventType, ServerTime: r.input.At, DeckSeedHash: m.Hand.SeedHash,
	}
}

func (r *Recorder) recordDeal(m *table.Match) {
	game, header := &m.Hand.Game, &r.manifest.Header
	header.RoomID, header.MatchID, header.HandID, header.HandNumber = m.RoomID, m.MatchID, m.Hand.ID, m.HandNumber
	header.StartedAt, header.DeckSeedHash = r.input.At, m.Hand.SeedHash
	header.SmallBlindSeatID, header.Posts = rooms.GetForcedBets(m)
	header.ButtonSeatID, header.BigBlindSeatID, header.DeadSmallBlind = m.Button, game.GetBigBlindSeat(), header.SmallBlindSeatID == nil
	header.SmallBlind, header.BigBlind = m.Hand.SmallBlind, m.Hand.BigBlind
	header.HouseBets = rooms.BuildHouseBets(m)
	if m.Hand.DeckCommitment != "" {
		r.manifest.SeedCommit = new(m.Hand.DeckCommitment)
	}
	for seat := range game.GetDealtIn().All() {
		p, hole := m.GetPlayerAt(seat), game.GetHoleCards(seat)
		header.Participants = append(header.Participants, Participant{
			SeatID: seat, UserID: p.UserID, DisplayName: p.Name, IsBot: p.Bot, Stack: m.GetStackAtDeal(seat), HoleCards: holdem.AppendNames([]string{}, hole[:]),
		})
	}
	r.step.DeckSeed, r.step.Participants = hex.EncodeToString(r.input.Seed[:]), header.Participants
	r.after = appendSummaryBeforeBlinds(r.after[:0], header.Participants)
}

func (r *Recorder) recordAction(userID string, seat int, kind holdem.Kind, amount int64) {
	r.seat, r.amount = seat, amount
	r.step.ActorUserID, r.step.Action, r.step.Amount = userID, rooms.ActionName(kind.String()), &r.amount
	if seat != holdem.NoSeat {
		r.step.SeatID = &r.seat
	}
}

func (r *Recorder) recordShowdown(hand *table.Hand) {
	for seat := range hand.GetShowOrder() {
		hole, _ := hand.Game.GetShownCards(seat)
		r.settlement.Reveals = append(r.settlement.Reveals, ShownHand{SeatID: seat, Cards: holdem.AppendNames(nil, hole[:])})
	}
	r.step.Reveals = r.settlement.Reveals
}

func (r *Recorder) recordSettlement(m *table.Match) {
	payout, s := rooms.BuildSettlement(m), &r.settlement
	s.HandID, s.Seq, s.MatchVersion, s.DeckSeedHash = m.Hand.ID, r.seq, m.Version, m.Hand.SeedHash
	s.Community = holdem.AppendNames([]string{}, m.Hand.Game.GetBoard())
	s.PotsDistributed, s.FinalStacks, s.Returned = payout.PotsDistributed, payout.FinalStacks, payout.Returned
	r.step.PotsDistributed, r.step.FinalStacks, r.step.Returned = payout.PotsDistributed, payout.FinalStacks, payout.Returned
	s.Boards, r.step.Boards, s.Commitment = payout.Boards, payout.Boards, r.manifest.Commitment
}

func (r *Recorder) writeSidePotChanges(m *table.Match) {
	for index := 1; index < len(r.pots); index++ {
		switch {
		case index >= len(r.previousPots):
			r.startStep(m, SidePotCreated)
		case r.pots[index] != r.previousPots[index]:
			r.startStep(m, SidePotUpdated)
		default:
			continue
		}
		r.step.PotIndex = index
		r.writeEvent(r.after)
	}
}

// writeEvent writes the line that decodes as a [HandEvent].
func (r *Recorder) writeEvent(before []byte) {
	line := appendJSON(r.files[EventsFile], &r.step)
	line = append(append(line[:len(line)-1], `,"before":{`...), before...)
	line = append(append(line, `},"after":{`...), r.after...)
	line = append(append(line, `},"sidePots":`...), r.potsJSON...)
	r.files[EventsFile] = append(line, "}\n"...)
}

func (r *Recorder) writeCheckpoint() {
	line := appendNumber(r.files[CheckpointsFile], `{"matchVersion":`, r.step.MatchVersion)
	line = appendNumber(line, `,"seq":`, int64(r.seq))
	line = appendNumber(line, `,"turnId":`, r.step.TurnID)
	line = append(append(line, ','), r.after...)
	line = append(append(line, `,"sidePots":`...), r.potsJSON...)
	r.files[CheckpointsFile] = append(line, "}\n"...)
}

// appendJSON panics on an error, because this package's types can always be encoded.
func appendJSON(text []byte, value any) []byte {
	text, err := json.Append(text, value, 0)
	if err != nil {
		panic(err)
	}
	return text
}
