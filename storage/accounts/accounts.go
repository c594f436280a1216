// Package accounts stores guests, registered users and their sessions. Callers validate and normalize names.
package accounts

import (
	"context"
	"database/sql"
	"errors"

	"github.com/jonboulle/clockwork"

	"felt/protocol/names"
	"felt/storage/sqldb"
	"felt/storage/tokens"
)

// Errors returned by Store.
var (
	ErrUsernameTaken = errors.New("the username is taken")
	ErrWrongLogin    = errors.New("wrong username or password")
	ErrDisabled      = errors.New("the account is disabled")
	ErrNoSession     = errors.New("no such session")
	ErrNoUser        = errors.New("no such user")
	ErrBusy          = errors.New("too many passwords are waiting to be checked")
)

// User is a guest or a registered account.
type User struct {
	ID          string
	DisplayName string
	Guest       bool
}

// Store is safe for concurrent use.
type Store struct {
	db          *sqldb.DB
	clock       clockwork.Clock
	hasher      passwordHasher
	cache       *sessionCache
	isClustered bool
}

// New returns the store of a single-node server. db has the Main schema.
func New(db *sqldb.DB, clock clockwork.Clock) *Store {
	return &Store{db: db, clock: clock, hasher: newPasswordHasher(), cache: newSessionCache()}
}

// NewClustered is New for a cluster node. Other nodes also change sessions, so FindSession always reads the database.
func NewClustered(db *sqldb.DB, clock clockwork.Clock) *Store {
	store := New(db, clock)
	store.isClustered = true
	return store
}

// CreateGuest creates a user without a password, which is deleted with its only session.
func (s *Store) CreateGuest(ctx context.Context, displayName string) (Session, error) {
	user := User{ID: tokens.NewID("usr_"), DisplayName: displayName, Guest: true}
	return s.startSession(ctx, user, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO users (id, display_name, created_at) VALUES ($1, $2, $3)`,
			user.ID, displayName, s.clock.Now().UnixMilli())
		return err
	})
}

// Registration holds the fields of a new account.
type Registration struct {
	Username, Password, DisplayName string
}

// Register creates an account and starts a session.
func (s *Store) Register(ctx context.Context, r Registration) (Session, error) {
	hash, err := s.hasher.hashPassword(ctx, r.Password)
	if err != nil {
		return Session{}, err
	}
	user := User{ID: tokens.NewID("usr_"), DisplayName: r.DisplayName}
	return s.startSession(ctx, user, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `
			INSERT INTO users (id, display_name, username, username_key, password_hash, created_at) VALUES ($1, $2, $3, $4, $5, $6)`,
			user.ID, r.DisplayName, r.Username, names.BuildSearchKey(r.Username), hash, s.clock.Now().UnixMilli())
		return translateUniqueViolation(err)
	})
}

// RegisterGuest converts a guest to an account. The user id and session are unchanged, so the user stays seated.
func (s *Store) RegisterGuest(ctx context.Context, guest Session, r Registration) (Session, error) {
	hash, err := s.hasher.hashPassword(ctx, r.Password)
	if err != nil {
		return Session{}, err
	}
	defer s.cache.invalidateSessions(guest.ID)
	guest.User = User{ID: guest.User.ID, DisplayName: r.DisplayName}
	err = s.db.Writer.QueryRowContext(ctx, `
		UPDATE users SET display_name = $2, username = $3, username_key = $4, password_hash = $5
		WHERE id = $1 AND username IS NULL RETURNING id`,
		guest.User.ID, r.DisplayName, r.Username, names.BuildSearchKey(r.Username), hash).Scan(new(string))
	if errors.Is(err, sql.ErrNoRows) {
		return Session{}, ErrNoSession
	}
	return guest, translateUniqueViolation(err)
}

func translateUniqueViolation(err error) error {
	if sqldb.IsUniqueViolation(err) {
		return ErrUsernameTaken
	}
	return err
}

// Login checks a password and starts a session.
func (s *Store) Login(ctx context.Context, username, password string) (Session, error) {
	var user User
	var hash string
	err := s.db.Reader.QueryRowContext(ctx, `SELECT id, display_name, password_hash FROM users WHERE username_key = $1`,
		names.BuildSearchKey(username)).Scan(&user.ID, &user.DisplayName, &hash)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return Session{}, err
	}
	if err := s.verifyPassword(ctx, password, hash); err != nil {
		return Session{}, err
	}
	// The password may have been reset while it was being checked. The update locks the row against that.
	return s.startSession(ctx, user, func(ctx context.Context, tx *sql.Tx) error {
		var disabled bool
		err := tx.QueryRowContext(ctx, `UPDATE users SET disabled = disabled WHERE id = $1 AND password_hash = $2 RETURNING disabled`,
			user.ID, hash).Scan(&disabled)
		switch {
		case errors.Is(err, sql.ErrNoRows):
			return ErrWrongLogin
		case disabled:
			return ErrDisabled
		}
		return err
	})
}

// Revoked lists the sessions that a change to a user has ended.
type Revoked struct {
	UserID     string
	SessionIDs []string
}

// ResetPassword sets the password of the account usernameOrID, and revokes all its sessions.
func (s *Store) ResetPassword(ctx context.Context, usernameOrID, password string) (Revoked, error) {
	hash, err := s.hasher.hashPassword(ctx, password)
	if err != nil {
		return Revoked{}, err
	}
	return s.updateByUsernameOrID(ctx, usernameOrID, `UPDATE users SET password_hash = $2 WHERE id = $1 AND username IS NOT NULL RETURNING id`, hash)
}

// SetDisabled disables or enables the user usernameOrID, and revokes all its sessions in both cases.
func (s *Store) SetDisabled(ctx context.Context, usernameOrID string, disabled bool) (Revoked, error) {
	return s.updateByUsernameOrID(ctx, usernameOrID, `UPDATE users SET disabled = $2 WHERE id = $1 RETURNING id`, disabled)
}

// ChangePassword sets newPassword on the account of the session sessionID, and ends its other sessions.
// It returns ErrWrongLogin unless currentPassword matches.
func (s *Store) ChangePassword(ctx context.Context, sessionID, currentPassword, newPassword string) (Revoked, error) {
	var userID, currentHash string
	err := s.db.Reader.QueryRowContext(ctx, `
		SELECT u.id, u.password_hash FROM sessions s JOIN users u ON u.id = s.user_id WHERE s.token_hash = $1 AND u.username IS NOT NULL`,
		sessionID).Scan(&userID, &currentHash)
	if errors.Is(err, sql.ErrNoRows) {
		return Revoked{}, ErrNoSession
	} else if err != nil {
		return Revoked{}, err
	}
	if err := s.verifyPassword(ctx, currentPassword, currentHash); err != nil {
		return Revoked{}, err
	}
	newHash, err := s.hasher.hashPassword(ctx, newPassword)
	if err != nil {
		return Revoked{}, err
	}
	// A reset or a ban that was committed during the hashing takes precedence.
	revoked, err := s.updateAndRevoke(ctx, userID, sessionID,
		`UPDATE users SET password_hash = $2 WHERE id = $1 AND password_hash = $3 AND NOT disabled RETURNING id`, newHash, currentHash)
	if errors.Is(err, ErrNoUser) {
		return Revoked{}, ErrWrongLogin
	}
	return revoked, err
}

// verifyPassword returns ErrWrongLogin unless password matches hash.
func (s *Store) verifyPassword(ctx context.Context, password, hash string) error {
	matches, err := s.hasher.verifyPassword(ctx, password, hash)
	if err == nil && !matches {
		return ErrWrongLogin
	}
	return err
}

// FindUserID returns the id of the user with this username or id, or ErrNoUser. An id takes precedence over a username that equals it.
func (s *Store) FindUserID(ctx context.Context, usernameOrID string) (userID string, err error) {
	err = s.db.Reader.QueryRowContext(ctx, `SELECT id FROM users WHERE id = $1 OR username_key = $2 ORDER BY id = $1 DESC LIMIT 1`,
		usernameOrID, names.BuildSearchKey(usernameOrID)).Scan(&userID)
	if errors.Is(err, sql.ErrNoRows) {
		return "", ErrNoUser
	}
	return userID, err
}

func (s *Store) updateByUsernameOrID(ctx context.Context, usernameOrID, update string, value any) (Revoked, error) {
	userID, err := s.FindUserID(ctx, usernameOrID)
	if err != nil {
		return Revoked{}, err
	}
	return s.updateAndRevoke(ctx, userID, "", update, value)
}

// updateAndRevoke runs update with userID and values as its parameters, and deletes every session of
// the user except keptSessionID, in one transaction. It returns ErrNoUser if update returns no row.
func (s *Store) updateAndRevoke(ctx context.Context, userID, keptSessionID, update string, values ...any) (Revoked, error) {
	var sessionIDs []string
	err := s.db.Write(ctx, func(tx *sql.Tx) (err error) {
		if err := tx.QueryRowContext(ctx, update, append([]any{userID}, values...)...).Scan(new(string)); err != nil {
			return err
		}
		sessionIDs, err = sqldb.QueryAll(ctx, tx, sqldb.ScanColumn[string],
			`DELETE FROM sessions WHERE user_id = $1 AND token_hash <> $2 RETURNING token_hash`, userID, keptSessionID)
		return err
	})
	s.cache.invalidateSessions(sessionIDs...)
	if errors.Is(err, sql.ErrNoRows) {
		return Revoked{}, ErrNoUser
	} else if err != nil {
		return Revoked{}, err
	}
	return Revoked{UserID: userID, SessionIDs: sessionIDs}, nil
}
