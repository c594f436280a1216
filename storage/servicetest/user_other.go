//go:build !linux

package servicetest

import "syscall"

func chownToServiceUser(string) error { return nil }

func buildProcessAttributes() *syscall.SysProcAttr { return nil }
