package arenadb

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (f fixture) publishCode(player Player, code string) Player {
	f.t.Helper()
	player, err := f.Publish(f.t.Context(), player.ID, Submission{Code: code, Notes: "notes é"})
	require.NoError(f.t, err)
	return player
}

func TestAnAccountStoresEachSourceOnceUntilItsLastVersionIsDeleted(t *testing.T) {
	f, code := newFixture(t), strings.Repeat("me.call();\n", 20_000)
	player, sibling := f.createListedPlayer("a", "A"), f.createListedPlayer("a", "Sibling")
	const selectUsage, countSources = `SELECT used_bytes FROM arena_version_usage`, `SELECT count(*) FROM arena_source_texts`
	initialUsage := f.queryInt(selectUsage)
	f.publishCode(player, code)
	f.publishCode(sibling, code)
	assert.Equal(t, 2, f.queryInt(countSources))
	assert.Less(t, f.queryInt(selectUsage), 2000)

	player, sibling = f.publishCode(player, "source"), f.publishCode(sibling, "source")
	require.NoError(t, f.DeleteVersion(t.Context(), player, 2))
	require.ErrorIs(t, f.DeleteVersion(t.Context(), player, 2), ErrNotFound)
	require.ErrorIs(t, f.DeleteVersion(t.Context(), player, player.CodeVersion), ErrNotFound)
	stored, err := f.GetSource(t.Context(), sibling.ID, 2)
	require.NoError(t, err)
	assert.Equal(t, code, stored)
	require.NoError(t, f.DeleteVersion(t.Context(), sibling, 2))
	assert.Equal(t, 1, f.queryInt(countSources))
	assert.Equal(t, initialUsage+2*(VersionOverheadBytes+len("notes é")), f.queryInt(selectUsage))
}

func TestConcurrentPublishesCannotExceedTheQuota(t *testing.T) {
	f := newFixture(t)
	var players []Player
	for range 6 {
		players = append(players, f.createListedPlayer("a", "A"))
	}
	f.executeSQL(`UPDATE arena_version_usage SET used_bytes = $1`, VersionQuotaBytes-2*VersionOverheadBytes)
	var publishers sync.WaitGroup
	for _, player := range players {
		publishers.Go(func() {
			if _, err := f.Publish(t.Context(), player.ID, Submission{Code: "source"}); err != nil {
				assert.ErrorIs(t, err, ErrQuotaExceeded)
			}
		})
	}
	publishers.Wait()
	assert.Equal(t, 8, f.queryInt(`SELECT sum(code_version) FROM arena_players`))
	assert.Equal(t, VersionQuotaBytes, f.queryInt(`SELECT used_bytes FROM arena_version_usage`))
	f.createListedPlayer("another account", "B")
}

func TestUncompressedSourcesMigrateEvenAboveTheQuota(t *testing.T) {
	const lastVersion = 150
	f := newFixture(t)
	player := f.createListedPlayer("a", "A")
	codes := []string{"\uFEFF// 永远\r\n\x00\\x41", generateText(rand.New(rand.NewPCG(1, 2)), 9000), "source"}
	for version := 2; version <= lastVersion; version++ {
		f.executeSQL(`INSERT INTO arena_versions (player_id, version, submitted_by, notes, created_at) VALUES ($1, $2, '', $3, 0)`, player.ID, version, fmt.Sprint(version))
		f.executeSQL(`INSERT INTO arena_sources (player_id, version, code) VALUES ($1, $2, $3)`, player.ID, version, []byte(codes[version%3]))
	}
	f.executeSQL(`UPDATE arena_version_usage SET used_bytes = $1`, VersionQuotaBytes)

	var nodes sync.WaitGroup
	for range 2 {
		nodes.Go(func() {
			_, err := Open(t.Context(), f.db, f.clock)
			assert.NoError(t, err)
		})
	}
	nodes.Wait()
	player.CodeVersion = lastVersion
	versions, hasMore, err := f.ListVersions(t.Context(), player, Page{Limit: lastVersion - 1})
	require.NoError(t, err)
	require.True(t, hasMore)
	for i, version := range versions {
		require.Equal(t, Version{Number: lastVersion - i, Notes: fmt.Sprint(lastVersion - i), Code: codes[(lastVersion-i)%3]}, version)
	}
	assert.Zero(t, f.queryInt(`SELECT count(*) FROM arena_sources`))
	assert.Equal(t, len(codes), f.queryInt(`SELECT count(*) FROM arena_source_texts`))
	assert.Equal(t, lastVersion, f.queryInt(`SELECT sum(reference_count) FROM arena_source_texts`))
}
