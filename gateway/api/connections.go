package api

import (
	"net"
	"net/http"
	"sync"
)

// MaxConnectionsPerAddress bounds one client's HTTP connections, each of which can buffer a maximum-size
// header. A browser opens up to six. WebSockets are counted in gateway/socket.
const MaxConnectionsPerAddress = 15 * UsersPerAddress

// LimitConnections returns an http.Server ConnState hook that closes connections beyond their address's
// limit. A trusted proxy is exempt, since it carries many clients. With RATE_LIMITS=off it returns nil.
func (a *API) LimitConnections() func(net.Conn, http.ConnState) {
	if !a.cfg.RateLimits {
		return nil
	}
	var mu sync.Mutex
	connectionCounts := map[string]int{}
	return func(conn net.Conn, state http.ConnState) {
		if state == http.StateActive || state == http.StateIdle {
			return
		}
		peer := parseAddr(conn.RemoteAddr().String())
		if a.cfg.TrustedProxies.Contains(peer) {
			return
		}
		address := buildAddressKey(peer)
		mu.Lock()
		defer mu.Unlock()
		if state == http.StateNew {
			if connectionCounts[address]++; connectionCounts[address] > MaxConnectionsPerAddress {
				_ = conn.Close() // the server then reports StateClosed, which decrements the count
			}
		} else if connectionCounts[address]--; connectionCounts[address] == 0 {
			delete(connectionCounts, address)
		}
	}
}
