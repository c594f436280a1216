// Package poker is the HTTP surface of rooms: the WebSocket at /ws/poker, and the finished
// hands under /api/poker, each filtered to the cards that the caller may see.
package poker

import (
	"github.com/prometheus/client_golang/prometheus"

	"felt/actors/connection"
	"felt/gateway/api"
	"felt/gateway/auth"
	"felt/gateway/socket"
	"felt/storage/journal"
)

// Options are the dependencies of the surface.
type Options struct {
	Users       *auth.Service
	Sockets     *socket.Acceptor
	Connections *connection.Service
	Journal     *journal.Journal
	Metrics     prometheus.Registerer
}

// Register adds /ws/poker and the endpoints under /api/poker.
func Register(a *api.API, options Options) {
	registerSocket(a, options)
	registerHands(a, options)
}
