package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"felt/config"
)

// runWithConfig calls run with the settings from the environment. The first SIGINT
// or SIGTERM cancels its context, and a second terminates the process.
func runWithConfig(run func(context.Context, config.Config) error) error {
	cfg, err := config.Load(config.ParseEnviron(os.Environ()))
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	return run(ctx, cfg)
}
