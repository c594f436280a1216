// Package ids builds and parses the ids of rooms, matches and hands. A room
// plays one match, so all three share the room's random key, and a hand's id
// identifies its room.
package ids

import (
	"strconv"
	"strings"
)

const (
	roomPrefix  = "r_"
	matchPrefix = "m_"
	handPrefix  = "h_"
)

// FormatRoomID returns the id of the room with key, which has only lower-case letters and digits.
func FormatRoomID(key string) string { return roomPrefix + key }

// FormatMatchID returns the id of the match of roomID.
func FormatMatchID(roomID string) string { return matchPrefix + strings.TrimPrefix(roomID, roomPrefix) }

// FormatHandID returns the id of a hand of roomID. handNumber counts from 1.
func FormatHandID(roomID string, handNumber int) string {
	return handPrefix + strings.TrimPrefix(roomID, roomPrefix) + "_" + strconv.Itoa(handNumber)
}

// ParseHandID is the inverse of FormatHandID. It accepts only ids that are safe as directory names.
func ParseHandID(handID string) (roomID string, handNumber int, ok bool) {
	key, digits, _ := strings.Cut(strings.TrimPrefix(handID, handPrefix), "_")
	handNumber, err := strconv.Atoi(digits)
	if err != nil || handNumber < 1 || key == "" || strings.Trim(key, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
		return "", 0, false
	}
	roomID = FormatRoomID(key)
	return roomID, handNumber, FormatHandID(roomID, handNumber) == handID
}
