package servicetest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// NewPostgres starts a PostgreSQL server with an empty database. The caller closes the result.
func NewPostgres() (*Service, error) {
	initdb, err := exec.LookPath("initdb")
	// Debian installs the server's programs outside PATH.
	if installed, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(installed) > 0 {
		initdb, err = installed[len(installed)-1], nil
	}
	if err != nil {
		return nil, err
	}
	s, err := newService()
	if err != nil {
		return nil, err
	}
	output, err := s.buildCommand(initdb, "--pgdata=data", "--username=felt", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync").CombinedOutput()
	if err != nil {
		return nil, errors.Join(fmt.Errorf("initdb: %w\n%s", err, output), s.Close())
	}
	s.URL = "postgres://felt@127.0.0.1:" + s.port + "/postgres?sslmode=disable"
	// Without fsync, commits still survive the server's crash, though not the machine's.
	s.arguments = []string{filepath.Join(filepath.Dir(initdb), "postgres"), "-D", "data", "-h", "127.0.0.1", "-p", s.port,
		"--unix_socket_directories=", "--fsync=off", "--max_connections=300", "--shared_buffers=32MB"}
	s.readyLine, s.stopSignal = "ready to accept connections", syscall.SIGQUIT
	return s.startOrClose()
}

// NewRedis starts a Redis server without persistence. The caller closes the result.
func NewRedis() (*Service, error) {
	server, err := exec.LookPath("redis-server")
	if err != nil {
		return nil, err
	}
	s, err := newService()
	if err != nil {
		return nil, err
	}
	s.URL = "redis://127.0.0.1:" + s.port
	s.arguments = []string{server, "--bind", "127.0.0.1", "--port", s.port, "--save", ""}
	s.readyLine, s.stopSignal = "Ready to accept connections", os.Kill
	return s.startOrClose()
}

// NewPgBouncer starts a PgBouncer with the given pool_mode in front of postgres. The caller closes the result.
func NewPgBouncer(postgres *Service, poolMode string) (*Service, error) {
	program, err := exec.LookPath("pgbouncer")
	// Debian installs it in a directory that only root has on its PATH.
	if installed, debianErr := exec.LookPath("/usr/sbin/pgbouncer"); debianErr == nil {
		program, err = installed, nil
	}
	if err != nil {
		return nil, err
	}
	s, err := newService()
	if err != nil {
		return nil, err
	}
	settings := fmt.Sprintf(`[databases]
postgres = host=127.0.0.1 port=%s user=felt
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = %s
`, postgres.port, s.port, poolMode)
	if err := os.WriteFile(filepath.Join(s.directory, "pgbouncer.ini"), []byte(settings), 0o644); err != nil { //nolint:gosec // the service may run as another user
		return nil, errors.Join(err, s.Close())
	}
	s.URL = "postgres://felt@127.0.0.1:" + s.port + "/postgres?sslmode=disable"
	s.arguments = []string{program, "pgbouncer.ini"}
	s.readyLine, s.stopSignal = "process up", os.Kill
	return s.startOrClose()
}

func (s *Service) startOrClose() (*Service, error) {
	if err := s.Start(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}
