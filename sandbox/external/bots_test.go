package external

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"felt/protocol/lab"
	"felt/sandbox"
)

// TestMain runs the test binary as a bot if its arguments are a role, a behavior, and further arguments of that role.
func TestMain(m *testing.M) {
	sandbox.RunWorkerIfRequested()
	RunSupervisorIfRequested()
	switch append(os.Args, "")[1] {
	case "lab-bot":
		for bot := newLabBot(os.Args[2], os.Args[3]); bot.playConnection(); {
		}
	case "acpc-bot":
		runACPCBot(os.Args[2], net.JoinHostPort(os.Args[3], os.Args[4]))
	case "dealer":
		runDealer(os.Args[2])
	default:
		// The race detector otherwise delays each child's exit by a second.
		exitOnError(os.Setenv("GORACE", os.Getenv("GORACE")+" atexit_sleep_ms=0"))
		m.Run()
	}
}

func exitOnError(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// labBot checks or calls, and logs every message to a file named after its process id.
type labBot struct {
	behavior     string
	log          *os.File
	requestCount int
}

type labMessage struct {
	Type      lab.MessageType
	RequestID string
	Reason    string
	State     lab.State
	History   []lab.HandStep
	Net       [2]int
}

func newLabBot(behavior, logDirectory string) *labBot {
	log, err := os.Create(filepath.Join(logDirectory, strconv.Itoa(os.Getpid())))
	exitOnError(err)
	return &labBot{behavior: behavior, log: log}
}

func (b *labBot) playConnection() (shouldReconnect bool) {
	token := os.Getenv("FELT_TOKEN")
	if b.behavior == "wrong-token" {
		token += "x"
	}
	dialer := ws.Dialer{Header: ws.HandshakeHeaderHTTP(http.Header{"Authorization": {"Bearer " + token}})}
	connection, _, _, err := dialer.Dial(context.Background(), os.Getenv("FELT_URL"))
	exitOnError(err)
	defer connection.Close()
	send := func(format string, values ...any) {
		exitOnError(wsutil.WriteClientText(connection, fmt.Appendf(nil, format, values...)))
	}
	send(`{"type":"hello","protocol":"lab-v1"}`)
	for lateRequestID := ""; ; {
		text, err := wsutil.ReadServerText(connection)
		if err != nil {
			return false
		}
		fmt.Fprintf(b.log, "%s\n", text)
		var message labMessage
		exitOnError(json.Unmarshal(text, &message))
		if message.Type == lab.TypeMatchFinished && strings.HasSuffix(b.behavior, "-after-match") {
			return b.behavior == "reconnect-after-match"
		}
		if message.Type != lab.TypeRequest {
			continue
		}
		const submitFormat = `{"type":"action.submit","requestId":%q,"action":{"kind":%q}}`
		if b.requestCount++; b.requestCount == 3 {
			switch b.behavior {
			case "crash":
				fmt.Fprintln(os.Stderr, strings.Repeat("noise\n", 1000)+"\x1b[2Jthe cause")
				os.Exit(3)
			case "hang":
				fmt.Fprintln(os.Stderr, "thinking")
				_, _ = io.Copy(io.Discard, connection)
			case "print":
				fmt.Print(strings.Repeat("x", 2*maxOutputBytes))
			case "oversize":
				send("%s", strings.Repeat(" ", lab.MaxMessageBytes+1))
			case "reconnect":
				return true
			case "illegal":
				send("not JSON")
				send(submitFormat, message.RequestID, "raise_to")
			case "late":
				lateRequestID = message.RequestID
				continue
			}
		}
		if b.requestCount == 4 && lateRequestID != "" {
			send(submitFormat, lateRequestID, "fold")
		}
		send(submitFormat, message.RequestID, map[bool]string{true: "check", false: "call"}[message.State.Legal.Check])
	}
}

// runACPCBot answers action on each turn, and ends its lines with a bare LF. An action with the prefix VERSION replaces the version line.
func runACPCBot(action, address string) {
	connection, err := net.Dial("tcp", address)
	exitOnError(err)
	version := ""
	if strings.HasPrefix(action, "VERSION") {
		version = action
	}
	fmt.Fprintf(connection, "%s\n# a comment\n", cmp.Or(version, "VERSION:2.0.0"))
	for lines := bufio.NewScanner(connection); lines.Scan(); {
		fields := strings.Split(lines.Text(), ":")
		rounds := strings.Split(fields[3], "/")
		round := rounds[len(rounds)-1]
		actorPosition := strings.Count(round, "c") + strings.Count(round, "r")
		if len(rounds) == 1 {
			actorPosition++
		}
		holeCards, _, _ := strings.Cut(fields[4], "/")
		isOver := strings.HasSuffix(round, "f") || len(holeCards) == len("AsAs|AsAs")
		if !isOver && fields[1] == strconv.Itoa(actorPosition%2) {
			fmt.Fprintf(connection, "%s:%s\n", lines.Text(), action)
		}
	}
}
