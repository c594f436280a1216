// These tests replace the global random source under a running server, which the race detector reports.

//go:build !race

package labtest

import (
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/cryptotest"
	"time"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
)

var updateGolden = flag.Bool("update", false, "rewrite the golden file")

// randomIDs matches the ids of bots, matches and requests. Cards come from a seeded source.
var randomIDs = regexp.MustCompile(`\b(bot|lm)_[a-z2-7]{16}|"requestId":"\w{13}"`)

// transcript records a session, with its random ids numbered in order of appearance.
type transcript struct {
	strings.Builder
	idNumbers map[string]int
}

func (tr *transcript) normalizeValue(text string) string {
	return randomIDs.ReplaceAllStringFunc(text, func(id string) string {
		if tr.idNumbers[id] == 0 {
			tr.idNumbers[id] = len(tr.idNumbers) + 1
		}
		return fmt.Sprintf("<%d>", tr.idNumbers[id])
	})
}

// recordMessages prints the first two messages of each type and reason in full, and a checksum of all messages in order.
func (tr *transcript) recordMessages(t *testing.T, recipient string, messages []message) {
	var checksum uint32
	countByKind := map[string]int{}
	for _, m := range messages {
		encoded, err := json.Marshal(m)
		require.NoError(t, err)
		text, kind := tr.normalizeValue(string(encoded)), m.GetKind()+m.GetString("reason")
		checksum = crc32.Update(checksum, crc32.IEEETable, []byte(text))
		if countByKind[kind]++; countByKind[kind] <= 2 {
			fmt.Fprintln(tr, recipient, text)
		}
	}
	fmt.Fprintf(tr, "%s: %d messages, checksum %x\n", recipient, len(messages), checksum)
}

func (tr *transcript) recordStoredHands(t *testing.T, s *apptest.Server) {
	db := sqldbtest.OpenAt(t, sqldb.Location{DataDir: s.Config.DataDir, DatabaseURL: s.Config.DatabaseURL}, sqldb.Main)
	rows, err := db.Reader.QueryContext(t.Context(), `SELECT number, record FROM lab_hands ORDER BY match_serial, number`)
	require.NoError(t, err)
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		var number int
		var record []byte
		require.NoError(t, rows.Scan(&number, &record))
		fmt.Fprintf(tr, "stored %d %x\n", number, record)
	}
	require.NoError(t, rows.Err())
}

// The golden file pins lab-v1, the spectators' snapshots, the results and the stored hands for a seeded match.
func TestWireTrafficAndStoredBytesMatchTheGoldenFile(t *testing.T) {
	s := apptest.Start(t)
	ann, bob := newOwner(s, "ann").createBot("Ann's"), newOwner(s, "bob").createBot("Bob's").takeSeat("03", 1)
	ann.connectAndSendHello()
	bob.connectAndSendHello()
	ann.submitAction(message{"requestId": "unseated"}, call)
	ann.takeSeat("03", 0).Await("seat.assigned")
	cryptotest.SetGlobalRandom(t, 1)
	matchID := ann.owner.startMatch("03", message{"hands": 40})

	request := ann.Await("action.request")
	firstSpectator, _ := s.Dial("/ws/lab/tables/03")
	firstSnapshot := firstSpectator.AwaitNext()
	firstSpectator.Disconnect()
	ann.submitAction(request, check)
	ann.submitAction(request, buildRaise(1))
	bob.submitAction(request, call)
	ann.SendText("not JSON")
	ann.Await("error")
	cryptotest.SetGlobalRandom(t, 2)
	s.AdvanceClock(10 * time.Second)
	ann.Await("hand.result")
	ann.submitAction(request, call)
	var opponent sync.WaitGroup
	opponent.Go(func() { bob.playUntilFinished(newRandomStrategy(1)) })
	ann.playUntilFinished(newRandomStrategy(2))
	opponent.Wait()

	lastSpectator, _ := s.Dial("/ws/lab/tables/03")
	lastSnapshot := lastSpectator.AwaitNext()
	ann.owner.requireStatus(http.StatusNoContent, "DELETE", buildSeatPath("03", 0), nil)
	ann.Await("seat.released")
	ann.owner.requireStatus(http.StatusOK, "POST", "/bots/"+ann.id+"/token", nil)
	ann.AwaitClose()

	tr := &transcript{idNumbers: map[string]int{}}
	tr.recordMessages(t, "ann", ann.GetMessages())
	tr.recordMessages(t, "bob", bob.GetMessages())
	tr.recordMessages(t, "spectator", []message{firstSnapshot, lastSnapshot})
	for _, path := range []string{"", "/hands", "/phh"} {
		text := tr.normalizeValue(ann.owner.Call("GET", "/api/lab/matches/"+matchID+path, nil).Text)
		text = regexp.MustCompile(`"solver":[\d.]+(,"leakRank":\d)?`).ReplaceAllString(text, "") // These depend on the trained strategy.
		fmt.Fprintf(tr, "GET match%s: %d bytes, checksum %x\n", path, len(text), crc32.ChecksumIEEE([]byte(text)))
	}
	tr.recordStoredHands(t, s)

	const path = "testdata/lab.golden"
	if *updateGolden {
		require.NoError(t, os.WriteFile(path, []byte(tr.String()), 0o600))
	}
	expected, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, string(expected), tr.String(), "after an intended change, run this test with -update")
}
