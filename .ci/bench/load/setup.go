//go:build linux

package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gobwas/ws"
)

const setupWorkerCount = 16

// seatAllPlayers signs in, connects, seats and readies every player. It starts no match.
func seatAllPlayers(o *options, deadline time.Time) []*table {
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	// The client uses no proxy and follows no redirect, so every request stays on loopback.
	client := &http.Client{
		Transport:     &http.Transport{MaxIdleConnsPerHost: setupWorkerCount},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	defer client.CloseIdleConnections()

	tables := make([]*table, o.tableCount)
	var claimedCount atomic.Int64
	var workers sync.WaitGroup
	for range setupWorkerCount {
		workers.Go(func() {
			for index := int(claimedCount.Add(1)) - 1; index < len(tables); index = int(claimedCount.Add(1)) - 1 {
				tables[index] = seatTable(ctx, o, client, index)
			}
		})
	}
	workers.Wait()
	return tables
}

func seatTable(ctx context.Context, o *options, client *http.Client, index int) *table {
	t := &table{
		index:        index,
		isSampled:    index%o.samplingRatio == 0,
		actionRandom: rand.New(rand.NewPCG(o.seed, uint64(2*index))),
		timingRandom: rand.New(rand.NewPCG(o.seed, uint64(2*index+1))),
	}
	var clients []*lobbyClient
	var roomCode string
	for seat := range o.seatCount {
		p := &player{table: t, eventVersion: -1}
		c := dialServer(ctx, o.address, p, signInAsGuest(ctx, client, o.address, fmt.Sprintf("p%d-%d", index, seat)))
		t.players, clients = append(t.players, p), append(clients, c)
		c.waitForMessage(`"session.ready"`)
		if seat == 0 {
			ack := c.sendRequest(`"type":"room.create","settings":{"maxSeats":%d,"startStack":%d,"smallBlind":5,"bigBlind":10}`, o.seatCount, startStack)
			t.roomID, roomCode = string(findField(ack, "roomId")), string(findField(ack, "roomCode"))
		} else {
			c.sendRequest(`"type":"room.join","roomCode":%s`, roomCode)
		}
	}
	for _, c := range clients {
		c.sendRequest(`"type":"game.ready","roomId":%s,"ready":true`, t.roomID)
	}
	for _, c := range clients {
		c.detachSocket()
	}
	return t
}

func signInAsGuest(ctx context.Context, client *http.Client, address, displayName string) (sessionToken string) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+address+"/api/auth/guest", strings.NewReader(`{"displayName":"`+displayName+`"}`))
	exitOnError(err, "sign in")
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	exitOnError(err, "sign in")
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, 1<<16))
	exitOnError(err, "sign in")
	cookies := response.Cookies()
	index := slices.IndexFunc(cookies, func(cookie *http.Cookie) bool { return cookie.Name == "felt_session" })
	if response.StatusCode != http.StatusCreated || index < 0 {
		exitf("sign in: expected 201 and the felt_session cookie, got %s %s", response.Status, body)
	}
	return cookies[index].Value
}

// lobbyClient is a player before the match, when blocking I/O is fast enough.
type lobbyClient struct {
	*player
	conn *net.TCPConn
}

func dialServer(ctx context.Context, address string, p *player, sessionToken string) *lobbyClient {
	dialer := ws.Dialer{Header: ws.HandshakeHeaderString("Cookie: felt_session=" + sessionToken + "\r\n")}
	conn, buffered, _, err := dialer.Dial(ctx, "ws://"+address+"/ws/poker")
	exitOnError(err, "upgrade to a WebSocket")
	if buffered != nil {
		input, _ := buffered.Peek(buffered.Buffered())
		p.unreadBytes = slices.Clone(input)
		ws.PutReader(buffered)
	}
	c := &lobbyClient{p, conn.(*net.TCPConn)}
	deadline, _ := ctx.Deadline()
	exitOnError(c.conn.SetDeadline(deadline), "set the deadline")
	exitOnError(c.conn.SetLinger(0), "set SO_LINGER") // TIME_WAIT entries would slow the next run
	return c
}

func (c *lobbyClient) sendRequest(fieldsFormat string, args ...any) (ack []byte) {
	c.writeFrame(ws.OpText, fmt.Appendf(nil, `{"requestId":"lobby-%d",%s}`, c.requestCount, fmt.Sprintf(fieldsFormat, args...)))
	c.requestCount++
	return c.waitForMessage(`"ack"`)
}

func (c *lobbyClient) writeFrame(opCode ws.OpCode, payload []byte) {
	_, err := c.conn.Write(appendFrame(nil, opCode, payload))
	exitOnError(err, "write a frame")
}

// waitForMessage returns the next message whose type is expectedType, a JSON string.
func (c *lobbyClient) waitForMessage(expectedType string) []byte {
	for {
		opCode, message, remainder, isComplete := cutFrame(c.unreadBytes)
		if !isComplete {
			buffer := slices.Grow(c.unreadBytes, 2048)
			byteCount, err := c.conn.Read(buffer[len(buffer):cap(buffer)])
			exitOnError(err, "wait for "+expectedType)
			c.unreadBytes = buffer[:len(buffer)+byteCount]
			continue
		}
		c.unreadBytes = remainder
		switch opCode {
		case ws.OpPing:
			c.writeFrame(ws.OpPong, message)
		case ws.OpText:
			messageType := string(findField(message, "type"))
			if messageType == `"game.error"` {
				c.failRun("a request was rejected", message)
			}
			if c.validateIfSampled(message); messageType == expectedType {
				return message
			}
		}
	}
}

// detachSocket moves the socket from Go's poller to c.fd, for the eventLoop.
func (c *lobbyClient) detachSocket() {
	raw, err := c.conn.SyscallConn()
	exitOnError(err, "detach the socket")
	exitOnError(raw.Control(func(fd uintptr) { c.fd, err = syscall.Dup(int(fd)) }), "detach the socket")
	exitOnError(err, "dup")
	exitOnError(c.conn.Close(), "detach the socket")
}
