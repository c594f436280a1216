// Package roomstest holds the acceptance tests of rooms. They drive a whole server through its WebSocket and HTTP
// endpoints.
package roomstest
