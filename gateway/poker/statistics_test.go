package poker_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/protocol/audit/audittest"
	"felt/protocol/handstats"
	"felt/protocol/table"
	"felt/storage/journal/journaltest"
)

func computeStatistics(t *testing.T, userID string, hands []table.Log) handstats.Statistics {
	accumulator := handstats.Accumulator{UserID: userID}
	for _, hand := range hands {
		summary, err := handstats.Summarize(hand)
		require.NoError(t, err)
		accumulator.AddHand(summary)
	}
	return accumulator.BuildStatistics()
}

func TestRoomStatisticsAreTheSameWithAndWithoutTheCache(t *testing.T) {
	s := newServer(t, 4)
	s.match = audittest.NewHomeGame("r_a", 4, 1, audittest.AllHouseRules)
	var hands []table.Log
	for range 4 {
		for range 5 {
			hands = append(hands, s.playHand(3))
		}
		assert.Equal(t, computeStatistics(t, "", hands), getJSON[handstats.Statistics](s, 0, "/room/r_a/stats"))
	}
	for _, before := range []int{21, 20, 13, 12, 2, 1, 20} {
		actual := getJSON[handstats.Statistics](s, 1, fmt.Sprintf("/room/r_a/stats?before=%d", before))
		assert.Equal(t, computeStatistics(t, "", hands[:before-1]), actual, "before=%d", before)
	}
	assert.Equal(t, 20, getJSON[handstats.Statistics](s, admin, "/room/"+audittest.RoomCode+"/stats").HandCount)
}

func TestRoomStatisticsAreEmptyForAUserWhoWasNeverDealtIn(t *testing.T) {
	s := newServer(t, 3)
	s.playHand()
	assert.Equal(t, 1, getJSON[handstats.Statistics](s, 0, "/room/r_a/stats").HandCount)
	for caller, roomID := range map[int]string{nonParticipant: "r_a", 0: "r_missing", 1: audittest.RoomCode} {
		assert.JSONEq(t, `{"handCount":0,"players":[],"chart":{"points":[],"series":[]},"biggestPots":[]}`,
			string(s.getBody(caller, "/room/"+roomID+"/stats", http.StatusOK)))
	}
	s.getBody(anonymous, "/room/r_a/stats", http.StatusUnauthorized)
	s.getBody(anonymous, "/stats", http.StatusUnauthorized)
	s.getBody(admin, "/stats", http.StatusForbidden)
}

func TestUserStatisticsCoverEveryRoomAndOnlyThatUser(t *testing.T) {
	s, userID := newServer(t, 3), audittest.FormatUserID(2)
	secondMatch := audittest.NewHomeGame("r_b", 5, 2, audittest.AllHouseRules)
	var hands []table.Log
	for range 3 {
		s.playHand(2)
		for _, match := range []*audittest.Match{s.match, s.match, secondMatch, secondMatch} {
			hands = append(hands, match.PlayHand())
			journaltest.StoreHands(t, s.journal, s.db, hands[len(hands)-1])
			assert.Equal(t, computeStatistics(t, userID, hands), getJSON[handstats.Statistics](s, 2, "/stats"))
		}
	}
	players := getJSON[handstats.Statistics](s, 2, "/stats").Players
	require.Len(t, players, 1)
	assert.Equal(t, 12, players[0].Hands)
	assert.Zero(t, getJSON[handstats.Statistics](s, nonParticipant, "/stats").HandCount)
}

func TestPokerStarsDownloadHasOnlyTheReadersIntactHands(t *testing.T) {
	s := newServer(t, 3)
	s.playHand()
	s.playHand(1)
	s.playHand()
	s.playHand()
	_, err := s.db.Writer.ExecContext(t.Context(), `UPDATE hand_records SET record = content_hash WHERE number = 3`)
	require.NoError(t, err)

	text := string(s.getBody(1, "/room/r_a/pokerstars", http.StatusOK))
	assert.Regexp(t, `(?s)^PokerStars Hand #\d{9}000001:.*\n\n\nPokerStars Hand #\d{9}000004:`, text)
	assert.Equal(t, 2, strings.Count(text, "Dealt to "))
	assert.Equal(t, 2, strings.Count(text, "Dealt to 李雷 "))
	assert.NotContains(t, text, "\n#")
	assert.Equal(t, 1, strings.Count(string(s.getBody(1, "/room/r_a/pokerstars?last=1", http.StatusOK)), "PokerStars Hand"))
	assert.Equal(t, 3, getJSON[handstats.Statistics](s, 1, "/room/r_a/stats").HandCount)
	s.getBody(nonParticipant, "/room/r_a/pokerstars", http.StatusNotFound)
	s.getBody(anonymous, "/room/r_a/pokerstars", http.StatusUnauthorized)
}

// BenchmarkRoomStatistics reports the first request for a room of six players, and then measures cached requests.
func BenchmarkRoomStatistics(b *testing.B) {
	for _, handCount := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(handCount), func(b *testing.B) {
			s := newServer(b, 6)
			match, hands := audittest.NewHomeGame("r_a", 6, 1, audittest.AllHouseRules), make([]table.Log, handCount)
			for i := range hands {
				match.IsPassive = i%10 > 0
				hands[i] = match.PlayHand()
			}
			journaltest.StoreHands(b, s.journal, s.db, hands...)
			s.finalizeRoom()
			startedAt := time.Now()
			body := s.getBody(admin, "/room/r_a/stats", http.StatusOK)
			firstRequestDuration := time.Since(startedAt)
			for b.Loop() {
				s.getBody(admin, "/room/r_a/stats", http.StatusOK)
			}
			b.ReportMetric(float64(firstRequestDuration.Milliseconds()), "first-ms")
			b.ReportMetric(float64(len(body)), "response-bytes")
		})
	}
}
