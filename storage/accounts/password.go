package accounts

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"runtime"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// maxQueuedHashes limits the hashes that wait for a worker. It allows 400 simultaneous sign-ins.
const maxQueuedHashes = 400

// A passwordHash is stored with its parameters, so that they can be raised later.
type passwordHash struct {
	memoryKiB, passes uint32
	salt, key         []byte
}

const (
	hashFormat  = "argon2id m=%d t=%d salt=%x key=%x"
	hashKeySize = 32
)

// newParameters returns the argon2id cost that OWASP recommends, with a random salt.
func newParameters() passwordHash {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // never fails
	return passwordHash{memoryKiB: 19 * 1024, passes: 2, salt: salt}
}

// passwordHasher uses at most half of the cores (but at least one), and at most 76 MB.
type passwordHasher struct {
	admitted, running chan struct{}
}

func newPasswordHasher() passwordHasher {
	workers := min(max(runtime.GOMAXPROCS(0)/2, 1), 4)
	return passwordHasher{admitted: make(chan struct{}, workers+maxQueuedHashes), running: make(chan struct{}, workers)}
}

func (h passwordHasher) hashPassword(ctx context.Context, password string) (string, error) {
	p := newParameters()
	key, err := h.deriveKey(ctx, password, p)
	return fmt.Sprintf(hashFormat, p.memoryKiB, p.passes, p.salt, key), err
}

// verifyPassword returns false for an empty stored hash, after the same work as for a real one, so timing does not reveal usernames.
func (h passwordHasher) verifyPassword(ctx context.Context, password, stored string) (bool, error) {
	p := newParameters()
	if stored != "" {
		if _, err := fmt.Sscanf(stored, hashFormat, &p.memoryKiB, &p.passes, &p.salt, &p.key); err != nil {
			return false, fmt.Errorf("read a stored password hash: %w", err)
		}
	}
	key, err := h.deriveKey(ctx, password, p)
	return err == nil && subtle.ConstantTimeCompare(key, p.key) == 1, err
}

func (h passwordHasher) deriveKey(ctx context.Context, password string, p passwordHash) ([]byte, error) {
	select {
	case h.admitted <- struct{}{}:
		defer func() { <-h.admitted }()
	default:
		return nil, ErrBusy
	}
	select {
	case h.running <- struct{}{}:
		defer func() { <-h.running }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Input methods differ in whether they compose accented letters.
	return argon2.IDKey(norm.NFKC.Bytes([]byte(password)), p.salt, p.passes, p.memoryKiB, 1, hashKeySize), nil
}
