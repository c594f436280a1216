package arena

import (
	standardjson "encoding/json"
	"testing"

	"github.com/segmentio/encoding/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEventEncodingMatchesTheStandardLibrary(t *testing.T) {
	type plainEvent Event // without MarshalJSON
	for _, event := range []Event{
		{Type: DealEvent, Hand: 1, Deal: &Deal{BigBlind: 100}},
		{Type: ActionEvent, Street: "flop", Act: &Act{Action: "call"}},
		{Type: ActionEvent, Street: "flop", Act: &Act{Auto: true, AutoReason: Clamped, Speech: "<é>"}},
		{Type: BoardEvent, Street: "flop", Board: []string{"As"}},
		{Type: ResultEvent, Payout: &Payout{Winner: new(1)}},
		{Type: ResultEvent, Payout: &Payout{Showing: []string{"a pair"}, BestFive: [][]string{{"As"}}}},
	} {
		expected, err := standardjson.Marshal(plainEvent(event))
		require.NoError(t, err)
		actual, err := json.Marshal(event)
		require.NoError(t, err)
		assert.Equal(t, string(expected), string(actual))
	}
}
