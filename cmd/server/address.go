package main

import (
	"net"
	"net/netip"
	"slices"
)

// rootURLs returns the address to open on this machine and, if there is one,
// the address for other devices.
func rootURLs(listening netip.AddrPort, interfaces func() []netip.Addr) (local, public string) {
	at := func(host netip.Addr) string {
		return "http://" + netip.AddrPortFrom(host, listening.Port()).String() + "/"
	}
	switch host := listening.Addr().Unmap(); {
	case host.IsLoopback():
		return at(host), ""
	case !host.IsUnspecified():
		return at(host), at(host)
	}
	local = at(netip.AddrFrom4([4]byte{127, 0, 0, 1}))
	hosts := slices.DeleteFunc(interfaces(), func(host netip.Addr) bool { return !host.IsGlobalUnicast() })
	if len(hosts) == 0 {
		return local, ""
	}
	return local, at(slices.MinFunc(hosts, func(a, b netip.Addr) int { return rank(a) - rank(b) }))
}

// containerRange is where Docker and WSL put the bridges that only this
// machine can reach. Some real networks use it too.
var containerRange = netip.MustParsePrefix("172.16.0.0/12")

// rank is lower for an address that a classroom is more likely to reach.
func rank(host netip.Addr) int {
	switch {
	case host.Is6():
		return 2
	case containerRange.Contains(host):
		return 1
	default:
		return 0
	}
}

// interfaceAddresses lists the addresses of connected interfaces other than
// VPN tunnels, without sending anything. What cannot be read is left out: the
// server works without it.
func interfaceAddresses() []netip.Addr {
	var hosts []netip.Addr
	interfaces, _ := net.Interfaces()
	for _, each := range interfaces {
		if each.Flags&net.FlagRunning == 0 || each.Flags&net.FlagPointToPoint != 0 {
			continue
		}
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				hosts = append(hosts, prefix.Addr())
			}
		}
	}
	return hosts
}
