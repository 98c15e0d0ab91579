package arena

// InTurn does a short piece of a report within the solver's share of the
// processors, which goes round addresses and players. It fails if the session ends.
// work must not wait for the client, or ask the solver.
func (s *Session) InTurn(work func()) error { return s.arena.solver.RunReport(s.asking(s.ctx), work) }
