// Command with starts a private PostgreSQL, and runs a command with its URL in its environment:
//
//	go run ./storage/servicetest/with go test ./storage/...
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"

	"felt/storage/servicetest"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(arguments []string) (err error) {
	if len(arguments) == 0 {
		return errors.New("usage: with COMMAND [ARGUMENT...]")
	}
	postgres, err := servicetest.NewPostgres()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, postgres.Close()) }()

	command := exec.Command(arguments[0], arguments[1:]...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	command.Env = append(os.Environ(), servicetest.RequiredVariable+"=1",
		servicetest.DatabaseURLVariable+"="+postgres.URL)
	return command.Run()
}
