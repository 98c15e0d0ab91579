package arena

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// RoomOrder is an action of the room command.
type RoomOrder struct {
	Action  string
	Name    string // an entrant's, as typed, or # and the seat's number
	Number  int    // of the seat, in place of Name
	NewName string
	By      time.Duration
}

// RoomChange is an order that has been carried out.
type RoomChange struct {
	Action   string
	Room     string
	Name     string    // the entrant's, as it now stands
	Deadline time.Time // after extend
	// OfferLock says that a removed entrant has no key, so only a lock keeps them out.
	OfferLock bool
	Connected bool // the owner of a released seat is in the room

	oldName string // of an entrant whose name may have changed
}

type roomAction func(*roomTxn, RoomOrder) (RoomChange, error)

var roomActions = map[string]roomAction{
	"lock":    func(r *roomTxn, _ RoomOrder) (RoomChange, error) { return r.setLocked(true) },
	"unlock":  func(r *roomTxn, _ RoomOrder) (RoomChange, error) { return r.setLocked(false) },
	"remove":  onEntrant(false, (*roomTxn).remove),
	"readmit": onEntrant(true, (*roomTxn).readmit),
	"rename":  onEntrant(false, (*roomTxn).renameEntrant),
	"release": onEntrant(false, (*roomTxn).releaseSeat),
	"extend":  (*roomTxn).extend,
	"end":     func(r *roomTxn, _ RoomOrder) (RoomChange, error) { r.end(); return RoomChange{}, nil },
}

// ManageRoom carries out an order of the room's host or of an admin.
func (s *Session) ManageRoom(code string, order RoomOrder) (change RoomChange, err error) {
	act := roomActions[order.Action]
	if act == nil {
		return change, problem.New(problem.Internal, "room %s has no handler", order.Action)
	}
	room, err := s.findRoom(code)
	if err != nil {
		return change, err
	}
	defer room.release()
	err = room.write(s, func(r *roomTxn) (err error) {
		if !s.oversees(r.Room, r.Actor.ID) {
			return refused("only the host can %s", cmp.Or(map[string]string{"remove": "remove a player", "end": "end the room"}[order.Action], "do that"))
		}
		change, err = act(r, order)
		return err
	})
	if s.visitor.Admin {
		var more []any
		if change.oldName != "" && change.oldName != change.Name {
			more = append(more, "old_name", change.oldName)
		}
		if order.By != 0 {
			more = append(more, "by", order.By.String())
		}
		err = Admin{s}.audit("room "+order.Action, strings.TrimSpace(room.code+" "+change.Name), err, more...)
	}
	change.Action, change.Room = order.Action, room.code
	return change, err
}

// onEntrant gives an action the entrant whom the order names, among those who
// have been removed or among the others.
func onEntrant(removed bool, act func(*roomTxn, store.Entrant, RoomOrder) (RoomChange, error)) roomAction {
	return func(r *roomTxn, order RoomOrder) (RoomChange, error) {
		e, err := r.entrantNamed(order, removed)
		if err != nil {
			return RoomChange{}, err
		}
		return act(r, e, order)
	}
}

func (r *roomTxn) setLocked(locked bool) (RoomChange, error) {
	r.Room.Locked = locked
	return RoomChange{}, r.EndedError()
}

func (r *roomTxn) remove(e store.Entrant, _ RoomOrder) (RoomChange, error) {
	if e.Player == r.Room.Host {
		return RoomChange{}, refused("the host cannot be removed")
	}
	e.Removed, e.Released = true, false
	r.putEntrant(e)
	r.endRoundIfAllDone()
	return RoomChange{Name: e.Name, OfferLock: !r.Room.Locked && !r.Ended() && len(r.Keys(e.Player)) == 0}, nil
}

func (r *roomTxn) readmit(e store.Entrant, _ RoomOrder) (RoomChange, error) {
	others, oldName := present(r.Entrants(r.Room.Code)), e.Name
	e.Name, e.Removed = r.distinctName(e.Name, others), false
	r.putEntrant(e)
	return RoomChange{Name: e.Name, oldName: oldName}, r.checkSpace(len(others))
}

func (r *roomTxn) renameEntrant(e store.Entrant, order RoomOrder) (_ RoomChange, err error) {
	oldName := e.Name
	if e.Name, err = r.checkName(order.NewName); err != nil {
		return RoomChange{}, err
	}
	others := present(r.Entrants(r.Room.Code), e.Player)
	switch at := r.holderOf(e.Name, others); {
	case e.Name == "":
		return RoomChange{}, problem.New(problem.Usage, "the new name is empty")
	case at >= 0:
		return RoomChange{}, problem.New(problem.NameTaken, "%s is in this room already", typed.Quote(others[at].Name))
	}
	e.NameFixed = true
	r.putEntrant(e)
	return RoomChange{Name: e.Name, oldName: oldName}, nil
}

func (r *roomTxn) releaseSeat(e store.Entrant, _ RoomOrder) (RoomChange, error) {
	if e.Player == r.Room.Host {
		return RoomChange{}, refused("the host's own seat cannot be released")
	}
	e.Released = true
	r.putEntrant(e)
	return RoomChange{Name: e.Name, Connected: !r.Ended() && r.Seated(r.Room.Code, e.Player, r.arena.store.Node())}, nil
}

func (r *roomTxn) extend(order RoomOrder) (RoomChange, error) {
	const furthest = 180 * day
	longest := furthest
	if r.Room.SharedClock {
		longest = r.Room.Kind.Preset().MaxRoundTime
	}
	switch {
	case r.Ended():
		return RoomChange{}, refused("room %s has ended, and its secrets may be known, so it cannot be extended", r.Room.Code)
	case r.Phase() != rooms.Running:
		return RoomChange{}, refused("no round is on in room %s, so there is no deadline to move", r.Room.Code)
	case order.By <= 0 || order.By > longest-r.Round.Deadline.Sub(r.Now()):
		return RoomChange{}, problem.New(problem.Usage, "that would put the deadline more than %s ahead", daysOrHours(longest))
	}
	by := order.By.Truncate(time.Microsecond)
	r.Round.Deadline, r.Room.ExpiresAt = r.Round.Deadline.Add(by), r.Room.ExpiresAt.Add(by)
	r.UpdateRound(r.Round)
	return RoomChange{Deadline: r.Round.Deadline}, nil
}

func daysOrHours(d time.Duration) string {
	if d > day {
		return fmt.Sprintf("%d days", d/day)
	}
	return fmt.Sprintf("%d hours", d/time.Hour)
}

// entrantNamed finds the one entrant that a name can mean. Part of a name is
// never enough to act on.
func (r *roomTxn) entrantNamed(order RoomOrder, removed bool) (store.Entrant, error) {
	all := slices.DeleteFunc(r.Entrants(r.Room.Code), func(e store.Entrant) bool {
		return e.Name == "" || e.Player == r.Room.Host && r.Room.PlayedAlone() && !r.HasGamesIn(r.Room.Code, e.Player)
	})
	name := strings.Join(strings.Fields(order.Name), " ")
	bare := names.LookOf(strings.TrimFunc(name, func(c rune) bool { // as a shell, a CSV or the screen may have left it
		return c == '@' || unicode.Is(unicode.Quotation_Mark, c)
	}))
	matching := func(removed bool) []store.Entrant {
		for _, matches := range []func(store.Entrant) bool{
			func(e store.Entrant) bool {
				return e.Number == order.Number || typed.Fold(name) == fmt.Sprint("#", e.Number) || e.Name == name
			},
			func(e store.Entrant) bool { return names.Same(e.Name, name) },
			func(e store.Entrant) bool { return bare.Like(names.LookOf(e.Name)) },
		} {
			found := slices.DeleteFunc(slices.Clone(all), func(e store.Entrant) bool { return e.Removed != removed || !matches(e) })
			if len(found) > 0 {
				return found
			}
		}
		return nil
	}
	switch found := matching(removed); {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return store.Entrant{}, refused("%s is ambiguous: it could be %s; give its number in quotes, as in \"#%d\"",
			typed.Quote(name), listed(found), found[0].Number)
	case matching(!removed) != nil && removed:
		return store.Entrant{}, refused("%s has not been removed", typed.Quote(name))
	case matching(!removed) != nil:
		return store.Entrant{}, problem.New(problem.NotFound, "%s has been removed; readmit undoes that", typed.Quote(name))
	}
	part := typed.Loosely(names.Fold(name))
	near := slices.DeleteFunc(all, func(e store.Entrant) bool {
		return e.Removed != removed || part == "" || !strings.Contains(typed.Loosely(names.Fold(e.Name)), part)
	})
	var advice string
	if len(near) == 1 {
		advice = "; did you mean " + listed(near) + "?"
	} else if len(near) > 1 {
		advice = "; it is ambiguous, and could be " + listed(near)
	}
	return store.Entrant{}, problem.New(problem.NotFound, "nobody in this room is called %s%s", typed.Quote(name), advice)
}

func listed(entrants []store.Entrant) string {
	const most = 5
	var texts []string
	for _, e := range entrants[:min(len(entrants), most)] {
		texts = append(texts, fmt.Sprintf("%s (#%d)", typed.Quote(e.Name), e.Number))
	}
	if len(entrants) > most {
		texts = append(texts, fmt.Sprint(len(entrants)-most, " more"))
	}
	return strings.Join(texts, " or ")
}
