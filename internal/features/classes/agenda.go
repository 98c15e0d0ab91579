package classes

import (
	"cmp"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/typed"
)

// Task is a lesson that is on, or homework that a pupil has yet to finish.
type Task struct {
	Room, Title  string // Title may be ""
	Rules        game.Rules
	Lesson       bool
	Due          time.Time // the pupil's own, in the room's zone; zero for a lesson
	Rounds, Done int
}

// Agenda has a pupil's lessons, the latest first, and then their homework, the most urgent first.
// It is empty for anyone else.
func Agenda(s *arena.Session) (tasks []Task, err error) {
	core := arena.CoreOf(s)
	if !IsPupil(s) {
		return nil, nil
	}
	err = core.Read(func(tx *store.Tx, player int64) error {
		tasks = nil
		for _, r := range tx.OpenClassRooms(core.Player().Class, player) {
			task := Task{
				Room: r.Code, Title: r.Title, Rules: r.Rules, Lesson: r.SharedClock, Rounds: r.Rounds, Done: r.Done,
			}
			if !task.Lesson {
				task.Due = cmp.Or(r.OwnDueAt, r.DueAt, r.ExpiresAt).In(typed.Zone(r.Zone))
			}
			if task.Lesson || task.Done < task.Rounds && tx.Now().Before(task.Due) {
				tasks = append(tasks, task)
			}
		}
		return nil
	})
	slices.SortStableFunc(tasks, func(a, b Task) int { return a.Due.Compare(b.Due) })
	return tasks, err
}

// IsPupil reports whether a class owns the session's account.
func IsPupil(s *arena.Session) bool { return arena.CoreOf(s).Player().IsPupil() }

// Behind is a pupil who is stuck on an assignment, or has not started it.
type Behind struct {
	Pupil
	Assignment
	Seat   int // 0 for one who never came
	Status rooms.Status
	Work   rooms.Work
}

// WhoIsBehind goes through the assignments that are open. Those who are stuck come first.
func WhoIsBehind(s *arena.Session, code string) (list []Behind, err error) {
	var pupils []Pupil
	var open []store.RoomSummary
	err = read(s, code, func(tx *store.Tx, class store.Class) error {
		pupils = tx.Pupils(class.Code)
		open = slices.DeleteFunc(tx.ClassRooms(0, class.Code), func(r store.RoomSummary) bool {
			return !r.PlayedAlone() || !r.EndedAt.IsZero() || !tx.Now().Before(r.ExpiresAt)
		})
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, room := range open {
		state, err := readRoom(s, room.Code)
		if err != nil {
			return nil, err
		}
		for _, p := range pupils {
			b := Behind{Pupil: p, Assignment: Assignment{room.Code, room.Title}, Status: rooms.NotStarted}
			if standing, seated := state.Standing(p.Player); seated {
				b.Seat, b.Work, b.Status = standing.Number, *standing.Work, standing.Work.Status(s.Now())
			}
			e, _ := state.Entrant(p.Player)
			// A deadline that has passed is applied only when someone enters the room.
			inTime := !state.ClosedFor(p.Player) && s.Now().Before(cmp.Or(e.OwnDueAt, room.DueAt, room.ExpiresAt))
			if !e.Removed && inTime && (b.Status == rooms.Stuck || b.Status == rooms.NotStarted) {
				list = append(list, b)
			}
		}
	}
	order := rooms.Statuses()
	slices.SortStableFunc(list,
		func(a, b Behind) int { return slices.Index(order, a.Status) - slices.Index(order, b.Status) })
	return list, nil
}
