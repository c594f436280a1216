package main

import (
	"net/netip"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestHomeNetworkIsPreferredToContainerBridge(t *testing.T) {
	var candidates []netip.Addr
	require.False(t, selectLANAddress(candidates).IsValid())
	for _, expected := range []string{"172.17.0.1", "10.0.0.7", "192.168.1.20"} {
		candidates = append(candidates, netip.MustParseAddr("fe80::1"), netip.MustParseAddr("169.254.3.4"), netip.MustParseAddr(expected))
		require.Equal(t, expected, selectLANAddress(candidates).String())
	}
}
