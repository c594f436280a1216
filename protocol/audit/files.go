// Package audit defines the audit files of one hand: four files that record its
// events, and contain the inputs needed to replay and verify it.
//
// A [Recorder] renders the files from a hand's log. [Verify] reads the inputs
// from the files, renders them again and compares. [Reader] filters a hand
// to the cards that one user may see.
//
// The files are a stored format, and every stored hand must keep rendering byte for
// byte: a new field is omitted when empty, and any other change needs a new [Format].
package audit

import (
	"crypto/sha256"
	"encoding/hex"

	"felt/protocol/rooms"
	"felt/protocol/table"
)

// Format is the version of the files.
const Format = 1

// File is one of a hand's files.
type File int

// The files.
const (
	ManifestFile File = iota
	EventsFile
	CheckpointsFile
	SettlementFile
	fileCount
)

// AllFiles lists the files.
var AllFiles = []File{ManifestFile, EventsFile, CheckpointsFile, SettlementFile}

// GetName returns the file's name in the hand's directory.
func (f File) GetName() string {
	return [...]string{"manifest.json", "events.ndjson", "checkpoints.ndjson", "settlement.json"}[f]
}

// Files holds the content of each [File], or nil for one that is missing.
type Files [fileCount][]byte

// ComputeHash returns "sha256:<hex>" of data.
func ComputeHash(data []byte) string { return formatHash(sha256.Sum256(data)) }

func formatHash(sum [sha256.Size]byte) string {
	var text [len("sha256:") + 2*sha256.Size]byte
	return string(hex.AppendEncode(append(text[:0], "sha256:"...), sum[:]))
}

// Header identifies a hand and its participants.
type Header struct {
	RoomID     string `json:"roomId"`
	RoomCode   string `json:"roomCode"`
	MatchID    string `json:"matchId"`
	HandID     string `json:"handId"`
	HandNumber int    `json:"handNumber"`
	// StartedAt and EndedAt are Unix milliseconds.
	StartedAt        int64         `json:"startedAt"`
	EndedAt          int64         `json:"endedAt"`
	ButtonSeatID     int           `json:"buttonSeatId"`
	SmallBlindSeatID *int          `json:"smallBlindSeatId"` // null if the small blind is dead
	BigBlindSeatID   int           `json:"bigBlindSeatId"`
	SmallBlind       int64         `json:"smallBlind"`
	BigBlind         int64         `json:"bigBlind"`
	DeckSeedHash     string        `json:"deckSeedHash"`
	Participants     []Participant `json:"participants"`
	DeadSmallBlind   bool          `json:"deadSmallBlind,omitempty"`
	// Posts are live chips beyond the regular blinds.
	Posts []rooms.SeatAmount `json:"posts,omitempty"`
	rooms.HouseBets
}

// Participant is a player who was dealt in.
type Participant struct {
	SeatID      int    `json:"seatId"`
	UserID      string `json:"userId"`
	DisplayName string `json:"displayName"`
	IsBot       bool   `json:"isBot"`
	// Stack is the player's stack before the blinds.
	Stack int64 `json:"stack"`
	// The files have only HoleCards. A response has HoleCardsHash, and omits the HoleCards that the reader may not see.
	HoleCards     []string `json:"holeCards,omitempty"`
	HoleCardsHash string   `json:"holeCardsHash,omitempty"`
}

// Commitment identifies the deck of a verifiable deal.
type Commitment struct {
	// SeedCommit is the hand's deckCommitment, or null if the deal was not verifiable.
	SeedCommit *string `json:"seedCommit"`
	// SeedReveal is always null, because the seed would disclose folded cards.
	SeedReveal *string `json:"seedReveal"`
}

type manifest struct {
	Format int `json:"format"`
	Header
	Commitment
	// Table and Inputs are those of the [Source].
	Table  *table.Checkpoint `json:"table"`
	Inputs []table.Input     `json:"inputs"`
}

// Source determines every value in the four files.
type Source struct {
	RoomCode string `json:"roomCode"`
	// Table is the match before the deal, and Inputs are those from the deal to the end of the hand.
	Table  *table.Checkpoint `json:"table"`
	Inputs []table.Input     `json:"inputs"`
}

// These events appear only in the files, and do not increment the match version.
const (
	ActionRejected                 = table.EventActionRejected
	SidePotCreated rooms.EventType = "sidePotCreated"
	SidePotUpdated rooms.EventType = "sidePotUpdated"
)

// HandEvent is a line of events.ndjson.
type HandEvent struct {
	Step
	Before HandSummary `json:"before"`
	After  HandSummary `json:"after"`
	// SidePots are the pots after the event, the main pot first.
	SidePots []rooms.SidePot `json:"sidePots"`
}

// Step is the part of an event that does not describe the table state.
type Step struct {
	// Seq counts the hand's events from 1.
	Seq          int             `json:"seq"`
	HandID       string          `json:"handId"`
	MatchVersion int64           `json:"matchVersion"`
	TurnID       int64           `json:"turnId"`
	EventType    rooms.EventType `json:"eventType"`
	ServerTime   int64           `json:"serverTime"`
	DeckSeedHash string          `json:"deckSeedHash"`

	// Set for an action. Action and Amount are the applied values, or the requested ones if it was rejected.
	ActorUserID    string           `json:"actorUserId,omitempty"`
	SeatID         *int             `json:"seatId,omitempty"`
	Action         rooms.ActionName `json:"action,omitempty"`
	Amount         *int64           `json:"amount,omitempty"`
	AllIn          bool             `json:"allIn,omitempty"`
	ClientActionID string           `json:"clientActionId,omitempty"`
	Reason         rooms.AutoReason `json:"reason,omitempty"`
	Code           rooms.Code       `json:"code,omitempty"`

	// Set for handStarted. Only admins receive DeckSeed.
	DeckSeed     string        `json:"deckSeed,omitempty"`
	Participants []Participant `json:"participants,omitempty"`
	// PotIndex is the index in SidePots of a pot that was created or updated.
	PotIndex int `json:"potIndex,omitempty"`
	// Set for showdown.
	Reveals []ShownHand `json:"reveals,omitempty"`
	// Set for settlement.
	PotsDistributed []rooms.PotAward  `json:"potsDistributed,omitempty"`
	FinalStacks     []rooms.SeatStack `json:"finalStacks,omitempty"`
	Returned        *rooms.SeatAmount `json:"returned,omitempty"`
	Boards          [][]string        `json:"boards,omitempty"`
}

// ShownHand is one seat's cards at a showdown. The files omit the fields
// after Cards, so that a later release may change their text.
type ShownHand struct {
	SeatID   int      `json:"seatId"`
	Cards    []string `json:"cards"`
	HandName string   `json:"handName,omitempty"`
	BestFive []string `json:"bestFive,omitempty"`
	// SecondHandName and SecondBestFive are those on the second board.
	SecondHandName string   `json:"secondHandName,omitempty"`
	SecondBestFive []string `json:"secondBestFive,omitempty"`
}

// HandSummary is the public state of a hand.
type HandSummary struct {
	Street     string             `json:"street" enum:"preflop,flop,turn,river"`
	Pot        int64              `json:"pot"`
	CurrentBet int64              `json:"currentBet"`
	Community  []string           `json:"community"`
	Seats      []rooms.PublicSeat `json:"seats"`
}

// HandSettlement is settlement.json.
type HandSettlement struct {
	HandID string `json:"handId"`
	// Seq and MatchVersion are those of the settlement event.
	Seq             int               `json:"seq"`
	MatchVersion    int64             `json:"matchVersion"`
	Community       []string          `json:"community"`
	Reveals         []ShownHand       `json:"reveals"`
	PotsDistributed []rooms.PotAward  `json:"potsDistributed"`
	FinalStacks     []rooms.SeatStack `json:"finalStacks"`
	Returned        *rooms.SeatAmount `json:"returned,omitempty"`
	// Boards holds the five cards of each board if the hand was run twice. Community is the first.
	Boards       [][]string `json:"boards,omitempty"`
	DeckSeedHash string     `json:"deckSeedHash"`
	Commitment
	Hashes FileHashes `json:"hashes"`
}

// FileHashes are those of the other three files, so the [ComputeHash] of
// settlement.json, a hand's content hash, covers all four.
type FileHashes struct {
	Manifest    string `json:"manifest"`
	Events      string `json:"events"`
	Checkpoints string `json:"checkpoints"`
}
