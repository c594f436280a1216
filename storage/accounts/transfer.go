package accounts

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"felt/storage/tokens"
)

// TransferLifetime is how long a transfer token is valid.
const TransferLifetime = 5 * time.Minute

// ErrNoTransfer means that a transfer token is unknown, expired, replaced or already redeemed.
var ErrNoTransfer = errors.New("no such transfer token")

// CreateTransfer returns a single-use token that moves the session sessionID to another device. It replaces the session's previous token.
func (s *Store) CreateTransfer(ctx context.Context, sessionID string) (string, error) {
	token := tokens.New("")
	err := s.db.Write(ctx, func(tx *sql.Tx) error {
		return tx.QueryRowContext(ctx, `UPDATE sessions SET transfer_hash = $2, transfer_expires_at = $3 WHERE token_hash = $1 RETURNING user_id`,
			sessionID, tokens.Hash(token), s.clock.Now().Add(TransferLifetime).UnixMilli()).Scan(new(string))
	})
	if errors.Is(err, sql.ErrNoRows) {
		return "", ErrNoSession
	}
	return token, err
}

// FindTransfer returns the session that token would move, or ErrNoTransfer. Registration invalidates a guest's token.
func (s *Store) FindTransfer(ctx context.Context, token string) (Session, error) {
	session := Session{User: User{Guest: true}}
	err := s.db.Reader.QueryRowContext(ctx, `
		SELECT s.token_hash, u.id, u.display_name FROM sessions s JOIN users u ON u.id = s.user_id
		WHERE s.transfer_hash = $1 AND s.transfer_expires_at > $2 AND u.username IS NULL`,
		tokens.Hash(token), s.clock.Now().UnixMilli()).Scan(&session.ID, &session.User.ID, &session.User.DisplayName)
	if errors.Is(err, sql.ErrNoRows) {
		return Session{}, ErrNoTransfer
	}
	return session, err
}

// RedeemTransfer replaces the session that created token with a new session of the same user, and also returns the ID of the former.
// Of concurrent calls on any nodes, only the one whose DELETE returns the row succeeds; the others get ErrNoTransfer.
func (s *Store) RedeemTransfer(ctx context.Context, token string) (session Session, endedSessionID string, err error) {
	previous, err := s.FindTransfer(ctx, token)
	if err != nil {
		return Session{}, "", err
	}
	defer s.cache.invalidateSessions(previous.ID)
	session, err = s.startSession(ctx, previous.User, func(ctx context.Context, tx *sql.Tx) error {
		// Locking the user first, as SetDisabled does, makes a concurrent SetDisabled delete either the old session or the new one.
		if _, err := tx.ExecContext(ctx, `UPDATE users SET disabled = disabled WHERE id = $1`, previous.User.ID); err != nil {
			return err
		}
		err := tx.QueryRowContext(ctx, `DELETE FROM sessions WHERE transfer_hash = $1 RETURNING user_id`, tokens.Hash(token)).Scan(new(string))
		if errors.Is(err, sql.ErrNoRows) {
			return ErrNoTransfer
		}
		return err
	})
	return session, previous.ID, err
}
