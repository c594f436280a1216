//go:build unix && !linux

package clustertest

import (
	"errors"
	"testing"
)

func newNetwork(testing.TB, int, ...string) (network, error) {
	return nil, errors.New("network namespaces require Linux")
}
