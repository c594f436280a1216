// These tests replace the global random source under a running server, which the race detector reports.

//go:build !race

package roomstest

import (
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/cryptotest"

	"github.com/stretchr/testify/require"

	"felt/cmd/felt/e2e/apptest"
)

var updateGolden = flag.Bool("update", false, "rewrite the golden files")

// randomValues matches ids, tokens and their hashes. Cards and deck hashes come from a seeded source.
var randomValues = regexp.MustCompile(`\b([rmh]|usr|bot)_[a-z2-7]{16}|rt_[0-9a-f]{64}|"tokenHash":"\w+"|"(roomCode|nextRoomCode|code|nextCode)":"[A-Z2-9]{6}"`)

// transcript records a session with its random values numbered in order of appearance.
type transcript struct {
	strings.Builder
	numbers      map[string]int
	printedKinds map[string]bool
}

func (tr *transcript) normalizeValue(text string) string {
	return randomValues.ReplaceAllStringFunc(text, func(value string) string {
		if tr.numbers[value] == 0 {
			tr.numbers[value] = len(tr.numbers) + 1
		}
		return fmt.Sprintf("<%d>", tr.numbers[value])
	})
}

// recordMessages prints the first message of each kind in full, and returns a checksum of all.
// The order between the room's and the match's messages is not specified, so room snapshots go last.
func (tr *transcript) recordMessages(t *testing.T, messages []M) (checksum uint32) {
	snapshots := filterByType(messages, "room.snapshot")
	others := slices.DeleteFunc(messages, func(m M) bool { return m.GetKind() == "room.snapshot" || m.GetString("requestId") == "barrier" })
	for _, message := range append(others, snapshots...) {
		encoded, err := json.Marshal(message)
		require.NoError(t, err)
		text := tr.normalizeValue(string(encoded))
		checksum = crc32.Update(checksum, crc32.IEEETable, []byte(text))
		if kind := message.GetKind() + message.GetString("request") + message.GetString("code"); !tr.printedKinds[kind] {
			tr.printedKinds[kind] = true
			fmt.Fprintln(tr, "   ", text)
		}
	}
	return checksum
}

var goldenRequestTypes = strings.Fields(`room.join room.join room.join room.join room.leave room.addBot room.removeBot room.kick room.readmit
	room.configure room.transfer room.playAgain seat.lock seat.confirm seat.sitOut seat.sitIn seat.sitIn game.ready game.ready game.unready
	game.start game.pause game.resume game.resume game.resume game.rebuy game.ping session.reconnect sync.request game.action room.chat`)

func buildRandomRequest(random *rand.Rand, p *apptest.Player, players []*apptest.Player, turn M) M {
	fields := M{
		"requestId": fmt.Sprint(random.IntN(8)), "roomId": players[0].RoomID, "roomCode": players[0].RoomCode,
		"matchId": "m" + players[0].RoomID[1:], "handId": turn["handId"], "turnId": turn["turnId"], "clientActionId": "a",
		"action": []string{"fold", "check", "call", "call", "call", "call", "raise"}[random.IntN(7)], "amount": 20 * random.IntN(4),
		"seatId": random.IntN(4), "ready": true, "rebuy": true, "history": true, "lastKnownVersion": 100 * random.IntN(2),
		"reconnectToken": p.Token, "userId": players[random.IntN(len(players))].ID, "settings": M{"maxSeats": 4 + random.IntN(2)},
		"waitForBigBlind": random.IntN(4) == 0,
	}
	if random.IntN(3) == 0 {
		fields["seatIndex"] = random.IntN(6)
	}
	if names := slices.Sorted(maps.Keys(fields)); random.IntN(6) == 0 {
		if name := names[random.IntN(len(names))]; name != "requestId" {
			fields[name] = []any{}
		}
	}
	return fields
}

// The golden file pins what /ws/poker sends and what the room log stores for a seeded series of requests.
func TestWireTrafficAndStoredBytesMatchTheGoldenFile(t *testing.T) {
	s := apptest.Start(t, "NEXT_HAND_DELAY_MS=0")
	tr := &transcript{numbers: map[string]int{}, printedKinds: map[string]bool{}}
	observer := s.CreateGuest("Observer").Connect()
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		players := []*apptest.Player{s.CreateGuest("Ana").Connect(), s.CreateGuest("Bo").Connect(), s.CreateGuest("Ana").Connect(), s.CreateGuest("Cy").Connect()}
		turn := M{"handId": "h", "turnId": 0}
		send := func(p *apptest.Player, requestType string, fields M) {
			cryptotest.SetGlobalRandom(t, random.Uint64())
			roomID, roomCode := p.RoomID, p.RoomCode
			response := p.TryRequest(requestType, fields)
			if requestType == "room.playAgain" {
				p.RoomID, p.RoomCode = roomID, roomCode
			}
			// Each rejection queues behind the room's pending commits; one request causes at most three in a row.
			for range 4 {
				observer.TryRequest("seat.confirm", M{"roomId": players[0].RoomID})
			}
			var checksums []uint32
			for _, each := range players {
				each.RequireAck("game.ping", M{"requestId": "barrier"})
				if latest := each.FindLatest("game.snapshot.public"); latest != nil {
					turn = latest
				}
				messages, _ := each.Drain(0)
				checksums = append(checksums, tr.recordMessages(t, messages))
			}
			fmt.Fprintf(tr, "%d %s %s %x\n", slices.Index(players, p), requestType, response.GetString("code"), checksums)
		}
		sendRandom := func(p *apptest.Player, requestType string) {
			send(p, requestType, buildRandomRequest(random, p, players, turn))
		}
		sendToAll := func(requestType string) {
			for _, p := range players {
				send(p, requestType, M{"requestId": "all", "roomId": players[0].RoomID, "roomCode": players[0].RoomCode, "ready": true})
			}
		}

		send(players[0], "room.create", M{"requestId": "create", "settings": M{"rebuys": true}})
		for step := range 130 {
			switch p := players[random.IntN(len(players))]; {
			case step == 30:
				sendToAll("room.join")
				sendToAll("game.ready")
				sendToAll([]string{"game.start", "room.close"}[seed/3])
			case step == 100:
				sendToAll("game.endMatch")
			case random.IntN(3) > 0:
				sendRandom(p, goldenRequestTypes[random.IntN(len(goldenRequestTypes))])
			default:
				if index := slices.IndexFunc(players, func(p *apptest.Player) bool { return int64(p.Seat) == turn.GetInt("actorSeatId") }); index >= 0 {
					p = players[index]
				}
				sendRandom(p, "game.action")
			}
		}
		recordStoredRows(t, s, tr, players[0].RoomID)
	}

	const path = "testdata/rooms.golden"
	if *updateGolden {
		require.NoError(t, os.WriteFile(path, []byte(tr.String()), 0o600))
	}
	expected, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, string(expected), tr.String(), "after an intended change, run this test with -update")
}

func recordStoredRows(t *testing.T, s *apptest.Server, tr *transcript, roomID string) {
	for _, query := range []string{`SELECT state FROM rooms WHERE id = $1`, `SELECT entry FROM room_log WHERE room_id = $1 ORDER BY id DESC LIMIT 4`} {
		rows, err := s.App.RoomsDB.Reader.Query(query, roomID)
		require.NoError(t, err)
		for rows.Next() {
			var stored []byte
			require.NoError(t, rows.Scan(&stored))
			fmt.Fprintln(tr, "stored", tr.normalizeValue(string(stored)))
		}
		require.NoError(t, rows.Err())
	}
}
