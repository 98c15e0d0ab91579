package rooms

import (
	"fmt"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// Order is an action of the room command.
type Order struct {
	Action  string
	Name    string // an entrant's, as typed, or # and the seat's number
	Number  int    // of the seat, in place of Name
	NewName string
	By      time.Duration
	Due     typed.When
	Zone    string // of Due; "" for the room's
	Yes     bool   // delete goes ahead
}

// OrderResult is an order that has been carried out.
type OrderResult struct {
	Action   string
	Room     string
	Name     string    // the entrant's, as it now stands
	Deadline time.Time // after extend or due, in the zone to show it in
	Later    int       // entrants who keep a deadline after that one
	Attempt  int       // after retake
	Deletion *Deletion // after delete
	// OfferLock says that a removed entrant has no key, so only a lock keeps them out.
	OfferLock bool
	SeatCode  string // takes a released seat; only its hash is stored
	Connected bool   // the owner of a released seat is in the room
	OldName   string // of an entrant whose name may have changed
}

// SeatState is an entrant's seat, as the host manages it.
type SeatState struct {
	Number   int
	Name     string
	Removed  bool
	Released bool
}

type action func(*Tx, Order) (OrderResult, error)

var actions = map[string]action{
	"lock":    func(r *Tx, _ Order) (OrderResult, error) { return r.setLocked(true) },
	"unlock":  func(r *Tx, _ Order) (OrderResult, error) { return r.setLocked(false) },
	"remove":  beforeEnd(onEntrant(false, (*Tx).remove)),
	"readmit": beforeEnd(onEntrant(true, (*Tx).readmit)),
	"rename":  (*Tx).rename,
	"release": beforeEnd(onEntrant(false, (*Tx).releaseSeat)),
	"extend":  (*Tx).extend,
	"due":     (*Tx).setDue,
	"retake":  onEntrant(false, (*Tx).retake),
	"delete":  (*Tx).endForDeletion,
	"end":     (*Tx).end,
}

// Manage carries out an order of the room's host or of an admin.
func (r *Tx) Manage(order Order) (OrderResult, error) {
	act := actions[order.Action]
	if act == nil {
		return OrderResult{}, problem.New(problem.Internal, "room %s has no handler", order.Action)
	}
	return act(r, order)
}

// onEntrant gives an action the entrant whom the order names, among those who
// have been removed or among the others.
func onEntrant(removed bool, act func(*Tx, store.Entrant, Order) (OrderResult, error)) action {
	return func(r *Tx, order Order) (OrderResult, error) {
		e, err := r.entrantNamed(order, removed)
		if err != nil {
			return OrderResult{}, err
		}
		return act(r, e, order)
	}
}

// beforeEnd refuses an action that would rewrite a final result.
func beforeEnd(act action) action {
	return func(r *Tx, order Order) (OrderResult, error) {
		if r.Ended() {
			return OrderResult{}, refused("room %s has ended, so its results stand and %s is no longer possible",
				r.Room.Code, order.Action)
		}
		return act(r, order)
	}
}

func (r *Tx) setLocked(locked bool) (OrderResult, error) {
	r.Room.Locked = locked
	return OrderResult{}, r.EndedError()
}

// end is refused to the host of a challenge who has played in it, for as long as it would turn
// another's game into a loss. A race needs no such rule, since its open round counts for nobody.
func (r *Tx) end(Order) (OrderResult, error) {
	room := r.Room
	if !r.Ended() && !room.SharedClock && !room.PlayedAlone() &&
		r.Actor.Hosts(room) && r.HasGamesIn(room.Code, r.Actor.ID) {
		playing := slices.DeleteFunc(notRemoved(r.entrants(), r.Actor.ID),
			func(e store.Entrant) bool { return e.Name == "" || r.finishedLastRound(e) })
		if len(playing) > 0 {
			return OrderResult{}, refused("you have played in %s %s, so you cannot end it while that would be a loss "+
				"for %s; room %[2]s lock keeps newcomers out", room.Kind, room.Code, listed(playing))
		}
	}
	r.endNow()
	return OrderResult{}, nil
}

// finishedLastRound reports whether an entrant has finished the last round.
func (r *Tx) finishedLastRound(e store.Entrant) bool {
	g, moved := r.Game(e.GameID(r.Room.Rounds))
	return moved && g.Outcome != game.Playing
}

func (r *Tx) remove(e store.Entrant, _ Order) (OrderResult, error) {
	// A round on a shared clock would wait for a co-teacher who has only looked in.
	if e.Player == r.Room.Host || r.Room.IsHostSeat(e) && !r.Room.SharedClock {
		return OrderResult{}, refused("the host cannot be removed")
	}
	e.Removed, e.Released, e.KeepsRow = true, false, r.HasGamesIn(r.Room.Code, e.Player)
	r.putEntrant(e)
	r.endRoundIfAllDone()
	canReturn := r.Room.Class == "" && !r.Room.Locked && !r.Ended() && len(r.Keys(e.Player)) == 0
	return OrderResult{Name: e.Name, OfferLock: canReturn}, nil
}

// missedLastRound reports whether the latest round to end on a shared clock did so before the entrant had finished.
func (r *Tx) missedLastRound(e store.Entrant) bool {
	round := r.Round.Number
	if r.Phase() == Running {
		round--
	}
	g, moved := r.Game(store.RoomGameID(r.Room.Code, round, e.Player))
	cutOff := !moved || g.Outcome == game.Lost && len(g.Guesses) < r.Room.Rules.Limit
	return r.Room.SharedClock && round >= e.FirstRound && cutOff
}

func (r *Tx) readmit(e store.Entrant, _ Order) (OrderResult, error) {
	if e.KeepsRow && r.missedLastRound(e) { // or a host could force a loss, and leave no sign of it
		return OrderResult{}, refused("a round has ended without %s, so their row stays marked as removed",
			typed.Quote(e.Name))
	}
	others, oldName := notRemoved(r.Entrants(r.Room.Code)), e.Name
	e.Name, e.Removed, e.KeepsRow = r.distinctName(e.Name, others), false, false
	r.putEntrant(e)
	return OrderResult{Name: e.Name, OldName: oldName}, r.checkSpace(len(others))
}

// rename also finds a removed entrant who keeps a row, whose name may be why they were removed.
func (r *Tx) rename(order Order) (OrderResult, error) {
	if r.Room.Class != "" {
		return OrderResult{}, refused("a pupil has one name in all of the class's rooms; to change it, use: "+
			"class %s rename NAME --name NEW", r.Room.Class)
	}
	e, err := r.entrantNamed(order, false)
	if problem.CodeOf(err) == problem.NotFound {
		if removed, _ := r.entrantNamed(order, true); removed.KeepsRow {
			e, err = removed, nil
		}
	}
	if err != nil {
		return OrderResult{}, err
	}
	return r.renameEntrant(e, order)
}

func (r *Tx) renameEntrant(e store.Entrant, order Order) (_ OrderResult, err error) {
	oldName := e.Name
	if e.Name, err = r.checkName(order.NewName); err != nil {
		return OrderResult{}, err
	}
	others := notRemoved(r.Entrants(r.Room.Code), e.Player)
	switch at := r.holderOf(e.Name, others); {
	case e.Name == "":
		return OrderResult{}, problem.New(problem.Usage, "the new name is empty")
	case at >= 0:
		return OrderResult{}, problem.New(problem.NameTaken, "%s is in this room already", typed.Quote(others[at].Name))
	}
	// A name stays with the games that were played under it, or a host could swap two results.
	wanted := names.LookOf(e.Name)
	playedAs := func(e store.Entrant) bool { return e.FormerName != "" && wanted.Like(names.LookOf(e.FormerName)) }
	if at := slices.IndexFunc(others, playedAs); at >= 0 {
		return OrderResult{}, problem.New(problem.NameTaken,
			"%s has played as %s, so nobody else can be given that name",
			listed(others[at:at+1]), typed.Quote(e.Name))
	}
	if e.FormerName == "" && r.HasGamesIn(r.Room.Code, e.Player) {
		e.FormerName = oldName
	}
	if playedAs(e) {
		e.FormerName = ""
	}
	e.NameFixed = true
	r.putEntrant(e)
	return OrderResult{Name: e.Name, OldName: oldName}, nil
}

func (r *Tx) releaseSeat(e store.Entrant, _ Order) (OrderResult, error) {
	if r.Room.Class != "" {
		return OrderResult{}, refused("a pupil's seat stays theirs; "+
			"for one who lost their code, use: class %s code NAME",
			r.Room.Class)
	}
	if e.Player == r.Room.Host {
		return OrderResult{}, refused("the host's own seat cannot be released")
	}
	// The host could take the result with a second account, and erase it. An assignment can be taken again.
	if r.Actor.Hosts(r.Room) && !r.Room.PlayedAlone() && r.finishedLastRound(e) {
		return OrderResult{}, refused("%s has nothing left to play in room %s, so the seat and its result stay theirs",
			typed.Quote(e.Name), r.Room.Code)
	}
	code := codes.Seat()
	e.Released, e.SeatCodeHash = true, codes.Hash(code)
	r.putEntrant(e)
	return OrderResult{Name: e.Name, SeatCode: code, Connected: r.Seated(r.Room.Code, e.Player, r.writer.Node)}, nil
}

func (r *Tx) extend(order Order) (OrderResult, error) {
	longest := furthestDeadline
	if r.Room.SharedClock {
		longest = r.Room.Kind.Preset().MaxRoundTime
	}
	switch {
	case r.Room.OwnWork() && r.forEntrant(store.Entrant{}).Ended():
		return OrderResult{}, refused("room %s has ended; room %[1]s due WHEN opens it again", r.Room.Code)
	case r.Ended():
		return OrderResult{}, refused(
			"room %s has ended, and its codes may be known, so it cannot be extended", r.Room.Code)
	case r.Phase() != Running:
		return OrderResult{}, refused("no round is on in room %s, so there is no deadline to move", r.Room.Code)
	case order.By <= 0 || order.By > longest-r.deadlineOf(store.Entrant{}).Sub(r.Now()):
		return OrderResult{}, problem.New(problem.Usage,
			"that would put the deadline more than %s ahead", daysOrHours(longest))
	}
	by := order.By.Truncate(time.Microsecond)
	result := OrderResult{Deadline: r.deadlineOf(store.Entrant{}).Add(by)}
	if r.Room.OwnWork() {
		result.Later = r.moveDeadline(result.Deadline.UTC(), 0)
		return result, nil
	}
	r.Round.Deadline, r.Room.ExpiresAt = r.Round.Deadline.Add(by), r.Room.ExpiresAt.Add(by)
	r.UpdateRound(r.Round)
	return result, nil
}

func daysOrHours(d time.Duration) string {
	if d > day {
		return fmt.Sprintf("%d days", d/day)
	}
	return fmt.Sprintf("%d hours", d/time.Hour)
}
