package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strconv"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/rs/zerolog"

	"felt/cmd/felt/app"
	"felt/config"
)

// shutdownTimeout keeps a shutdown within the documented 5 seconds.
const shutdownTimeout = 4 * time.Second

type serveCommand struct {
	LAN bool `help:"Listen on every interface, and print an address that phones on this network can reach."`
}

func (*serveCommand) Help() string {
	return "Settings come from the environment: PORT (3003), HOST (127.0.0.1), DATA_DIR (./data), PUBLIC_URL behind a proxy, " +
		"and the rest in docs/configuration.md. Logs are JSON lines on standard error. Open tables survive a stop or a crash."
}

func (c *serveCommand) Run() error { return runWithConfig(c.runServer) }

func (c *serveCommand) runServer(ctx context.Context, cfg config.Config) error {
	adjustGCPercent()
	if c.LAN {
		cfg.Host = "0.0.0.0"
	}
	// WebSockets have a heartbeat and requests have deadlines, so TCP keepalive is disabled.
	listener, err := (&net.ListenConfig{KeepAlive: -1}).Listen(ctx, "tcp", net.JoinHostPort(cfg.Host, strconv.Itoa(cfg.Port)))
	if err != nil {
		hint := "set PORT or HOST to an address that is not in use"
		if errors.Is(err, os.ErrPermission) {
			hint = "set PORT to 1024 or higher"
		}
		return fmt.Errorf("cannot listen on %s port %d (%w): %s", cfg.Host, cfg.Port, findRootCause(err), hint)
	}
	defer func() { _ = listener.Close() }()
	local, lan := buildURLs(netip.MustParseAddrPort(listener.Addr().String()))

	zerolog.TimeFieldFormat = "2006-01-02T15:04:05.000Z07:00"
	log := zerolog.New(os.Stderr).Level(cfg.LogLevel).With().Timestamp().Logger()
	server, err := app.New(ctx, app.Options{Config: cfg, Clock: clockwork.NewRealClock(), Log: log, InviteURL: lan})
	if err != nil {
		return err
	}
	served := make(chan error, 1)
	go func() { served <- server.Serve(listener) }()
	printURLs(local, lan, cfg.PublicURL)
	log.Info().Str("event", "serving").Str("address", listener.Addr().String()).Str("version", getVersion()).Send()

	select {
	case err = <-served:
	case <-ctx.Done():
	}
	log.Info().Str("event", "stopping").Send()
	shutdownCtx, cancel := context.WithTimeout(context.Background(), shutdownTimeout)
	defer cancel()
	return errors.Join(err, server.Close(shutdownCtx))
}

func findRootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

func printURLs(local, lan, public string) {
	fmt.Println("Felt is running at " + local)
	if lan != "" {
		fmt.Println("On this network:   " + lan)
	}
	if public != "" {
		fmt.Println("Public address:    " + public)
	}
}

// buildURLs returns the server's URL on this machine and, if it listens on every interface, its URL on the LAN.
func buildURLs(bound netip.AddrPort) (local, lan string) {
	formatURL := func(host netip.Addr) string { return "http://" + netip.AddrPortFrom(host, bound.Port()).String() }
	if !bound.Addr().IsUnspecified() {
		return formatURL(bound.Addr()), ""
	}
	if host := findLANAddress(); host.IsValid() {
		lan = formatURL(host)
	}
	return formatURL(netip.AddrFrom4([4]byte{127, 0, 0, 1})), lan
}
