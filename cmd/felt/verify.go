package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/segmentio/encoding/json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"felt/protocol/fairdeal"
	"felt/protocol/holdem"
)

// maxProofBytes is about 50 times the size of an indented proof with 52 openings and a record.
const maxProofBytes = 1 << 20

var errProofMismatch = errors.New("the deal is not verified")

type verifyCommand struct {
	Path string `arg:"" name:"file" help:"A proof downloaded from the table, or the response of GET /api/poker/hand/{handId}/proof. - reads standard input."`
	JSON bool   `name:"json" help:"Print the result as JSON."`
}

// proofFile is the endpoint's response, to which the page's download adds Record.
type proofFile struct {
	fairdeal.Proof
	Record *fairdeal.PlayerRecord `json:"record"`
}

type verifyResult struct {
	OK        bool `json:"ok"`
	HasRecord bool `json:"hasRecord"`
	*fairdeal.Mismatch
	WithheldSeatIDs []int `json:"withheldSeatIds"`
}

func (c *verifyCommand) Run() error { return c.verifyProof(os.Stdin, os.Stdout) }

func (c *verifyCommand) verifyProof(in io.Reader, out io.Writer) error {
	name := "standard input"
	if c.Path != "-" {
		file, err := os.Open(c.Path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		name, in = c.Path, file
	}
	proof, err := readProofFile(in)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	cards, mismatch := proof.Verify(proof.Record)
	result := verifyResult{OK: mismatch == nil, HasRecord: proof.Record != nil, Mismatch: mismatch, WithheldSeatIDs: proof.ListWithheldSeats()}
	if c.JSON {
		err = json.NewEncoder(out).Encode(result)
	} else {
		_, err = io.WriteString(out, formatVerifyResult(proof, &cards, result))
	}
	if err == nil && !result.OK {
		return errProofMismatch
	}
	return err
}

func readProofFile(in io.Reader) (*proofFile, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), maxProofBytes+1))
	if err != nil {
		return nil, err
	} else if len(text) > maxProofBytes {
		return nil, fmt.Errorf("larger than %d bytes, so not the proof of one hand", maxProofBytes)
	}
	var proof proofFile
	if err := json.Unmarshal(text, &proof); err != nil {
		return nil, fmt.Errorf("not a proof in JSON: %q", err.Error()) // the decoder's error includes raw input
	} else if proof.CardHashes == nil && proof.DeckCommitment == "" {
		return nil, fmt.Errorf("not a proof: deckCommitment and cardHashes are missing. It starts with %.200q", text)
	}
	return &proof, nil
}

func formatVerifyResult(proof *proofFile, cards *fairdeal.OpenedCards, result verifyResult) string {
	var text strings.Builder
	switch {
	case !result.OK:
		fmt.Fprintf(&text, "%s: %s\n", result.Field, result.Problem)
	case result.HasRecord:
		fmt.Fprintf(&text, "verified: the deal used the secret of seatId %d, and the %d recorded cards match it\n", proof.Record.SeatID, len(proof.Record.Cards))
	default:
		text.WriteString("consistent: every hash matches. The file has no player's record, so compare these values with your own:\n")
		fmt.Fprintf(&text, "deckCommitment: %s\n", proof.DeckCommitment)
		for _, secret := range proof.Secrets {
			fmt.Fprintf(&text, "secret of seatId %d: %s\n", secret.SeatID, secret.Secret)
		}
		if len(proof.Secrets) == 0 {
			text.WriteString("no player's secret was used, so the server alone determined this deal\n")
		}
	}
	writeCards := func(label string, cards []string) {
		if result.OK && cmp.Or(cards...) != "" {
			fmt.Fprintf(&text, "%s: %s\n", label, fairdeal.FormatCards(cards))
		}
	}
	for seatID := range holdem.MaxSeats {
		writeCards(fmt.Sprint("seatId ", seatID), cards.GetHoleCards(seatID))
	}
	writeCards("board", cards.GetBoard())
	writeCards("second board", cards.GetSecondBoard())
	for _, seatID := range result.WithheldSeatIDs {
		fmt.Fprintf(&text, "withheld: seatId %d committed, but its secret is not in the deal\n", seatID)
	}
	return text.String()
}
