package accounts

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	maxCachedSessions = 100_000
	cacheTTL          = time.Minute
)

// sessionCache serves the session checks that tables make every hand and every few actions.
// Every change to a session invalidates its entry, so a revocation takes effect immediately.
type sessionCache struct {
	mu         sync.Mutex
	entries    *simplelru.LRU[string, cachedSession]
	generation uint64
}

type cachedSession struct {
	id     string // the key, so that all callers share one copy of the string
	user   User
	readAt int64 // Unix milliseconds
}

func newSessionCache() *sessionCache {
	entries, _ := simplelru.NewLRU[string, cachedSession](maxCachedSessions, nil) // fails only for a size below 1
	return &sessionCache{entries: entries}
}

func (c *sessionCache) findSession(id string, now time.Time) (Session, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.entries.Get(id)
	return Session{ID: entry.id, User: entry.user}, ok && now.UnixMilli()-entry.readAt < cacheTTL.Milliseconds()
}

// getGeneration is called before a database read. store discards the result of that read if an invalidation has occurred since.
func (c *sessionCache) getGeneration() uint64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.generation
}

func (c *sessionCache) storeSession(id string, user User, now time.Time, generation uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if generation == c.generation {
		c.entries.Add(id, cachedSession{id, user, now.UnixMilli()})
	}
}

// invalidateSessions must be called after the change has been committed.
func (c *sessionCache) invalidateSessions(ids ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.generation++
	for _, id := range ids {
		c.entries.Remove(id)
	}
}
