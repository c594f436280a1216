// Package servicetest runs a private PostgreSQL, PgBouncer or Redis on loopback, which a test may stop and restart.
package servicetest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	// RequiredVariable, when set, makes a missing program fail a test instead of skipping it.
	RequiredVariable = "FELT_TEST_SERVICES"
	// DatabaseURLVariable makes the storage tests use this PostgreSQL database instead of SQLite.
	DatabaseURLVariable = "FELT_TEST_DATABASE_URL"

	startTimeout = 30 * time.Second
)

// Service is a server process with its own directory and port. It is not safe for concurrent use.
type Service struct {
	// URL is the value for DATABASE_URL or REDIS_URL. It is unchanged by a restart.
	URL string

	directory, port string
	arguments       []string // the program first
	readyLine       string   // the log text that indicates readiness
	stopSignal      os.Signal

	process *os.Process
	exited  chan struct{}
}

// StartPostgres runs a PostgreSQL server with an empty database until the test ends.
func StartPostgres(t testing.TB) *Service {
	t.Helper()
	return startForTest(t, NewPostgres)
}

// StartRedis runs a Redis server without persistence until the test ends.
func StartRedis(t testing.TB) *Service {
	t.Helper()
	return startForTest(t, NewRedis)
}

// StartPgBouncer runs NewPgBouncer until the test ends.
func StartPgBouncer(t testing.TB, postgres *Service, poolMode string) *Service {
	t.Helper()
	return startForTest(t, func() (*Service, error) { return NewPgBouncer(postgres, poolMode) })
}

func startForTest(t testing.TB, start func() (*Service, error)) *Service {
	t.Helper()
	s, err := start()
	SkipIfMissing(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	return s
}

// SkipIfMissing skips the test if err is exec.ErrNotFound and RequiredVariable is unset, and fails it on any other error.
func SkipIfMissing(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, exec.ErrNotFound) && os.Getenv(RequiredVariable) == "" {
		t.Skip(err)
	}
	require.NoError(t, err)
}

// These ports are below the ephemeral range, so a listener on port 0 cannot take one while its service is stopped.
const firstPort, portCount = 20_000, 12_000

// The offset is random so that concurrent test processes use different ports.
var portOffset, portAttemptCount = rand.Uint32N(portCount), atomic.Uint32{}

// FindFreePort returns an unused loopback port, different on each call.
func FindFreePort() (port string, err error) {
	for range 100 {
		port = fmt.Sprint(firstPort + (portOffset+portAttemptCount.Add(1))%portCount)
		var listener net.Listener
		if listener, err = net.Listen("tcp", "127.0.0.1:"+port); err == nil {
			return port, listener.Close()
		}
	}
	return "", err
}

func newService() (s *Service, err error) {
	s = &Service{}
	if s.port, err = FindFreePort(); err != nil {
		return nil, err
	}
	if s.directory, err = os.MkdirTemp("", "felt-service-"); err != nil {
		return nil, err
	}
	return s, chownToServiceUser(s.directory)
}

func (s *Service) buildCommand(arguments ...string) *exec.Cmd {
	command := exec.Command(arguments[0], arguments[1:]...)
	command.Dir, command.SysProcAttr = s.directory, buildProcessAttributes()
	return command
}

// Start starts a stopped service, and waits until it accepts connections.
func (s *Service) Start() error {
	log, err := os.Create(filepath.Join(s.directory, "log"))
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	command, exited := s.buildCommand(s.arguments...), make(chan struct{})
	command.Stdout, command.Stderr = log, log
	if err := command.Start(); err != nil {
		return err
	}
	s.process, s.exited = command.Process, exited
	go func() {
		_ = command.Wait()
		close(exited)
	}()
	for deadline := time.Now().Add(startTimeout); ; time.Sleep(10 * time.Millisecond) {
		hasExited := s.hasExited()
		logged, err := os.ReadFile(log.Name())
		if err != nil || strings.Contains(string(logged), s.readyLine) {
			return err
		}
		if hasExited || time.Now().After(deadline) {
			return fmt.Errorf("%s did not start:\n%s", s.arguments[0], logged)
		}
	}
}

func (s *Service) hasExited() bool {
	select {
	case <-s.exited:
		return true
	default:
		return false
	}
}

// Stop terminates the service without a clean shutdown, and waits for it to exit. PostgreSQL keeps committed data.
func (s *Service) Stop() {
	if s.process == nil {
		return
	}
	if s.process.Signal(s.stopSignal) != nil {
		_ = s.process.Kill() // the process has exited, or the system does not support stopSignal
	}
	<-s.exited
	s.process = nil
}

// Restart is Stop and Start.
func (s *Service) Restart() error {
	s.Stop()
	return s.Start()
}

// Close stops the service and deletes its data.
func (s *Service) Close() error {
	s.Stop()
	return os.RemoveAll(s.directory)
}
