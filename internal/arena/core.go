package arena

import (
	"context"
	"strconv"
	"time"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/throttle"
	"codebreaker/internal/tools/typed"
	"codebreaker/internal/tools/wake"
)

// Core is what a package in internal/features may do with a session: read, write,
// enroll, spend and compute. A feature takes a *Session from the front end and
// asks for its Core. Front ends may not, which internal/testing/structure tests.
type Core struct{ session *Session }

// CoreOf returns a session's Core.
func CoreOf(s *Session) Core { return Core{s} }

// Visitor is what the door knows of whoever has connected.
func (c Core) Visitor() Visitor { return c.session.visitor }

// Player is the session's player as last read. Its ID is 0 until it is stored.
func (c Core) Player() store.Player { return c.session.currentAccount().player }

// Read runs a few short queries. The player's id is 0, and matches no row, if
// the player is not stored.
func (c Core) Read(fn func(tx *store.Tx, player int64) error) error { return c.session.read(fn) }

// ReadRounds is like Read. Use it when fn asks whether rounds are over. If fn meets any
// that are due to end, they are ended and fn runs again.
func (c Core) ReadRounds(fn func(tx *store.Tx, player int64) error) error {
	return c.session.readRounds(fn)
}

// ReadGames ends the player's overdue games, and then runs fn as ReadRounds does.
func (c Core) ReadGames(fn func(tx *store.Tx, player int64) error) error {
	return c.session.readGames(fn)
}

// EndOverdueGames ends the games of any player whose time has run out, as of
// when they fell due. Call it before reading that player's results.
func (c Core) EndOverdueGames(player int64) error { return c.session.arena.endOverdueGames(player) }

// Write runs fn in a transaction whose Actor is the session's player. After a
// conflict, fn runs again.
func (c Core) Write(fn func(*transaction.Tx) error) error { return c.session.write(fn) }

// Enroll stores the Actor of a Write, unless that has been done. Someone who
// only looks is never stored, so call it when there is something to keep.
func (c Core) Enroll(t *transaction.Tx) error { return c.session.enroll(t) }

// Spend takes one from what the session's address is allowed, or refuses.
func (c Core) Spend(a Allowance) error { return c.session.spend(c.session.arena.allowances.of(a)) }

// Solver returns the shared solver, and the context with which to call it. That
// says whose request it is, so that the solver can queue fairly.
func (c Core) Solver(ctx context.Context) (*solver.Pool, context.Context) {
	return c.session.arena.solver, c.session.asking(ctx)
}

// Compute does work that needs much CPU, in the session's turn at the solver.
// Quick work goes ahead of slow work. It fails if the solver is too busy.
// The context given to work ends with the session.
func (c Core) Compute(quick bool, work func(context.Context)) error {
	pool, ctx := c.Solver(c.session.ctx)
	return pool.Run(ctx, quick, func() { work(ctx) })
}

// WakeIn has the session's Changed fire after a time, for a feature with a clock of its own.
func (c Core) WakeIn(d time.Duration) *time.Timer {
	return time.AfterFunc(d, func() { wake.Nudge(c.session.changed) })
}

// Rank returns any player's row on a leaderboard, and none of the others.
func (c Core) Rank(key leaderboard.Key, player int64) views.Top {
	return c.session.arena.leaderboards.Top(key, 0, player)
}

// Reviewable reads one of the player's finished games, or one in a room that they
// oversee, once they may see its secret. The id "" is their latest.
func (c Core) Reviewable(id string) (g views.Game, err error) {
	err = c.ReadGames(func(tx *store.Tx, player int64) (err error) {
		g, err = c.session.reviewable(tx, player, id)
		return err
	})
	return g, err
}

// PlayerNamed finds a player by a name as someone typed it.
func PlayerNamed(tx *store.Tx, name string) (store.Player, error) {
	if name := names.Fold(name); names.WellFormed(name) {
		if player, found := tx.PlayerByName(name); found {
			return player, nil
		}
	}
	return store.Player{}, problem.New(problem.NotFound, "there is no player called %s", typed.Quote(name))
}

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
