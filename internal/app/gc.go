package app

// ServerGCPercent replaces Go's default GOGC of 100. Nearly all of a busy server's heap is
// open connections, and at 100 each would take a fifth more memory. With a much lower
// value, guesses wait for the collector.
const ServerGCPercent = 50

// tuneGC sets ServerGCPercent, unless the operator has set GOGC.
func (p Process) tuneGC() {
	if p.SetGCPercent != nil && p.getenv("GOGC") == "" {
		p.SetGCPercent(ServerGCPercent)
	}
}
