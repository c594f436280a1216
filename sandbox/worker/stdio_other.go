//go:build !linux

package worker

import "os"

type input struct{ inMatch bool }

func (*input) Read(buffer []byte) (int, error) { return os.Stdin.Read(buffer) }

type output struct{}

func (output) Write(data []byte) (int, error) { return os.Stdout.Write(data) }
