package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
)

var ownSecret, otherSecret = fairdeal.SeatSecret{SeatID: 3, Secret: strings.Repeat("22", 32)}, fairdeal.SeatSecret{Secret: strings.Repeat("11", 32)}

// newVectorDeck returns the deck of the test vector in docs/fair-deal.md.
func newVectorDeck() *fairdeal.Deck {
	var deck fairdeal.Deck
	for index := range deck.Cards {
		deck.Cards[index] = holdem.Card(index)
	}
	return &deck
}

// buildDownload returns the download of seat 3 from a server that deals deck with secrets. Seat 0 has folded.
func buildDownload(deck *fairdeal.Deck, secrets ...fairdeal.SeatSecret) *proofFile {
	commitments := []fairdeal.SeatCommitment{{Commitment: fairdeal.HashSecret(otherSecret.Secret)}, {SeatID: 3, Commitment: fairdeal.HashSecret(ownSecret.Secret)}}
	var visible fairdeal.PositionSet
	visible.AddRange(6, 8)
	visible.AddRange(fairdeal.BoardPosition, fairdeal.SecondBoardPosition)
	visible.AddRange(fairdeal.SecondBoardPosition+4, fairdeal.SecondBoardPosition+5)
	proof := deck.BuildProof("h_test_7", commitments, secrets, &visible)
	record := &fairdeal.PlayerRecord{SeatID: 3, Secret: ownSecret.Secret, DealtSeatIDs: []int{0, 3}, Prepared: fairdeal.PreparedRecord{
		RoomID: "r_test", HandNumber: 7, DeckCommitment: proof.DeckCommitment, SeatIDs: []int{0, 3}, Commitments: slices.Clone(commitments),
	}}
	cards := deck.Deal(new(fairdeal.ComputeOrder(proof.DeckCommitment, secrets)))
	for _, card := range cards.Holes[3] {
		record.Cards = append(record.Cards, fairdeal.ShownCard{Role: fairdeal.RoleHole, SeatID: 3, Card: card.String()})
	}
	for position, card := range cards.Board {
		record.Cards = append(record.Cards, fairdeal.ShownCard{Role: fairdeal.RoleBoard, Position: position, Card: card.String()})
	}
	record.Cards = append(record.Cards, fairdeal.ShownCard{Role: fairdeal.RoleSecondBoard, Position: 4, Card: cards.SecondBoard[4].String()})
	return &proofFile{Proof: *proof, Record: record}
}

func buildHonestDownload() *proofFile { return buildDownload(newVectorDeck(), otherSecret, ownSecret) }

func encodeDownload(t *testing.T, download *proofFile) string {
	text, err := json.MarshalIndent(download, "", "  ")
	require.NoError(t, err)
	return string(text)
}

func runVerify(command verifyCommand, input string) (string, error) {
	var out strings.Builder
	err := command.verifyProof(strings.NewReader(input), &out)
	return out.String(), err
}

func TestVerifyAcceptsAnHonestDealInEachEncoding(t *testing.T) {
	text, path := encodeDownload(t, buildHonestDownload()), filepath.Join(t.TempDir(), "proof.json")
	utf16Text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, content := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), utf16Text} {
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		out, err := runVerify(verifyCommand{Path: path}, "")
		require.NoError(t, err)
		assert.Contains(t, out, "verified: the deal used the secret of seatId 3, and the 8 recorded cards match it\nseatId 3: Jc 6d\nboard: 3s Th Kc Qc 3c\n")
	}
}

func TestVerifyDoesNotCallAProofWithoutARecordVerified(t *testing.T) {
	download := buildDownload(newVectorDeck())
	download.Record = nil
	out, err := runVerify(verifyCommand{Path: "-"}, encodeDownload(t, download))
	require.NoError(t, err)
	assert.NotContains(t, out, "verified")
	assert.Contains(t, out, "the server alone determined this deal")
}

func TestVerifyNamesASeatThatWithheldItsSecret(t *testing.T) {
	text := encodeDownload(t, buildDownload(newVectorDeck(), ownSecret))
	out, err := runVerify(verifyCommand{Path: "-"}, text)
	require.NoError(t, err)
	assert.Contains(t, out, "withheld: seatId 0 ")
	out, err = runVerify(verifyCommand{Path: "-", JSON: true}, text)
	require.NoError(t, err)
	assert.JSONEq(t, `{"ok":true,"hasRecord":true,"withheldSeatIds":[0]}`, out)
}

func TestVerifyNamesTheFirstFailingField(t *testing.T) {
	findOpening := func(f *proofFile, card string) *fairdeal.Opening {
		return &f.Openings[slices.IndexFunc(f.Openings, func(o fairdeal.Opening) bool { return o.Card == card })]
	}
	for name, c := range map[string]struct {
		expectedField string
		tamper        func(f *proofFile)
	}{
		"swapped hole card":             {"record.cards[1]", func(f *proofFile) { f.Record.Cards[1].Card = "7d" }},
		"swapped hole card and opening": {"openings[", func(f *proofFile) { f.Record.Cards[1].Card, findOpening(f, "6d").Card = "As", "As" }},
		"one hole card shown twice":     {"record.cards:", func(f *proofFile) { f.Record.Cards[1].Card = "Jc" }},
		"changed river":                 {"record.cards[6]", func(f *proofFile) { f.Record.Cards[6].Card = "As" }},
		"reordered board":               {"record.cards[5]", func(f *proofFile) { f.Record.Cards[5].Card, f.Record.Cards[6].Card = "3c", "Qc" }},
		"changed second river":          {"record.cards[7]", func(f *proofFile) { f.Record.Cards[7].Card = "3c" }},
		"changed rabbit card":           {"record.cards[6]", func(f *proofFile) { f.Record.Cards[6].Role, f.Record.Cards[6].Card = "rabbit", "As" }},
		"changed river and card hash": {"deckCommitment", func(f *proofFile) {
			opening := findOpening(f, "3c")
			opening.Card, f.CardHashes[opening.Index] = "As", string(fairdeal.AppendCardHash(nil, opening.Index, 51, fairdeal.Salt{}))
		}},
		"shown cards not opened": {"record.cards[0]", func(f *proofFile) { f.Openings = nil }},
		"dropped secret":         {"record.secret", func(f *proofFile) { *f = *buildDownload(newVectorDeck(), otherSecret) }},
		"dropped secret and commitment": {"record.prepared.commitments", func(f *proofFile) {
			*f = *buildDownload(newVectorDeck(), ownSecret)
			f.Commitments = f.Commitments[1:]
		}},
		"replaced secret": {"secrets[0]", func(f *proofFile) { f.Secrets[0].Secret = ownSecret.Secret }},
		"added secret": {"secrets[2]", func(f *proofFile) {
			f.Secrets = append(f.Secrets, fairdeal.SeatSecret{SeatID: 5, Secret: ownSecret.Secret})
		}},
		"repeated secret":   {"secrets[2]", func(f *proofFile) { f.Secrets = append(f.Secrets, ownSecret) }},
		"second commitment": {"commitments[2]", func(f *proofFile) { f.Commitments = append(f.Commitments, f.Commitments[0]) }},
		"another's secret":  {"record.secret", func(f *proofFile) { f.Record.SeatID = 0 }},
		"second deck dealt": {"record.prepared.deckCommitment", func(f *proofFile) {
			prepared := f.Record.Prepared
			*f = *buildDownload(fairdeal.NewDeck(holdem.Seed{1}), otherSecret, ownSecret)
			f.Record.Prepared = prepared
		}},
		"second deck prepared": {"record.conflictingPrepared", func(f *proofFile) { f.Record.ConflictingPrepared = &fairdeal.PreparedRecord{} }},
		"repeated card": {"openings[1]", func(f *proofFile) {
			*f = *buildDownload(&fairdeal.Deck{Cards: holdem.Deck(slices.Repeat([]holdem.Card{51}, 52))}, otherSecret, ownSecret)
		}},
		"another hand":          {"record.prepared.handNumber", func(f *proofFile) { f.HandID = "h_test_8" }},
		"added seat":            {"record.dealtSeatIds", func(f *proofFile) { f.Record.DealtSeatIDs = []int{0, 3, 4} }},
		"missing card hash":     {"cardHashes", func(f *proofFile) { f.CardHashes = f.CardHashes[1:] }},
		"index out of range":    {"openings[0]", func(f *proofFile) { f.Openings[0].Index = 52 }},
		"short salt":            {"openings[0]", func(f *proofFile) { f.Openings[0].Salt = "00" }},
		"seat out of range":     {"record.cards[0]", func(f *proofFile) { f.Record.Cards[0].SeatID = 9 }},
		"position out of range": {"record.cards[2]", func(f *proofFile) { f.Record.Cards[2].Position = 5 }},
	} {
		download := buildHonestDownload()
		c.tamper(download)
		out, err := runVerify(verifyCommand{Path: "-"}, encodeDownload(t, download))
		require.ErrorIs(t, err, errProofMismatch, name)
		assert.True(t, strings.HasPrefix(out, c.expectedField), "%s: %s", name, out)
	}
}

func TestVerifyRejectsInputThatIsNoProof(t *testing.T) {
	for input, expected := range map[string]string{
		"":                                   "not a proof in JSON",
		`{"cardHashes":7}`:                   "not a proof in JSON",
		`{"code":"hand_not_found"}`:          "hand_not_found",
		strings.Repeat(" ", maxProofBytes+1): "larger than",
	} {
		_, err := runVerify(verifyCommand{Path: "-"}, input)
		assert.ErrorContains(t, err, expected)
	}
}
