package lab

import (
	"bytes"
	"encoding/json"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gobwas/ws"
	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"felt/actors/connection"
	"felt/actors/system"
	"felt/protocol/lab"
	"felt/storage/labdb"
	"felt/storage/sqldb"
	"felt/storage/sqldb/sqldbtest"
	"felt/storage/tokens"
)

// sentMessage has the fields of all server messages that the tests read.
type sentMessage struct {
	Type                      lab.MessageType
	RequestID, Reason, Ending string
	Table                     lab.Table
	isDeferred                bool
}

// fakeSocket records the messages written to it.
type fakeSocket struct {
	connection.Socket
	t                *testing.T
	botID, tokenHash string

	mu        sync.Mutex
	listener  connection.Listener
	messages  []sentMessage
	closeCode int
}

func (s *fakeSocket) Listen(listener connection.Listener) { s.listener = listener }
func (s *fakeSocket) Write(frames []byte)                 { s.recordFrames(frames, false) }
func (s *fakeSocket) WriteDeferred(frames []byte)         { s.recordFrames(frames, true) }
func (s *fakeSocket) Ping()                               { s.listener.OnControlFrame() }

func (s *fakeSocket) Close(code int, _ string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closeCode == 0 {
		s.closeCode = code
	}
}

func (s *fakeSocket) recordFrames(frames []byte, isDeferred bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for reader := bytes.NewReader(frames); reader.Len() > 0; {
		message := sentMessage{isDeferred: isDeferred}
		assert.NoError(s.t, json.Unmarshal(ws.MustReadFrame(reader).Payload, &message))
		s.messages = append(s.messages, message)
	}
}

// requireMessages requires that exactly expectedTypes were written since the last call, and returns the last message.
func (s *fakeSocket) requireMessages(expectedTypes ...lab.MessageType) (last sentMessage) {
	s.t.Helper()
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	var types []lab.MessageType
	for _, last = range s.messages {
		types = append(types, last.Type)
	}
	require.Equal(s.t, expectedTypes, types)
	s.messages = nil
	return last
}

func (s *fakeSocket) getCloseCode() int {
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closeCode
}

func (s *fakeSocket) submitAction(request sentMessage, kind lab.StepKind) {
	s.listener.OnMessage([]byte(`{"type":"action.submit","requestId":"` + request.RequestID + `","action":{"kind":"` + string(kind) + `"}}`))
}

// fixture is a Service on SQLite, with fake sockets and synctest's clock.
type fixture struct {
	*Service
	t *testing.T
}

func runWithFixture(t *testing.T, test func(f *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		clock, location := clockwork.NewRealClock(), sqldb.Location{DataDir: t.TempDir()}
		db, sys := sqldbtest.OpenAt(t, location, sqldb.Main), system.New(clock, zerolog.Nop(), prometheus.NewRegistry())
		service, err := Start(t.Context(), Options{
			System: sys, Store: labdb.New(db, clock), Location: location, DecisionTimeout: 10 * time.Second,
			SeatKind: sys.RegisterKind("seat", system.Inline, system.StopChildren), MatchKind: sys.RegisterKind("match", system.Inline, system.StopChildren),
		})
		require.NoError(t, err)
		t.Cleanup(func() {
			assert.NoError(t, service.Close())
			time.Sleep(time.Minute) // the goroutine of Proto.Actor's dead-letter throttle exits after its period
		})
		require.NoError(t, service.StartLocal(t.Context()))
		go service.RunReconciler(t.Context())
		test(&fixture{Service: service, t: t})
	})
}

func (f *fixture) requireTable(table *labdb.Table, err error) *labdb.Table {
	require.NoError(f.t, err)
	return table
}

func (f *fixture) connectBot(botID, tokenHash string) *fakeSocket {
	socket := &fakeSocket{t: f.t, botID: botID, tokenHash: tokenHash}
	f.RegisterBot(botID, tokenHash, socket)
	synctest.Wait()
	socket.listener.OnMessage([]byte(`{"type":"hello","protocol":"lab-v1"}`))
	synctest.Wait()
	return socket
}

func (f *fixture) connectNewBot(accountID string) *fakeSocket {
	bot, token, err := f.Store.CreateBot(f.t.Context(), accountID, "Bot", "")
	require.NoError(f.t, err)
	socket := f.connectBot(bot.ID, tokens.Hash(token))
	socket.requireMessages(lab.TypeAccepted)
	return socket
}

func (f *fixture) connectSpectator(tableID string) *fakeSocket {
	socket := &fakeSocket{t: f.t}
	f.RegisterSpectator(tableID, socket)
	synctest.Wait()
	return socket
}

// startMatch starts a match at table 03. The first request is for ann.
func (f *fixture) startMatch(hands int) (ann, bob *fakeSocket, firstRequest sentMessage) {
	ann, bob = f.connectNewBot("ann"), f.connectNewBot("bob")
	f.requireTable(f.Store.TakeSeat(f.t.Context(), "ann", ann.botID, "03", 0))
	table := f.requireTable(f.Store.TakeSeat(f.t.Context(), "bob", bob.botID, "03", 1))
	f.NotifyTablesChanged(f.requireTable(f.Store.StartMatch(f.t.Context(), "ann", table, hands, 0)))
	bob.requireMessages(lab.TypeSeatAssigned, lab.TypeMatchStarted)
	return ann, bob, ann.requireMessages(lab.TypeSeatAssigned, lab.TypeMatchStarted, lab.TypeRequest)
}
