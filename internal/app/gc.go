package app

// ServerGCPercent stands in for Go's 100. Nearly all of a busy server's heap is
// connections that stay, so leaving room for as much again in garbage would
// raise the price of each by a fifth. With much less, a crowd's guesses wait for the collector.
const ServerGCPercent = 50

// tuneGC gives way to an operator's GOGC.
func (p Process) tuneGC() {
	if p.SetGCPercent != nil && p.getenv("GOGC") == "" {
		p.SetGCPercent(ServerGCPercent)
	}
}
