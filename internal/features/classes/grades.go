package classes

import (
	"cmp"
	"math"

	"codebreaker/internal/arena"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
)

// Gradebook has a row for each pupil, and in it a grade for each assignment.
type Gradebook struct {
	Code, Title string
	Assignments []Assignment // oldest first
	Rows        []Row        // in the order of adding
}

// Assignment is a column of the gradebook. Title may be "".
type Assignment struct{ Room, Title string }

// Row is one pupil's grades, in the order of the assignments.
type Row struct {
	Pupil
	Grades []Grade
	Mean   float64 // to one decimal place; 0 without assignments
}

// Grade is zero for a pupil who never came.
type Grade struct {
	Grade  int // from 0 to 100
	Played int // rounds finished
}

// Grades reads one assignment in each of the session's turns, so that a large class keeps nobody waiting.
// The grades come from the standings that results shows.
func Grades(s *arena.Session, code string) (book Gradebook, err error) {
	err = read(s, code, func(tx *store.Tx, class store.Class) error {
		book = Gradebook{Code: class.Code, Title: class.Title}
		for _, room := range tx.ClassRooms(0, class.Code) {
			if room.PlayedAlone() {
				book.Assignments = append(book.Assignments, Assignment{room.Code, room.Title})
			}
		}
		for _, p := range tx.Pupils(class.Code) {
			book.Rows = append(book.Rows, Row{Pupil: p, Grades: make([]Grade, len(book.Assignments))})
		}
		return nil
	})
	if err != nil {
		return Gradebook{}, err
	}
	for column, a := range book.Assignments {
		state, err := readRoom(s, a.Room)
		if err != nil {
			return Gradebook{}, err
		}
		for _, row := range book.Rows {
			if standing, seated := state.Standing(row.Player); seated {
				row.Grades[column] = Grade{standing.Work.Grade, standing.Work.Done}
			}
		}
	}
	for i, row := range book.Rows {
		book.Rows[i].Mean = mean(row.Grades)
	}
	return book, nil
}

func readRoom(s *arena.Session, code string) (state *rooms.State, err error) {
	node := arena.CoreOf(s).Node()
	stopped := s.InTurn(func() {
		err = node.DB.Read(func(tx *store.Tx) error {
			state = rooms.Read(tx, code, node.ID, nil)
			if _, found := tx.Room(code); !found { // its deletion began meanwhile, so it may lack games
				return rooms.GoneError(code)
			}
			return nil
		})
	})
	return state, cmp.Or(stopped, err)
}

func mean(grades []Grade) float64 {
	sum := 0
	for _, g := range grades {
		sum += g.Grade
	}
	return math.Round(10*float64(sum)/float64(max(1, len(grades)))) / 10
}
