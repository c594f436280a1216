package config

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// AdminTokenFile is the file in DataDir that stores a generated admin token.
const AdminTokenFile = "admin-token"

// ReadAdminToken returns the token in DataDir, or "" if there is none.
func (c *Config) ReadAdminToken() (string, error) {
	saved, err := os.ReadFile(filepath.Join(c.DataDir, AdminTokenFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("cannot read the admin token: %w", err)
	}
	return strings.TrimSpace(strings.TrimPrefix(string(saved), "\uFEFF")), nil
}

// EnsureAdminToken sets an empty AdminToken to the saved token or a new one, and saves it.
// In a cluster, loadOrStore receives this node's token and returns the one that all nodes use.
func (c *Config) EnsureAdminToken(loadOrStore func(proposal []byte) ([]byte, error)) error {
	if c.AdminToken != "" {
		return nil
	}
	saved, err := c.ReadAdminToken()
	if err != nil {
		return err
	}
	token := []byte(cmp.Or(saved, rand.Text()))
	if c.IsClustered() {
		if token, err = loadOrStore(token); err != nil {
			return fmt.Errorf("cannot share the admin token: %w", err)
		}
	}
	if string(token) != saved {
		path := filepath.Join(c.DataDir, AdminTokenFile)
		if err := cmp.Or(os.MkdirAll(c.DataDir, 0o700), os.WriteFile(path, append(token, '\n'), 0o600)); err != nil {
			return fmt.Errorf("cannot save the admin token: %w", err)
		}
	}
	c.AdminToken = string(token)
	return nil
}
