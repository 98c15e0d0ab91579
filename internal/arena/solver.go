package arena

import (
	"context"
	"strconv"

	"codebreaker/internal/rules/solver"
	"codebreaker/internal/tools/throttle"
)

// InTurn does a short piece of a report within the solver's share of the
// processors, which goes round addresses and players. It fails if the session ends.
// work must not wait for the client, or ask the solver.
func (s *Session) InTurn(work func()) error { return s.arena.solver.RunReport(s.asking(s.ctx), work) }

// asking tells the solver whose request it is, so that it can queue fairly.
// Guests who have no account yet count as one player for each address.
func (s *Session) asking(ctx context.Context) context.Context {
	player := s.visitor.Key
	if id := s.playerID(); id != 0 {
		player = strconv.FormatInt(id, 10)
	}
	return solver.WithAsker(ctx, solver.Asker{Player: player, Network: throttle.NetworkOf(s.visitor.Address)})
}
