package labdb_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/storage/labdb"
)

func TestASuspendedBotLosesItsSeatAndCannotTakeAnother(t *testing.T) {
	f := newFixture(t)
	_, err := f.TakeSeat(t.Context(), "bob", f.createBot("bob"), "02", 1)
	require.NoError(t, err)
	botIDs, err := f.Suspend(t.Context(), "ann", true)
	require.NoError(t, err)

	tables, err := f.ReleaseSuspendedSeats(t.Context())
	require.NoError(t, err)
	require.Len(t, tables, 1)
	assert.Equal(t, []any{"01", true, ""}, []any{tables[0].ID, tables[0].Seats[0].House, tables[0].Seats[1].BotID})
	_, err = f.TakeSeat(t.Context(), "ann", botIDs[0], "03", 0)
	assert.ErrorIs(t, err, labdb.ErrNoBot)
}
