//go:build linux

package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// parseLoopbackAddress only parses, so this test opens no socket.
func TestOnlyLoopbackURLsAreAccepted(t *testing.T) {
	for url, expected := range map[string]string{
		"http://127.0.0.1:80":                  "127.0.0.1:80",
		"ws://localhost:81/ws/poker":           "127.0.0.1:81",
		"http://[::1]:82":                      "[::1]:82",
		"":                                     "",
		"http://127.0.0.1":                     "",
		"http://0.0.0.0:80":                    "",
		"http://192.0.2.1:80":                  "",
		"http://127.0.0.1.invalid:80":          "",
		"http://127.0.0.1:80@other.invalid:80": "",
	} {
		actual, _ := parseLoopbackAddress(url)
		assert.Equal(t, expected, actual, url)
	}
}

func TestFindFieldReadsOnlyTheTopLevel(t *testing.T) {
	message := []byte(`{"payload":{"type":"x","a":[1,{"b":"}\""}]}, "note":"type", "n" : 12 ,"type":"ack"}`)
	for key, expected := range map[string]string{"type": `"ack"`, "n": "12", "b": "", "absent": ""} {
		assert.Equal(t, expected, string(findField(message, key)), key)
	}
	for length := range message {
		assert.Nil(t, findField(message[:length], "absent"))
	}
}

func TestSettlementWithAnotherChipTotalIsInvalid(t *testing.T) {
	message := []byte(`{"type":"game.event","protocolVersion":1,"serverTime":0,"roomId":"r","matchId":"m","handId":"h","stateVersion":1,
		"matchVersion":1,"eventType":"settlement","payload":{"potsDistributed":[],"finalStacks":[{"seatId":0,"stack":7},{"seatId":1,"stack":3}]}}`)
	assert.NoError(t, validateMessage(message, 10))
	assert.EqualError(t, validateMessage(message, 11), "the chip total is 10, expected 11")
}
