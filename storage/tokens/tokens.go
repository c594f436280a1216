// Package tokens generates secrets and ids, and hashes secrets for storage.
package tokens

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// New returns a secret: prefix and 36 hexadecimal digits (144 bits).
func New(prefix string) string { return NewOfSize(prefix, 18) }

// NewOfSize returns prefix and byteCount random bytes in hexadecimal.
func NewOfSize(prefix string, byteCount int) string {
	secret := make([]byte, byteCount)
	_, _ = rand.Read(secret) // never fails
	return prefix + hex.EncodeToString(secret)
}

// Hash returns the SHA-256 of token, which is stored instead of it. Tokens are random, so no salt is needed.
func Hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// NewID returns a public id: prefix and 16 lower-case letters and digits (80 bits).
func NewID(prefix string) string {
	return prefix + strings.ToLower(rand.Text()[:16])
}
