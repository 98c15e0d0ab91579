// Package classes is a teacher's class: its pupils, whose accounts it owns, its teachers, and its
// gradebook. The rules of a class's rooms are in package rooms.
package classes

import (
	"cmp"
	"slices"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

var newClasses = arena.Allowance{What: "new classes", Reason: "new_classes", Burst: 200, Refill: time.Minute}

// Summary is a class in a list.
type Summary struct {
	store.Class
	Size    int    // pupils
	Teaches bool   // the player is a teacher of it, or an admin
	OwnName string // the player's in the roster, if a pupil
}

// Pupil is a row of the roster. All but the Name is for teachers alone.
type Pupil = store.Pupil

// Class is a class as one of its members may see it.
type Class struct {
	Summary
	Teachers []string        // their accounts' names
	Pupils   []Pupil         // in the order of adding
	Rooms    []rooms.Listing // oldest first

	codeHashes map[int64]string // by player; only a teacher's view has them
}

// New makes a class whose first teacher is the session's player. zone may be nil.
func New(s *arena.Session, title string, zone *time.Location) (made Summary, err error) {
	class, core := store.Class{Zone: typed.ZoneName(zone)}, arena.CoreOf(s)
	if class.Title, err = names.Title(title); err != nil {
		return made, err
	}
	if class.Title == "" {
		return made, problem.New(problem.Usage, "a class needs a title")
	}
	err = core.Write(func(t *transaction.Tx) error {
		if err := cmp.Or(core.Spend(newClasses), core.Enroll(t)); err != nil {
			return err
		}
		if err := checkMayTeach(t.Tx, t.Actor, "you have none; ssh-keygen makes one"); err != nil {
			return err
		}
		for class.Code = codes.Room(); !t.AddClass(class); {
			class.Code = codes.Room()
		}
		t.AddTeacher(class.Code, t.Actor.ID)
		return nil
	})
	return Summary{Class: class, Teaches: true}, err
}

// List has the classes that the player teaches or is in, by title.
func List(s *arena.Session) (list []Summary, err error) {
	err = readAsPlayer(s, func(tx *store.Tx, player store.Player) error {
		list = nil
		for _, code := range append(player.Teaching, player.Class) {
			if class, found := tx.Class(code); found {
				list = append(list, summarize(s, tx, class, player))
			}
		}
		return nil
	})
	slices.SortFunc(list, func(a, b Summary) int {
		return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.Code, b.Code))
	})
	return list, err
}

// Show is for a class's teachers and pupils, and for admins.
func Show(s *arena.Session, code string) (shown Class, err error) {
	err = readAsPlayer(s, func(tx *store.Tx, player store.Player) error {
		class, err := find(s, tx, player, code)
		if err != nil {
			return err
		}
		shown = Class{
			Summary: summarize(s, tx, class, player), Teachers: tx.TeacherNames(class.Code),
			Rooms: rooms.Listings(tx, tx.ClassRooms(player.ID, class.Code)),
		}
		if shown.Teaches {
			shown.codeHashes = tx.PupilCodeHashes(class.Code)
		}
		for _, p := range tx.Pupils(class.Code) {
			if !shown.Teaches {
				p = Pupil{Name: p.Name}
			}
			shown.Pupils = append(shown.Pupils, p)
		}
		return nil
	})
	return shown, err
}

func summarize(s *arena.Session, tx *store.Tx, class store.Class, player store.Player) Summary {
	return Summary{class, tx.CountPupils(class.Code), teaches(s, player, class.Code), player.RosterName}
}

func teaches(s *arena.Session, player store.Player, code string) bool {
	return player.Teaches(code) || arena.CoreOf(s).Visitor().Admin
}

// find gives an outsider the same answer for a real code as for a wrong one, so tries need no limit.
func find(s *arena.Session, tx *store.Tx, player store.Player, code string) (store.Class, error) {
	code = codes.TidyRoom(code)
	if player.InClass(code) || arena.CoreOf(s).Visitor().Admin && names.IsASCII(code) {
		if class, found := tx.Class(code); found {
			return class, nil
		}
	}
	return store.Class{}, rooms.NoClassError(code)
}

// findTaught is find, for what only teachers and admins may do.
func findTaught(s *arena.Session, tx *store.Tx, player store.Player, code string) (store.Class, error) {
	class, err := find(s, tx, player, code)
	if err == nil && !teaches(s, player, class.Code) {
		err = refused("only the class's teachers can do that")
	}
	return class, err
}

func readAsPlayer(s *arena.Session, fn func(*store.Tx, store.Player) error) error {
	return arena.CoreOf(s).Read(func(tx *store.Tx, id int64) error {
		player, _ := tx.Player(id)
		return fn(tx, player)
	})
}

// read runs fn for a teacher of the class, or an admin.
func read(s *arena.Session, code string, fn func(*store.Tx, store.Class) error) error {
	return readAsPlayer(s, func(tx *store.Tx, player store.Player) error {
		class, err := findTaught(s, tx, player, code)
		if err != nil {
			return err
		}
		return fn(tx, class)
	})
}

// change runs fn with the class locked, for a teacher of it or an admin. An admin's action is
// logged with the class's code alone, since a pupil's name must reach no log.
func change(s *arena.Session, action, code string, fn func(*transaction.Tx, store.Class) error) error {
	core := arena.CoreOf(s)
	var class store.Class
	err := core.Write(func(t *transaction.Tx) (err error) {
		if class, err = findTaught(s, t.Tx, t.Actor, code); err != nil {
			return err
		}
		t.MarkClassChanged(class.Code)
		return fn(t, class)
	})
	if core.Visitor().Admin {
		return core.Audit("class "+action, class.Code, err)
	}
	return err
}

func refused(format string, args ...any) error { return problem.New(problem.Refused, format, args...) }
