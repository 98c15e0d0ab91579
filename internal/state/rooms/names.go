package rooms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// keepsName ties an entrant who plays alone to a name from the first move, or a
// guest could play under several names, and give the best of them the real one.
func (r *Tx) keepsName() bool {
	return r.Room.PlayedAlone() && r.HasGamesIn(r.Room.Code, r.Actor.ID)
}

// checkName tidies a name for the room, and refuses one that others must not see.
func (r *Tx) checkName(name string) (string, error) {
	name, err := names.InRoom(name)
	if names.WellFormed(name) && r.NameRetired(name) {
		err = problem.New(problem.NameTaken, "the name %s has been taken out of use", name)
	}
	if r.Room.ComputerLevel != "" && names.LikeComputer(name, true) {
		err = names.ErrComputer
	}
	return name, cmp.Or(err, r.writer.checkPublicText(r.Tx, "name", name))
}

// checkPublicText refuses a name in a room, or a title, that others must not see.
func (w *Writer) checkPublicText(t *transaction.Tx, what, text string) error {
	return cmp.Or(codes.CheckName(text, t.CodeInUse), w.CheckWords(what, text))
}

// claimName returns the acting player's name in the room: the one asked for,
// or else the account's. holder is who has it, in others, or -1. An entrant
// who has taken the name of the player's account gets a number after it.
func (r *Tx) claimName(asked string, holder int, others []store.Entrant) (string, error) {
	name := cmp.Or(asked, r.personalName(r.Actor.Name))
	switch {
	case holder < 0:
	case name == r.Actor.Name && !r.Actor.Guest && !others[holder].OwnName && !others[holder].NameFixed:
		others[holder].Name = numbered(others[holder].Name, others)
		r.putEntrant(others[holder])
	case asked == "":
		name = numbered(name, others)
	default:
		return "", problem.New(problem.NameTaken,
			"someone in this room has that name, or one that looks like it; "+
				"add an initial, or if it is you, "+howToReturn)
	}
	return name, nil
}

// holderOf finds who has a name, or one that looks like it; -1 for nobody.
func (r *Tx) holderOf(name string, entrants []store.Entrant) int {
	wanted := names.LookOf(name)
	return slices.IndexFunc(entrants, func(e store.Entrant) bool { return wanted.Like(r.known.lookOf(e)) })
}

// distinctName numbers a name if one of the others has it.
func (r *Tx) distinctName(name string, others []store.Entrant) string {
	if r.Room.Class == "" && r.holderOf(name, others) >= 0 { // twins in a class have one name
		return numbered(name, others)
	}
	return name
}

// numbered is the name with the lowest number that makes it free.
func numbered(name string, entrants []store.Entrant) string {
	taken := make([]names.Look, len(entrants))
	for i, e := range entrants {
		taken[i] = names.LookOf(e.Name)
	}
	for n := 2; ; n++ {
		if next := names.Numbered(name, n); !slices.ContainsFunc(taken, names.LookOf(next).Like) {
			return next
		}
	}
}

// personalName replaces an account's name that could pass for the computer's.
func (r *Tx) personalName(name string) string {
	if names.LikeComputer(name, r.Room.ComputerLevel != "") {
		return "Player"
	}
	return name
}

// entrantNamed finds the one entrant that a name can mean. Part of a name is
// never enough to act on.
func (r *Tx) entrantNamed(order Order, removed bool) (store.Entrant, error) {
	if r.Room.Class != "" && order.Number == 0 && !strings.HasPrefix(typed.Fold(order.Name), "#") {
		return r.pupilNamed(order.Name, removed)
	}
	all := slices.DeleteFunc(r.Entrants(r.Room.Code), func(e store.Entrant) bool {
		return e.Name == "" || r.Room.IsHostSeat(e) && r.Room.PlayedAlone() && !r.HasGamesIn(r.Room.Code, e.Player)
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
			found := where(all, func(e store.Entrant) bool { return e.Removed == removed && matches(e) })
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
	case matching(!removed) != nil:
		return store.Entrant{}, removalMismatch(name, removed)
	}
	part := typed.Loosely(names.Fold(name))
	near := where(all, func(e store.Entrant) bool {
		return e.Removed == removed && part != "" && strings.Contains(typed.Loosely(names.Fold(e.Name)), part)
	})
	var advice string
	if len(near) == 1 {
		advice = "; did you mean " + listed(near) + "?"
	} else if len(near) > 1 {
		advice = "; it is ambiguous, and could be " + listed(near)
	}
	return store.Entrant{}, problem.New(problem.NotFound,
		"nobody in this room is called %s%s", typed.Quote(name), advice)
}

func listed(entrants []store.Entrant) string {
	return alternatives(entrants, func(e store.Entrant) string {
		return fmt.Sprintf("%s (#%d)", typed.Quote(e.Name), e.Number)
	})
}

// alternatives words a few of the items as "a or b or 3 more".
func alternatives[T any](items []T, describe func(T) string) string {
	const most = 5
	var texts []string
	for _, item := range items[:min(len(items), most)] {
		texts = append(texts, describe(item))
	}
	if len(items) > most {
		texts = append(texts, fmt.Sprint(len(items)-most, " more"))
	}
	return strings.Join(texts, " or ")
}

// removalMismatch refuses an order that is for a removed entrant and names another, or the other way round.
func removalMismatch(name string, wantedRemoved bool) error {
	if wantedRemoved {
		return refused("%s has not been removed", typed.Quote(name))
	}
	return problem.New(problem.NotFound, "%s has been removed; readmit undoes that", typed.Quote(name))
}

// where returns the items that match, and leaves the slice as it is.
func where[T any](items []T, matches func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !matches(item) })
}
