package main

import (
	"net"
	"net/netip"
)

// findLANAddress returns the address that is most likely reachable from the local network, or the zero Addr if there is none.
func findLANAddress() netip.Addr {
	interfaces, _ := net.Interfaces() // an error leaves no candidates
	var candidates []netip.Addr
	for _, networkInterface := range interfaces {
		// A point-to-point interface is usually a VPN, which is not reachable from the LAN.
		if networkInterface.Flags&net.FlagRunning == 0 || networkInterface.Flags&(net.FlagLoopback|net.FlagPointToPoint) != 0 {
			continue
		}
		assigned, _ := networkInterface.Addrs()
		for _, address := range assigned {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				candidates = append(candidates, prefix.Addr())
			}
		}
	}
	return selectLANAddress(candidates)
}

// lanRanges is in order of preference: home routers assign 192.168/16 or 10/8, and container bridges mostly use 172.16/12.
var lanRanges = []netip.Prefix{
	netip.MustParsePrefix("192.168.0.0/16"), netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("0.0.0.0/0"),
}

func selectLANAddress(candidates []netip.Addr) netip.Addr {
	for _, network := range lanRanges {
		for _, candidate := range candidates {
			if network.Contains(candidate) && candidate.IsGlobalUnicast() {
				return candidate
			}
		}
	}
	return netip.Addr{}
}
