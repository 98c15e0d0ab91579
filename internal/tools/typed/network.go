package typed

import "net/netip"

// ParseNetwork reads a CIDR or a single address.
func ParseNetwork(text string) (network netip.Prefix, ok bool) {
	text = Fold(text)
	network, _ = netip.ParsePrefix(text)
	if address, err := netip.ParseAddr(text); err == nil {
		network = netip.PrefixFrom(address, address.BitLen()) // without its zone
	}
	// Addresses are unmapped before they are checked, so the IPv6 form of an IPv4 network would match nobody.
	if network = network.Masked(); network.Addr().Is4In6() {
		network = netip.PrefixFrom(network.Addr().Unmap(), network.Bits()-96)
	}
	return network, network.IsValid()
}
