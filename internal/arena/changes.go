package arena

import (
	"context"
	"errors"
	"slices"
	"time"

	"codebreaker/internal/rules/days"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/wake"
)

// onChanges acts on what the store announces, from this node or another.
func (a *Arena) onChanges(changes []store.Change) {
	a.outages.NoteChanges(changes) // first, since reading copies again may hang
	done := make(map[store.Change]bool, len(changes))
	var ranked []int64
	for _, change := range changes {
		echo := change.Echo
		change.Echo = false
		switch {
		case change.Topic == store.Say || change.Topic == store.Kick:
			if !echo {
				a.applyAdminOrder(change)
			}
		case done[change]:
		case change.Topic == store.StandingsChanged:
			ranked = append(ranked, change.Player)
		default:
			_ = a.reread(change) // logged
		}
		done[change] = true
	}

	// Every node learns of every result. With a query for each, the one goroutine
	// that follows other nodes would fall behind when they are busy.
	const playersAtOnce = 32
	for players := range slices.Chunk(ranked, playersAtOnce) {
		if a.leaderboards.ReloadPlayers(players...) != nil {
			for _, player := range players {
				a.stale.Store(store.Change{Topic: store.StandingsChanged, Player: player}, nil)
			}
		}
	}
}

func (a *Arena) applyAdminOrder(order store.Change) {
	for _, s := range a.roster.All() {
		if order.Topic == store.Say {
			s.notify(order.Subject)
		} else if names.Same(s.Identity().Name, order.Subject) {
			s.cancel(problem.New(problem.Kicked, "the operator has disconnected you"))
		}
	}
}

// reread brings one copy up to date, or leaves it for maintain to try again.
func (a *Arena) reread(change store.Change) (err error) {
	switch change.Topic {
	case store.PlayerChanged:
		a.waiting.PlayerChanged(change.Player)
		err = a.leaderboards.ReloadPlayers(change.Player)
		for _, s := range a.roster.Of(change.Player, "") {
			err = errors.Join(err, s.reloadAccount())
		}
	case store.KeyAdded:
		for _, s := range a.roster.Of(0, change.Subject) {
			err = errors.Join(err, s.reloadAccount())
		}
	case store.StandingsChanged:
		err = a.leaderboards.ReloadPlayers(change.Player)
	case store.GameClaimed:
		for _, s := range a.roster.Of(change.Player, "") {
			if p := s.play.Load(); p != nil {
				p.yieldTo(change.Subject, change.Version)
			}
		}
	case store.RoomChanged:
		if room := a.rooms.find(change.Subject); room != nil {
			err = room.reload(change.Version)
		}
	case store.DeadlinesMoved:
		err = a.reloadRooms()
	case store.WaitingChanged:
		a.waiting.Wake()
	case store.BansChanged:
		err = a.reloadBans()
	case store.AnythingChanged:
		err = transaction.ErrUnavailable // until Open has finished
		if a.opened.Load() {
			a.jobs.Wake() // an import may have brought some
			err = a.reloadEverything(a.jobs.Context())
		}
	}
	if err != nil {
		a.stale.Store(change, nil)
	}
	return err
}

func (a *Arena) reloadEverything(ctx context.Context) error {
	if err := a.leaderboards.Reload(ctx); err != nil {
		return err
	}
	a.waiting.Wake()
	err := errors.Join(a.reloadBans(), a.reloadRooms())
	for _, s := range a.roster.All() {
		if err == nil {
			err = s.reloadAccount()
		}
	}
	return err
}

// reloadBans also ends the sessions that are now banned.
func (a *Arena) reloadBans() error {
	if err := a.bans.Reload(); err != nil {
		return err
	}
	for _, s := range a.roster.All() {
		if err := s.checkBan(s.playerID()); err != nil {
			s.cancel(err)
		}
	}
	return nil
}

func (a *Arena) reloadRooms() (err error) {
	for _, room := range a.rooms.all() {
		err = errors.Join(err, room.reload(latest))
	}
	return err
}

// maintain retries failed rereads and, now and then, drops what has expired.
func (a *Arena) maintain(ctx context.Context) {
	const sweepEvery = 300 // seconds
	var backoff wake.Backoff
	for second := 1; wake.After(ctx, time.Second); second++ {
		a.leaderboards.MarkIdle()
		backoff.Failed(ctx, a.rereadStale(ctx))
		if second%sweepEvery == 0 {
			a.sweep()
		}
	}
}

func (a *Arena) rereadStale(ctx context.Context) (err error) {
	var changes []store.Change // listed first, since one that fails again goes back in
	for change := range a.stale.Range {
		changes = append(changes, change.(store.Change))
	}
	for _, change := range changes {
		if a.stale.Delete(change); ctx.Err() == nil {
			err = errors.Join(err, a.reread(change))
		}
	}
	return err
}

func (a *Arena) sweep() {
	now := a.store.Now()
	a.largeRooms.releaseAll()
	a.leaderboards.DropDaysBefore(days.Before(now))
	for more := true; more; { // a day's leaderboards have a row for everyone who played
		began := time.Now()
		err := a.db.Update(func(t *transaction.Tx) { more = t.PruneDailies(days.Before(now)) })
		more = more && err == nil && wake.After(a.jobs.Context(), 2*time.Since(began))
	}
	_ = a.endAbandonedRooms(a.jobs.Context()) // logged, and tried again at the next sweep
	_ = a.db.Update(func(t *transaction.Tx) { // logged, and tried again at the next sweep
		t.PruneSpentKeys()
		t.PruneBans()
		t.PruneNodes()
		t.PruneWriteChecks()
		t.PruneWaiters(a.store.Node())
	})
}
