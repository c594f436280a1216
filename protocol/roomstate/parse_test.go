package roomstate_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"felt/protocol/rooms"
	"felt/protocol/roomstate"
)

const raise = `{"type":"game.action","requestId":"a\"\u00e9","roomId":"r","matchId":"m","handId":"h","turnId":3,"clientActionId":"c","action":"raise","amount":2e1,"extra":[{}]}`

func TestParseReadsAnAction(t *testing.T) {
	var request rooms.Request
	message := []byte(raise)
	require.Nil(t, roomstate.ParseRequest(message, &request))
	clear(message) // the transport reuses its buffer
	require.Equal(t, rooms.Request{
		Type: rooms.RequestAction, RequestID: `a"é`, RoomID: "r", MatchID: "m", HandID: "h", TurnID: 3, ClientActionID: "c", Action: rooms.ActionRaise, Amount: 20,
	}, request)
}

func TestParseNamesTheBadField(t *testing.T) {
	for fields, named := range map[string]string{
		`"type":"room.chat"`:                                                                    "type",
		`"Type":"game.ping"`:                                                                    "type",
		`"type":"room.leave"`:                                                                   "roomId",
		`"type":"room.join","roomCode":123456`:                                                  "roomCode",
		`"type":"room.join","roomCode":"A","seatIndex":9`:                                       "seatIndex",
		`"type":"room.kick","roomId":"r","seatId":-1`:                                           "seatId",
		`"type":"game.ready","roomId":"r","ready":"true"`:                                       "ready",
		`"type":"room.addBot","roomId":"r","bot":"genius"`:                                      "bot",
		`"type":"room.create","settings":[]`:                                                    "settings",
		`"type":"room.create","settings":{"maxSeats":10}`:                                       "settings.maxSeats",
		`"type":"room.create","settings":{"startStack":1e999}`:                                  "settings.startStack",
		`"type":"room.create","settings":{"blindLevelMs":5}`:                                    "settings.blindLevelMs",
		`"type":"sync.request","roomId":"r","matchId":"m"`:                                      "lastKnownVersion",
		`"type":"room.leave","roomId":"` + strings.Repeat("é", 65) + `"`:                        "roomId",
		`"type":"room.leave","roomId":` + strings.Repeat("[", 3000) + strings.Repeat("]", 3000): "roomId",
	} {
		var request rooms.Request
		refusal := roomstate.ParseRequest([]byte(`{"requestId":"q",`+fields+`}`), &request)
		require.NotNil(t, refusal, fields)
		require.Equal(t, rooms.CodeBadRequest, refusal.Code)
		require.True(t, strings.HasPrefix(refusal.Message, named+" "), refusal.Message)
		require.Equal(t, "q", request.RequestID)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(raise)
	f.Add(`{"type":"room.create","requestId":"\ud800","settings":{"maxSeats":2,"rebuys":true}}`)
	f.Add(`{"type":"room.join","requestId":"1","roomCode":"ab","seatIndex":0}`)
	f.Fuzz(func(t *testing.T, message string) {
		if !utf8.ValidString(message) {
			return // the transport closes such a socket
		}
		var request rooms.Request
		if roomstate.ParseRequest([]byte(message), &request) != nil {
			return
		}
		var fields map[string]json.RawMessage
		require.NoError(t, json.Unmarshal([]byte(message), &fields))
		var requestID string
		require.NoError(t, json.Unmarshal(fields["requestId"], &requestID))
		require.Equal(t, requestID, request.RequestID)
	})
}
