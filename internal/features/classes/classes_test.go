package classes_test

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/features/classes"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	. "codebreaker/internal/testing/arenatest" //nolint:revive // a rig for tests
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

func TestMain(m *testing.M) {
	Jobs = classes.Jobs
	Main(m)
}

const twins = "name,id,email\nAda Lovelace,0042,ada@school.example\nSam Lee,1,\nSam Lee,2,\n"

// class is a teacher's class of Ada and the twins.
type class struct {
	*World
	teacher *arena.Session
	code    string
	cards   []classes.Card
}

func onEachClass(t *testing.T, test func(*World, *class)) {
	OnEachStore(t, func(w *World) {
		c := &class{World: w, teacher: w.Enter("teacher")}
		c.code = Must(classes.New(c.teacher, "Year 9", nil)).Code
		c.cards = Must(c.add(twins)).Cards
		test(w, c)
	})
}

func (c *class) add(roster string) (classes.Added, error) {
	return classes.Add(c.teacher, c.code, strings.NewReader(roster))
}

// pupil signs in with the one key that the whole class shares.
func (c *class) pupil(i int) *arena.Session {
	v := Keyed("lab")
	v.Code = c.cards[i].Code
	return Must(c.Try(v))
}

func (c *class) homework() string {
	options := rooms.AssignmentOptions{Rules: game.Default(game.Mastermind), Rounds: 1, Title: "Week 1", Class: c.code}
	return Must(c.teacher.OpenAssignment(options)).Code
}

func (c *class) names(room string) (names string) {
	for _, p := range Must(c.teacher.Results(room)).Players {
		names += p.Label() + ";"
	}
	return names
}

func (c *class) signedOut(s *arena.Session) {
	c.Helper()
	c.Fails(problem.SignedOut, context.Cause(s.Context()))
}

func TestARosterAgainAddsOnlyTheNew(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		Must(classes.Rename(c.teacher, c.code, "Lovelace, Ada", "Ada King"))
		for _, step := range []struct{ roster, want string }{
			{twins, "0 3 0"},
			{"Ada Lovelace\nBo Chen", "1 1 0"},
			{"name,id\nAda King,42\nBo Chen,9\nSam Lee,3", "1 2 1"},
			{"Al O’Neil", "1 0 0"},
			{"al o'neil", "0 1 0"},
		} {
			added := Must(c.add(step.roster))
			Equal(w, step.roster, fmt.Sprint(len(added.Cards), added.Known, added.Completed), step.want)
		}
		_, err := c.add("name,id\nDi Eng,8\nCy Dean,9")
		w.Fails(problem.Invalid, err)
		Equal(w, err.Error(), strings.Contains(strings.ToLower(err.Error()), "line 3"), true)
		w.Fails(problem.Invalid, ErrorOf(c.add("Di Eng\nSam Lee")))
		w.Fails(problem.Invalid, ErrorOf(c.add("Di Eng\nAda King\nAda Lovelace")))
		var pupils []string
		for _, p := range Must(classes.Show(c.teacher, c.code)).Pupils {
			pupils = append(pupils, fmt.Sprintf("{%s %s %s}", p.Name, p.ID, p.Email))
		}
		Equal(w, "pupils", fmt.Sprint(pupils),
			"[{Ada King 0042 ada@school.example} {Sam Lee 1 } {Sam Lee 2 } {Bo Chen 9 } {Sam Lee 3 } {Al O’Neil  }]")
	})
}

func TestEachPupilHasOneSeatUnderTheRostersName(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		room := c.homework()
		for _, i := range []int{0, 1, 2, 0} {
			Must(c.pupil(i).Join(room, "Batman"))
		}
		Equal(w, "names", c.names(room), "Ada Lovelace;Sam Lee;Sam Lee;")
		w.Fails(problem.Refused, ErrorOf(classes.Rename(c.teacher, c.code, "Sam Lee", "Sam A")))
		Must(classes.Rename(c.teacher, c.code, "2", "Sam B"))
		inOneRoom := rooms.Order{Action: "rename", Name: "1", NewName: "Al"}
		w.Fails(problem.Refused, ErrorOf(c.teacher.ManageRoom(room, inOneRoom)))
		Equal(w, "names", c.names(room), "Ada Lovelace;Sam Lee;Sam B;")

		other := c.homework()
		Must(c.teacher.ManageRoom(other, rooms.Order{Action: "remove", Name: "0042"}))
		w.Fails(problem.Removed, ErrorOf(c.pupil(0).Join(other, "")))
		w.Fails(problem.Refused, ErrorOf(c.teacher.ManageRoom(room, rooms.Order{Action: "release", Name: "0042"})))
	})
}

func TestOnlyTeachersManageAndOnlyTheClassLooks(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		room, ada, other := c.homework(), c.pupil(0), w.Enter("other")
		Must(classes.New(other, "Another", nil))
		forClass := rooms.RaceOptions{Rules: game.Default(game.Mastermind), Class: c.code}
		w.Fails(problem.NotFound, ErrorOf(classes.Show(other, c.code)))
		w.Fails(problem.NotFound, ErrorOf(other.OpenRace(forClass)))
		for _, err := range []error{
			ErrorOf(other.Join(room, "")), ErrorOf(other.Watch(room)), ErrorOf(other.Results(room)),
			ErrorOf(ada.OpenRace(forClass)), ErrorOf(classes.NewCode(ada, c.code, "1")), ErrorOf(classes.Delete(ada, c.code, true)),
			ada.Rename("ada"), ada.Forget(), ErrorOf(ada.NewCode()), ErrorOf(classes.New(ada, "Mine", nil)),
			ErrorOf(classes.New(Must(w.Try(arena.Visitor{User: "guest"})), "Keyless", nil)),
			c.teacher.Forget(), c.teacher.LinkAnyway(c.cards[0].Code), ErrorOf(classes.RemoveTeacher(c.teacher, c.code, "teacher")),
			ErrorOf(classes.AddTeacher(c.teacher, c.code, ada.Identity().Name)),
		} {
			w.Fails(problem.Refused, err)
		}
		Equal(w, "a pupil's view", Must(classes.Show(ada, c.code)).Pupils[0], classes.Pupil{Name: "Ada Lovelace"})
	})
}

func TestACoTeacherIsAHostUntilDropped(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		colleague, homework := w.Enter("colleague"), c.homework()
		w.OK(colleague.Rename("colleague"))
		Must(classes.AddTeacher(c.teacher, c.code, "Colleague"))
		race := Must(c.teacher.OpenRace(rooms.RaceOptions{Rules: game.Default(game.Mild), NoPlay: true, Class: c.code}))
		room := race.View().Room.Code
		Must(c.pupil(0).Join(room, ""))
		w.OK(Must(colleague.Join(room, "")).Start())
		Must(colleague.ManageRoom(homework, rooms.Order{Action: "lock"}))

		Must(classes.RemoveTeacher(colleague, c.code, "teacher"))
		c.signedOut(c.teacher)
		former := w.Enter("teacher")
		w.Fails(problem.Refused, ErrorOf(former.Results(homework)))
		w.OK(former.Forget())
		Equal(w, "the title", Must(colleague.Results(homework)).Title, "Week 1")
	})
}

func TestANewCodeEndsTheOldOneAndItsSessions(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		byCode, byKey, classmate := c.pupil(0), w.Enter("laptop"), c.pupil(1)
		w.OK(byKey.Link(c.cards[0].Code))
		account := byKey.Identity().Name
		public := rooms.AssignmentOptions{Rules: game.Default(game.Mastermind), Rounds: 1}
		room := Must(c.teacher.OpenAssignment(public)).Code
		w.OK(Must(byKey.Join(room, "Ada")).Guess("1122"))
		old := arena.Visitor{Code: c.cards[0].Code}
		replaced := c.cards[0]
		c.cards[0] = Must(classes.NewCode(c.teacher, c.code, "ada lovelace"))
		current := Must(classes.Show(c.teacher, c.code)).CodeID(replaced.Pupil)
		Equal(w, "the new card is current", c.cards[0].CodeID(), current)
		Equal(w, "the old card is current", replaced.CodeID() == current, false)
		Equal(w, "what a classmate is told", Must(classes.Show(classmate, c.code)).CodeID(replaced.Pupil), "")
		c.signedOut(byCode)
		w.Fails(problem.WrongCode, ErrorOf(w.Try(old)))
		c.signedOut(byKey)
		Equal(w, "the key has an account", w.Enter("laptop").Identity().Stored, false)
		w.Fails(problem.Refused, ErrorOf(w.Enter("laptop").Join(room, "Again")))
		w.OK(classmate.Context().Err())
		Equal(w, "the account", c.pupil(0).Identity().Name, account)

		again := w.Enter("laptop")
		w.OK(again.Link(c.cards[0].Code))
		Must(again.Join(room, ""))
		w.OK(again.Unlink(again.Identity().Key))
		w.OK(again.Context().Err())

		Must(classes.Remove(c.teacher, c.code, "1"))
		c.signedOut(classmate)
		Equal(w, "pupils", Must(classes.List(c.teacher))[0].Size, 2)
	})
}

func TestTypingErrorsBehindOneAddressLockNoPupilOut(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		room, v := c.homework(), arena.Visitor{Address: netip.MustParseAddr("192.0.2.1")}
		var last error
		for i := range 30 * 5 {
			card := c.cards[i%len(c.cards)]
			v.Code = card.Code[1:]
			_, last = w.Try(v)
			v.Code = card.Code
			s := Must(w.Try(v))
			_, _ = s.Join("WRONG", "")
			if i > 100 {
				w.OK(ErrorOf(s.Join(room, "")))
			}
		}
		w.Fails(problem.RateLimited, last)
	})
}

func TestNobodyIsBehindOnceTheirDeadlineHasPassed(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		later := rooms.Order{Action: "due", Name: "0042", Due: typed.When{In: 2 * rooms.DefaultDueIn}}
		Must(c.teacher.ManageRoom(c.homework(), later))
		Equal(w, "in time", len(Must(classes.WhoIsBehind(c.teacher, c.code))), 3)
		w.Clock.Advance(rooms.DefaultDueIn)
		Equal(w, "with more time", len(Must(classes.WhoIsBehind(w.Enter("teacher"), c.code))), 1)
	})
}

func TestNamingAnAbsentPupilLeavesARacesResultAlone(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		race := Must(c.teacher.OpenRace(rooms.RaceOptions{Rules: game.Default(game.Mild), NoPlay: true, Class: c.code}))
		room := race.View().Room.Code
		Must(c.pupil(0).Join(room, ""))
		w.OK(race.Start())
		Must(c.teacher.ManageRoom(room, rooms.Order{Action: "end"}))
		w.Fails(problem.NotFound, ErrorOf(c.teacher.ManageRoom(room, rooms.Order{Action: "retake", Name: "1"})))
		Equal(w, "names", c.names(room), "Ada Lovelace;")
	})
}

// The pupil has a seat, which keeps a nameless account, so nothing here goes by cascade.
func TestARemovedPupilsLessonsAreErased(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		ada := c.pupil(0)
		w.OK(Must(ada.Join(c.homework(), "")).Guess("1122"))
		core := arena.CoreOf(ada)
		w.OK(core.Write(func(t *transaction.Tx) error {
			t.FinishLesson(t.Actor.ID, game.Mastermind, "pegs")
			return nil
		}))
		stored := func() string {
			export := c.Export()
			return fmt.Sprint(strings.Contains(export, `"type":"lesson"`), strings.Contains(export, "Lovelace"),
				strings.Contains(export, `"type":"entrant"`))
		}
		Equal(w, "the lesson, the name and the seat", stored(), "true true true")
		Must(classes.Remove(c.teacher, c.code, "0042"))
		Equal(w, "the lesson, the name and the seat", stored(), "false false true")
	})
}

func TestDeletingLeavesNothing(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		ada := c.pupil(0)
		w.OK(Must(ada.Join(c.homework(), "")).Guess("1122"))
		Equal(w, "the preview", Must(classes.Delete(c.teacher, c.code, false)),
			classes.Deletion{Code: c.code, Title: "Year 9", Pupils: 3, Rooms: 1})
		Equal(w, "classes", len(Must(classes.List(c.teacher))), 1)
		Equal(w, "done", Must(classes.Delete(c.teacher, c.code, true)).Done, true)
		c.signedOut(ada)
		c.wantOnlyTheTeacher()
	})
}

func (c *class) wantOnlyTheTeacher() {
	c.Helper()
	for line := range strings.Lines(c.Export()) {
		if !strings.Contains(line, `"name":"teacher"`) && !strings.Contains(line, "SHA256:teacher") &&
			!strings.Contains(line, "export") && !strings.Contains(line, `"end"`) {
			c.Errorf("left over: %s", line)
		}
	}
}

func TestADeletionThatIsCutShortIsFinished(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		Must(c.pupil(0).Join(c.homework(), ""))
		node := arena.CoreOf(c.teacher).Node()
		w.OK(node.DB.Update(func(t *transaction.Tx) { t.BeginClassDeletion(c.code) }))
		w.Fails(problem.NotFound, ErrorOf(c.add("Bo Chen")))
		w.Restart()
		w.OK(arena.CoreOf(w.Enter("teacher")).Node().Jobs.FinishAll(w.Context()))
		c.wantOnlyTheTeacher()
	})
}

func TestRetentionSparesAClassInUse(t *testing.T) {
	const day, retain = 24 * time.Hour, 30 * 24 * time.Hour
	onEachClass(t, func(w *World, c *class) {
		node := arena.CoreOf(c.teacher).Node()
		after := func(days int) string {
			w.Clock.Advance(time.Duration(days) * day)
			w.OK(node.Jobs.Prune(w.Context(), retain))
			return Must(transaction.Fetch(node.DB, func(tx *store.Tx) string {
				return fmt.Sprint(tx.CountPupils(c.code), len(tx.ClassRooms(0, c.code)))
			}))
		}
		Must(c.teacher.ManageRoom(c.homework(), rooms.Order{Action: "end"}))
		Equal(w, "at first", after(29), "3 1")
		c.homework()
		Equal(w, "with a recent room", after(29), "3 2")
		c.pupil(0).Leave()
		Equal(w, "after a sign-in", after(29), "3 2")
		Equal(w, "unused", after(2), "0 0")
		c.wantOnlyTheTeacher()
	})
}

func TestARemovedPupilHasOneGradeInResultsAndInTheGradebook(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		room := c.homework()
		c.crack(Must(c.pupil(0).Join(room, "")))
		earned := Must(c.teacher.Results(room)).Players[0].Work.Grade
		Equal(w, "a solved round earns a grade", earned > 0, true)
		for _, name := range []string{"0042", "1"} { // the second never came
			Must(c.teacher.ManageRoom(room, rooms.Order{Action: "remove", Name: name}))
		}
		book := Must(classes.Grades(c.teacher, c.code))
		Equal(w, "in results", Must(c.teacher.Results(room)).Players[0].Work.Grade, earned)
		Equal(w, "in the gradebook", book.Rows[0].Grades[0], classes.Grade{Grade: earned, Played: 1})
		Equal(w, "without a move", book.Rows[1].Grades[0], classes.Grade{})
	})
}

// crack plays the solver's guesses until the seat's game is over.
func (c *class) crack(seat *arena.Seat) {
	for g := seat.View().Game; g.Outcome == game.Playing; g = seat.View().Game {
		c.OK(seat.Guess(string(Must(hints.Solve(c.Context(), c.Enter("solver"), g.Rules, g.Rows)).Guess)))
	}
}

// forEachTeacher runs a test as the teacher who opens the rooms, and as a co-teacher.
func forEachTeacher(t *testing.T, test func(w *World, c *class, teacher *arena.Session)) {
	for _, name := range []string{"teacher", "colleague"} {
		t.Run(name, func(t *testing.T) {
			onEachClass(t, func(w *World, c *class) {
				w.OK(w.Enter("colleague").Rename("colleague"))
				Must(classes.AddTeacher(c.teacher, c.code, "colleague"))
				test(w, c, w.Enter(name))
			})
		})
	}
}

func TestEveryTeacherCanTryTheHomework(t *testing.T) {
	forEachTeacher(t, func(w *World, c *class, teacher *arena.Session) {
		room, name := c.homework(), teacher.Identity().Name
		listed := func() string {
			own := Must(teacher.Rooms(0))
			return fmt.Sprint(len(own), own[0].Mine, own[0].Players, " ", c.names(room))
		}
		Equal(w, "before joining", listed(), "1 true 0 ")
		Must(c.pupil(0).Join(room, ""))
		Must(teacher.ManageRoom(room, rooms.Order{Action: "lock"}))
		w.OK(Must(teacher.Join(room, "")).Quit())
		Equal(w, "after giving up without a guess", listed(), "1 true 1 Ada Lovelace;")

		c.crack(Must(teacher.Join(room, "")))
		Equal(w, "after playing", listed(), "1 true 2 "+name+";Ada Lovelace;")
		Equal(w, "rows of the gradebook", len(Must(classes.Grades(teacher, c.code)).Rows), 3)
		w.Fails(problem.Refused, ErrorOf(c.teacher.ManageRoom(room, rooms.Order{Action: "remove", Name: "#2"})))
		Equal(w, "the attempt", Must(teacher.ManageRoom(room, rooms.Order{Action: "retake", Name: "#2"})).Attempt, 2)
	})
}

func TestEveryTeacherCanPlayManageAndDeleteARace(t *testing.T) {
	forEachTeacher(t, func(w *World, c *class, teacher *arena.Session) {
		open := func() string {
			race := Must(c.teacher.OpenRace(rooms.RaceOptions{Rules: game.Default(game.Mild), Class: c.code}))
			defer race.Close()
			return race.View().Room.Code
		}
		room := open()
		seat := Must(teacher.Join(room, ""))
		w.OK(seat.Start())
		seat.Acknowledge(seat.View())
		w.OK(seat.Guess("1234"))
		for _, order := range []rooms.Order{{Action: "extend", By: time.Minute}, {Action: "delete"}, {Action: "end"}} {
			Must(teacher.ManageRoom(room, order))
		}

		room = open()
		pupil := Must(c.pupil(0).Join(room, ""))
		w.OK(Must(c.teacher.Join(room, "")).Start())
		pupil.Acknowledge(pupil.View())
		w.OK(pupil.Guess("1234"))
		Must(teacher.ManageRoom(room, rooms.Order{Action: "end"}))
		Equal(w, "a host after the end", Must(teacher.Join(room, "")).View().Host, true)
		w.Fails(problem.Refused, ErrorOf(teacher.ManageRoom(room, rooms.Order{Action: "delete"})))
	})
}

func TestARaceNeedNotWaitForACoTeacherWhoOnlyLookedIn(t *testing.T) {
	onEachClass(t, func(w *World, c *class) {
		colleague := w.Enter("colleague")
		w.OK(colleague.Rename("colleague"))
		Must(classes.AddTeacher(c.teacher, c.code, "colleague"))
		host := Must(c.teacher.OpenRace(rooms.RaceOptions{Rules: game.Default(game.Mild), Rounds: 2, Class: c.code}))
		room := host.View().Room.Code
		Must(colleague.Join(room, "")).Close()
		w.OK(host.Start())
		host.Acknowledge(host.View())
		w.OK(host.Quit())
		Equal(w, "while the colleague has a seat", host.View().Room.Phase, rooms.Running)

		Must(c.teacher.ManageRoom(room, rooms.Order{Action: "remove", Name: "#2"}))
		Equal(w, "without it", host.View().Room.Phase, rooms.Between)
		back := Must(colleague.Join(room, "")).View()
		Equal(w, "the colleague hosts, and does not play", [2]bool{back.Host, back.Entrant}, [2]bool{true, false})
		w.Fails(problem.Refused, ErrorOf(colleague.ManageRoom(room, rooms.Order{Action: "remove", Name: "#1"})))
	})
}
