package arena

import (
	"sync"
	"sync/atomic"
	"testing"

	"codebreaker/internal/state/transaction"
	"codebreaker/internal/testing/poll"
)

// assignLarge opens an assignment that counts as large.
func (w *world) assignLarge() string {
	code := w.assign(largeBoard, 1)
	w.ok(w.db.Update(func(t *transaction.Tx) {
		room, _ := t.Room(code)
		room.Version = largeRoomVersion
		t.UpdateRoom(room)
	}))
	return code
}

func TestPupilsWhoComeOneByOneShareTheCopyOfALargeRoom(t *testing.T) {
	onEachStore(t, func(w *world) {
		code, small := w.assignLarge(), w.assign(largeBoard, 1)
		ann := must(w.enter("ann").Join(code, ""))
		w.solveOwn(ann)
		ann.Close()
		bob := must(w.enter("bob").Join(code, ""))
		equal(w, "the same copy", bob.room == ann.room, true)
		equal(w, "entrants", bob.View().Room.Entrants, 2)
		bob.Close()
		must(w.enter("bob").Join(small, "")).Close()
		equal(w, "copies, with a small room used too", len(w.rooms.all()), 1)

		for range mostKeptRooms {
			must(w.enter("teacher").Results(w.assignLarge()))
		}
		equal(w, "copies, after many more", len(w.rooms.all()), mostKeptRooms)
		equal(w, "the oldest is dropped", w.rooms.find(code), nil)
		w.sweep()
		equal(w, "copies after a sweep", len(w.rooms.all()), 0)
	})
}

func TestLongReadsWaitForTheirTurn(t *testing.T) {
	onEachStore(t, func(w *world) {
		const others = 5 // more than the solver ever serves at once
		code, teacher := w.assignLarge(), w.enter("teacher")
		var reading sync.WaitGroup
		var served atomic.Int32
		release := make(chan struct{})
		defer reading.Wait()
		defer close(release)
		for range others {
			reading.Go(func() { _ = teacher.InTurn(func() { served.Add(1); <-release }) })
		}
		asking := func() int { return int(served.Load()) + w.SolverQueue() }
		poll.Until(w.T, "the others have every turn", func() bool { return asking() == others })
		reading.Go(func() { must(teacher.Results(code)) })
		reading.Go(func() { must(teacher.Stats("")) })
		poll.Until(w.T, "both wait", func() bool { return asking() == others+2 })
	})
}
