package app

// serverGCPercent stands in for Go's 100. Nearly all of a busy server's heap is
// connections that stay, so leaving room for as much again in garbage would
// raise the price of each by more than a third.
const serverGCPercent = 33

// tuneGC gives way to an operator's GOGC.
func (p Process) tuneGC() {
	if p.SetGCPercent != nil && p.getenv("GOGC") == "" {
		p.SetGCPercent(serverGCPercent)
	}
}
