package accounts

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"felt/storage/sqldb"
	"felt/storage/tokens"
)

const (
	// SessionIdleTimeout is the time after its last use at which a session expires.
	SessionIdleTimeout = 30 * 24 * time.Hour
	// renewalInterval limits the renewal of a session to one write per day.
	renewalInterval = 24 * time.Hour
)

// Session is one signed-in browser or program.
type Session struct {
	// ID is the hash of Token. It identifies the session, and is not valid as a cookie.
	ID string
	// Token is the cookie's value. It is set only in the result of the call that starts the session.
	Token string
	User  User
}

// startSession runs prepare and stores a new session, in one transaction.
func (s *Store) startSession(ctx context.Context, user User, prepare func(context.Context, *sql.Tx) error) (Session, error) {
	token, now, generation := tokens.New(""), s.clock.Now(), s.cache.getGeneration()
	session := Session{ID: tokens.Hash(token), Token: token, User: user}
	ctx = context.WithoutCancel(ctx) // cancelling a statement would abort the shared transaction
	err := s.db.WriteBatched(ctx, func(tx *sql.Tx) error {
		if err := prepare(ctx, tx); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO sessions (token_hash, user_id, expires_at) VALUES ($1, $2, $3)`,
			session.ID, user.ID, now.Add(SessionIdleTimeout).UnixMilli())
		return err
	})
	if err != nil {
		return Session{}, err
	}
	s.cache.storeSession(session.ID, user, now, generation)
	return session, nil
}

// FindSession returns the unexpired session with this id and renews it, or returns ErrNoSession.
func (s *Store) FindSession(ctx context.Context, id string) (Session, error) {
	now := s.clock.Now()
	if session, ok := s.cache.findSession(id, now); ok && !s.isClustered {
		return session, nil
	}
	generation := s.cache.getGeneration()
	var user User
	var expiresAt int64
	err := s.db.QueryRowPrepared(ctx, `
		SELECT u.id, u.display_name, u.username IS NULL, s.expires_at
		FROM sessions s JOIN users u ON u.id = s.user_id WHERE s.token_hash = $1 AND s.expires_at > $2`,
		id, now.UnixMilli()).Scan(&user.ID, &user.DisplayName, &user.Guest, &expiresAt)
	if errors.Is(err, sql.ErrNoRows) {
		return Session{}, ErrNoSession
	} else if err != nil {
		return Session{}, err
	}
	if renewed := now.Add(SessionIdleTimeout); renewed.Sub(time.UnixMilli(expiresAt)) > renewalInterval {
		// A failed renewal, as on a full disk, does not invalidate the session. The next lookup retries it.
		_ = s.db.WriteBatched(ctx, func(tx *sql.Tx) error {
			_, err := tx.ExecContext(context.WithoutCancel(ctx), `UPDATE sessions SET expires_at = $2 WHERE token_hash = $1`, id, renewed.UnixMilli())
			return err
		})
	}
	s.cache.storeSession(id, user, now, generation)
	return Session{ID: id, User: user}, nil
}

// Logout deletes the session id, and its user if that is a guest.
func (s *Store) Logout(ctx context.Context, id string) error {
	defer s.cache.invalidateSessions(id)
	_, err := s.deleteSessions(ctx, `DELETE FROM sessions WHERE token_hash = $1 RETURNING user_id`, id)
	return err
}

type deletionCounts struct{ sessionCount, guestCount int }

// deleteSessions runs statement, which returns user ids, and deletes the guests among them: a guest cannot start a second session.
func (s *Store) deleteSessions(ctx context.Context, statement string, args ...any) (deleted deletionCounts, err error) {
	err = s.db.Write(ctx, func(tx *sql.Tx) error {
		userIDs, err := sqldb.QueryAll(ctx, tx, sqldb.ScanColumn[string], statement, args...)
		if err != nil {
			return err
		}
		deleted = deletionCounts{sessionCount: len(userIDs)}
		for _, id := range userIDs {
			guestIDs, err := sqldb.QueryAll(ctx, tx, sqldb.ScanColumn[string], `DELETE FROM users WHERE id = $1 AND username IS NULL RETURNING id`, id)
			if err != nil {
				return err
			}
			deleted.guestCount += len(guestIDs)
		}
		return nil
	})
	return deleted, err
}

// IsCached reports, without I/O, whether the session id is cached as valid. If not, only FindSession can determine its state.
func (s *Store) IsCached(id string) bool {
	_, isValid := s.cache.findSession(id, s.clock.Now())
	return isValid
}
