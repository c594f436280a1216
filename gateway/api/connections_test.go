package api_test

import (
	"net"
	"net/http"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"

	"felt/gateway/api"
	"felt/gateway/apitest"
)

// fakeConn has any remote address, since loopback has only one on some systems.
type fakeConn struct {
	net.Conn
	address string
	closed  bool
}

func (p *fakeConn) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(p.address), 9))
}

func (p *fakeConn) Close() error {
	p.closed = true
	return nil
}

func TestConnectionsAreLimitedPerAddress(t *testing.T) {
	const proxy, client = "10.0.0.1", "192.0.2.1"
	onConnState := apitest.Start(t, map[string]string{"TRUSTED_PROXIES": proxy}).API.LimitConnections()
	tryConnect := func(address string) bool {
		conn := &fakeConn{address: address}
		if onConnState(conn, http.StateNew); conn.closed {
			onConnState(conn, http.StateClosed)
		}
		return !conn.closed
	}
	for range api.MaxConnectionsPerAddress {
		assert.True(t, tryConnect(client) && tryConnect(proxy))
	}
	assert.False(t, tryConnect(client))
	assert.True(t, tryConnect(proxy))
	assert.True(t, tryConnect("192.0.2.2"))

	onConnState(&fakeConn{address: client}, http.StateHijacked)
	assert.True(t, tryConnect(client))
	assert.False(t, tryConnect(client))
}
