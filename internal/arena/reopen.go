package arena

// Reopen takes back Close. A takeover in between shows at the next move.
func (p *Play) Reopen() { p.session.hold(p) }
