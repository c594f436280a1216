//go:build !linux

package worker

func listSystemRestrictions() []restriction { return nil }
