package classes

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/rules/roster"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/typed"
)

// newPupils is apart from the allowance for new players, so that a school's rosters keep no guest out.
var newPupils = arena.Allowance{
	What: "new pupils", Reason: "new_pupils", Burst: 10 * roster.MaxPupils, Refill: time.Second,
}

// Card is a pupil with a sign-in code. Only the code's hash is kept, so it is shown once.
type Card struct {
	Pupil
	Code string
}

// Added is what became of a roster.
type Added struct {
	Cards     []Card
	Known     int // were in the class already
	Completed int // of those, gained an id or an email
}

// CheckTeacher refuses whoever Add would, before they have typed a roster.
func CheckTeacher(s *arena.Session, code string) error {
	return read(s, code, func(*store.Tx, store.Class) error { return nil })
}

// Add reads a roster, and adds all of its new pupils or none.
func Add(s *arena.Session, code string, text io.Reader) (added Added, err error) {
	entries, err := roster.Read(text)
	if err != nil {
		return added, err
	}
	err = change(s, "add", code, func(t *transaction.Tx, class store.Class) error {
		added = Added{}
		pupils := t.Pupils(class.Code)
		known, err := match(entries, pupils)
		if err != nil {
			return roster.Refusal(err)
		}
		if size := len(pupils) + len(entries) - len(known); size > roster.MaxPupils {
			return refused("that would make %d pupils, and a class has at most %d, so nobody was added",
				size, roster.MaxPupils)
		}
		number := 0
		for _, p := range pupils {
			number = max(number, p.Number)
		}
		for _, e := range entries {
			if pupil, found := known[e]; found {
				added.complete(t, pupil, e)
				continue
			}
			if err := arena.CoreOf(s).Spend(newPupils); err != nil {
				return err
			}
			number++
			added.Cards = append(added.Cards, addPupil(t, class.Code, number, e))
		}
		return nil
	})
	if err != nil {
		return Added{}, err
	}
	return added, nil
}

// CodeID tells the card's code from the pupil's earlier and later ones. The code cannot be worked out from it.
func (c Card) CodeID() string { return codeID(codes.Hash(c.Code)) }

// CodeID is that of the card that signs a pupil in now. Only a teacher is told.
func (c Class) CodeID(p Pupil) string { return codeID(c.codeHashes[p.Player]) }

func codeID(hash string) string { return fmt.Sprintf("%.12s", hash) }

// addPupil names the account at random, since that name shows on leaderboards and in the log.
func addPupil(t *transaction.Tx, class string, number int, e roster.Entry) Card {
	code := codes.SignIn()
	player := store.Player{CodeHash: codes.Hash(code)}
	for player.Name == "" || t.NameTaken(player.Name, 0) {
		player.Name = fmt.Sprintf("player%08d", rand.IntN(1e8))
	}
	t.AddPlayer(&player)
	pupil := Pupil{
		Player: player.ID, Class: class, Number: number, Name: e.Name, ListedAs: e.Name, ID: e.ID, Email: e.Email,
	}
	t.AddPupil(pupil)
	return Card{pupil, code}
}

// complete gives a known pupil the id and the email of a roster's line.
// An id never changes, as it says who the pupil is.
func (a *Added) complete(t *transaction.Tx, pupil Pupil, e roster.Entry) {
	a.Known++
	next := pupil
	next.ID, next.Email = cmp.Or(pupil.ID, e.ID), cmp.Or(e.Email, pupil.Email)
	if next != pupil {
		a.Completed++
		t.UpdatePupil(next)
	}
}

func nameKeys(p Pupil) []string {
	return slices.Compact([]string{names.PupilKey(p.Name), names.PupilKey(p.ListedAs)})
}

// match finds the entries that are in the class already: by id, and else by name.
func match(entries []roster.Entry, pupils []Pupil) (map[roster.Entry]Pupil, error) {
	byID, byName := map[string]Pupil{}, map[string][]Pupil{}
	for _, p := range pupils {
		byID[strings.ToLower(p.ID)] = p
		for _, name := range nameKeys(p) {
			byName[name] = append(byName[name], p)
		}
	}
	known, lineOf := map[roster.Entry]Pupil{}, map[int64]int{}
	for _, e := range entries {
		candidates := slices.DeleteFunc(slices.Clone(byName[names.PupilKey(e.Name)]), func(p Pupil) bool {
			return p.ID != "" && e.ID != "" && !roster.SameID(p.ID, e.ID)
		})
		if p, found := byID[strings.ToLower(e.ID)]; found && e.ID != "" {
			if !slices.Contains(nameKeys(p), names.PupilKey(e.Name)) {
				return nil, e.Errorf("the id %s belongs to %s, not %s; correct the line, or rename that pupil first",
					typed.Quote(e.ID), typed.Quote(p.Name), typed.Quote(e.Name))
			}
			candidates = []Pupil{p}
		}
		switch {
		case len(candidates) == 0:
			continue
		case len(candidates) > 1:
			return nil, e.Errorf("the class has %d pupils called %s; say which in an id column",
				len(candidates), typed.Quote(e.Name))
		case lineOf[candidates[0].Player] != 0:
			return nil, e.Errorf("this and line %d could both be %s, who is in the class; "+
				"first add that pupil's line alone", lineOf[candidates[0].Player], typed.Quote(candidates[0].Name))
		}
		known[e], lineOf[candidates[0].Player] = candidates[0], e.Line
	}
	return known, nil
}
