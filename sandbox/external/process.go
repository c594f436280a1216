package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"time"
)

const (
	// disconnectTimeout limits the wait for a program to read its last messages and close its connection.
	disconnectTimeout = 2 * time.Second
	// exitTimeout limits the wait for a program to exit by itself after it has closed its connection.
	exitTimeout = 100 * time.Millisecond
)

var (
	errDeadline       = errors.New("the deadline has passed")
	errExitedNormally = errors.New("it exited with status 0")
)

// process is one run of a program's command under a supervisor, with the listener to which it connects.
type process struct {
	listener net.Listener
	// supervisorInput is the standard input of the supervisor, which stops the program at EOF.
	supervisorInput io.Closer
	output          *outputTail
	writeTimeout    time.Duration
	events          chan event
	// exited is closed after exitCode is set, when the supervisor has exited and the output is complete.
	exited   chan struct{}
	exitCode int

	// connection is nil while the program is disconnected.
	connection net.Conn
	timer      *time.Timer
}

func startProcess(command string, session session, writeTimeout time.Duration) (*process, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	command, environment := session.buildCommand(command, listener.Addr().(*net.TCPAddr))
	output := &outputTail{}
	supervisor, input, err := startSupervisor(command, environment, output)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	p := &process{
		listener: listener, supervisorInput: input, output: output, writeTimeout: writeTimeout,
		events: make(chan event), exited: make(chan struct{}), timer: time.NewTimer(0),
	}
	go func() {
		_ = supervisor.Wait() // ProcessState has the result.
		p.exitCode = supervisor.ProcessState.ExitCode()
		close(p.exited)
	}()
	go session.serveConnections(listener, p.emitEvent)
	return p, nil
}

func startSupervisor(command string, environment []string, output *outputTail) (*exec.Cmd, io.Closer, error) {
	path, err := findExecutable()
	if err != nil {
		return nil, nil, err
	}
	supervisor := &exec.Cmd{
		Path: path, Args: []string{"supervisor", supervisorFlag, command}, Env: append(os.Environ(), environment...),
		Stdout: outputCounter{output}, Stderr: output, SysProcAttr: newProcessGroupAttr(), WaitDelay: time.Second,
	}
	input, err := supervisor.StdinPipe()
	if err == nil {
		err = supervisor.Start()
	}
	return supervisor, input, err
}

// emitEvent blocks until the event is received or the process has exited.
func (p *process) emitEvent(emitted event) {
	select {
	case p.events <- emitted:
	case <-p.exited:
	}
}

// waitForEvent returns the next event, after applying it to p.connection.
func (p *process) waitForEvent(ctx context.Context, deadline time.Time) (event, error) {
	p.timer.Reset(time.Until(deadline))
	select {
	case received := <-p.events:
		switch {
		case received.kind == eventConnected:
			p.setConnection(received.connection)
		case received.kind == eventDisconnected && received.connection == p.connection:
			p.setConnection(nil)
		}
		return received, received.err
	case <-p.exited:
		if p.exitCode == 0 {
			return event{}, errExitedNormally
		}
		return event{}, fmt.Errorf("it exited with status %d", p.exitCode)
	case <-p.timer.C:
		return event{}, errDeadline
	case <-ctx.Done():
		return event{}, ctx.Err()
	}
}

func (p *process) setConnection(connection net.Conn) {
	if p.connection != nil {
		_ = p.connection.Close() // The connection is unused from here on.
	}
	p.connection = connection
}

// writeMessage closes the connection if it fails. The program then reconnects, exits or times out.
func (p *process) writeMessage(data []byte) {
	if p.connection == nil || len(data) == 0 {
		return
	}
	_ = p.connection.SetWriteDeadline(time.Now().Add(p.writeTimeout)) // Write reports a closed connection.
	if _, err := p.connection.Write(data); err != nil {
		p.setConnection(nil)
	}
	if p.connection != nil {
		_ = p.connection.SetWriteDeadline(time.Time{}) // The session's goroutines write too.
	}
}

// closeConnection calls closeConnection, and gives the program time to handle the end of the connection.
func (p *process) closeConnection(closeConnection func(net.Conn)) {
	deadline := time.Now().Add(disconnectTimeout)
	if p.connection != nil {
		_ = p.connection.SetWriteDeadline(deadline) // A closed connection needs no deadline.
		closeConnection(p.connection)
	}
	for p.connection != nil {
		if _, err := p.waitForEvent(context.Background(), deadline); err != nil {
			return
		}
	}
	select {
	case <-p.exited:
	case <-time.After(exitTimeout):
	}
}

// stopProgram returns when the program and its descendants have exited. It is idempotent.
func (p *process) stopProgram() {
	_, _ = p.supervisorInput.Close(), p.listener.Close() // Both fail only if they are closed already.
	<-p.exited
	p.setConnection(nil)
}
