package arenadb

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestConcurrentCreationRespectsThePlayerLimit(t *testing.T) {
	f := newFixture(t)
	var requests sync.WaitGroup
	var created atomic.Int32
	for range 2 * MaxPlayersPerAccount {
		requests.Go(func() {
			_, _, err := f.CreatePlayer(t.Context(), NewPlayer{AccountID: "ann", OwnerName: "Ann", Name: "One of many"})
			if !errors.Is(err, ErrTooManyPlayers) && assert.NoError(t, err) {
				created.Add(1)
			}
		})
	}
	requests.Wait()
	assert.EqualValues(t, MaxPlayersPerAccount, created.Load())
}

func TestNodesThatStartTogetherPublishABotOnce(t *testing.T) {
	f := newFixture(t)
	for version, source := range []string{"first", "second"} {
		var nodes sync.WaitGroup
		for range 8 {
			nodes.Go(func() {
				bot, err := f.EnsureBot(t.Context(), Bot{ID: "house-bot", Name: "House", Source: source})
				assert.NoError(t, err)
				assert.Equal(t, version+1, bot.CodeVersion)
			})
		}
		nodes.Wait()
	}
}
