//go:build !linux

package socket

func newTransport(Pacer) (transport, error) { return goroutineTransport{}, nil }
