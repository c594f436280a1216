//go:build !linux

package training

func requestHugePages([]float32) {}
