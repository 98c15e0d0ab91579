package arena

import (
	"fmt"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

func (w *world) due(code, name string, in time.Duration) rooms.OrderResult {
	return must(w.enter("teacher").ManageRoom(code, rooms.Order{Action: "due", Name: name, Due: typed.When{In: in}}))
}

func TestOneEntrantHandsInLate(t *testing.T) {
	onEachStore(t, func(w *world) {
		code := w.assign(largeBoard, 3)
		phaseFor := func(name string) rooms.Phase { return must(w.enter(name).Results(code)).Phase }
		ann, bob := must(w.enter("ann").Join(code, "")), must(w.enter("bob").Join(code, ""))
		w.ok(ann.Guess(wrongGuess))
		w.ok(bob.Guess(wrongGuess))
		w.due(code, "ann", 9*day)

		w.clock.Advance(7 * day)
		w.await(bob.session, "bob's deadline", func() bool { return bob.View().Room.Phase == rooms.Finished })
		equal(w, "outcomes", fmt.Sprint(ann.View().Game.Outcome, " ", bob.View().Game.Outcome), "playing lost")
		equal(w, "bob goes on", bob.NextRound(), false)
		bob = must(w.enter("bob").Join(code, ""))
		w.fails(problem.Refused, bob.Guess(wrongGuess))
		w.fails(problem.RoomExpired, errorOf(w.enter("late").Join(code, "")))
		equal(w, "in bob's list", must(bob.session.Rooms(0))[0].Ended(), true)
		equal(w, "in ann's", must(ann.session.Rooms(0))[0].Due.Sub(w.clock.Now()), 2*day)
		equal(w, "the host gets in", must(w.enter("teacher").Join(code, "")).View().Host, true)
		w.ok(ann.Guess(string(secretOf(ann))))

		w.restart()
		w.clock.Advance(30 * day)
		equal(w, "after the last deadline", phaseFor("teacher"), rooms.Finished)
		w.due(code, "bob", day)
		equal(w, "opened for bob", fmt.Sprint(phaseFor("ann"), " ", phaseFor("bob")), "finished playing")
		bob = must(w.enter("bob").Join(code, ""))
		equal(w, "the round whose secret he has not seen", bob.View().Room.Round, 2)
		w.solveOwn(bob)

		equal(w, "who keeps a later deadline", w.due(code, "", time.Hour).Later, 1)
		must(w.enter("late").Join(code, ""))
		must(w.enter("teacher").ManageRoom(code, rooms.Order{Action: "end"}))
		w.due(code, "ann", time.Minute)
		equal(w, "opened for ann after end", fmt.Sprint(phaseFor("ann"), " ", phaseFor("bob"), " ", phaseFor("late")),
			"playing finished finished")
	})
}

func TestAnEarlierDeadlineEndsGamesAsOfItsTime(t *testing.T) {
	onEachStore(t, func(w *world) {
		code, began := w.assign(largeBoard, 2), w.clock.Now()
		for i, name := range []string{"ann", "bob", "cy"} {
			w.ok(must(w.enter(name).Join(code, "")).Guess(wrongGuess))
			w.due(code, name, time.Duration(i+1)*day)
		}
		w.restart()
		w.clock.Advance(2*day + time.Hour)
		equal(w, "when bob lost", must(w.enter("bob").History(1))[0].PlayedAt.Sub(began), 2*day)
		equal(w, "when ann lost", must(w.enter("ann").History(1))[0].PlayedAt.Sub(began), day)
		equal(w, "cy's game", must(w.enter("cy").Join(code, "")).View().Game.Outcome, game.Playing)
	})
}

func TestRetake(t *testing.T) {
	onEachStore(t, func(w *world) {
		code, teacher := w.assign(largeBoard, 2), w.enter("teacher")
		retake := rooms.Order{Action: "retake", Name: "ann"}
		ann := must(w.enter("ann").Join(code, ""))
		w.fails(problem.Refused, errorOf(teacher.ManageRoom(code, retake)))
		w.ok(ann.Quit())
		first := ann.View().Game.Secret
		ann.NextRound()
		ann.Acknowledge(ann.View())
		w.ok(ann.Guess(wrongGuess))
		w.fails(problem.Refused, errorOf(ann.session.ManageRoom(code, retake)))
		equal(w, "attempt", must(teacher.ManageRoom(code, retake)).Attempt, 2)
		w.fails(problem.TakenOver, ann.Guess(wrongGuess))

		ann = must(w.enter("ann").Join(code, ""))
		equal(w, "round and rows", fmt.Sprint(ann.View().Room.Round, len(ann.View().Game.Rows)), "1 0")
		w.solveOwn(ann)
		w.ok(ann.Guess(wrongGuess))
		for range 2 {
			var got []string
			results := w.enter("teacher").allResults(code)
			for _, r := range results {
				got = append(got, fmt.Sprint(r.Attempt, r.Round, r.Outcome, len(r.Rows), r.Secret != ""))
			}
			equal(w, "results", fmt.Sprint(got), "[1 1quit0 true 1 2lost1 true 2 1won2 true 2 2playing1 false]")
			equal(w, "the first secret", must(w.enter("teacher").Review(w.Context(), results[1].Game)).Game.Secret,
				results[1].Secret)
			equal(w, "a new secret", results[0].Secret == first && results[2].Secret != first, true)
			equal(w, "the mean of 2 and unplayed", must(w.enter("ann").Results(code)).Players[0].Skill.Mean, 3000)
			w.restart()
		}
		w.clock.Advance(7 * day)
		w.fails(problem.Refused, errorOf(w.enter("teacher").ManageRoom(code, retake)))
	})
}

func TestAHostDeletesARoom(t *testing.T) {
	onEachStore(t, func(w *world) {
		teacher, erase := w.enter("teacher"), rooms.Order{Action: "delete", Yes: true}
		homework, played, unplayed := w.assign(largeBoard, 2), must(teacher.OpenChallenge(largeBoard, "")).Code,
			must(teacher.OpenChallenge(largeBoard, "")).Code
		w.ok(must(w.enter("bob").Join(played, "")).Guess(wrongGuess))
		ann := must(w.enter("ann").Join(homework, ""))
		w.solveOwn(ann)
		w.fails(problem.Refused, errorOf(teacher.ManageRoom(played, erase)))
		w.fails(problem.Refused, errorOf(ann.session.ManageRoom(homework, erase)))
		equal(w, "the preview", *must(teacher.ManageRoom(homework, rooms.Order{Action: "delete"})).Deletion,
			rooms.Deletion{Seats: 1, Games: 1})
		equal(w, "after the preview", must(teacher.Results(homework)).Phase, rooms.Running)
		for _, code := range []string{homework, unplayed} {
			must(teacher.ManageRoom(code, erase))
			w.fails(problem.NotFound, errorOf(teacher.Results(code)))
		}
		equal(w, "what ann is shown", ann.View().Room.Phase, rooms.Finished)
		equal(w, "her games", len(must(ann.session.History(10))), 0)
	})
}
