package arena

import (
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/rooms"
)

func TestAStudentIsShownTheScoreThatIsGraded(t *testing.T) {
	onEachStore(t, func(w *world) {
		const rounds = 40
		code, session := w.assign(mastermind, rounds), w.enter("ann")
		ann, floored := must(session.Join(code, "")), 0
		var shown []skill.Thousandths
		for range rounds {
			w.ok(ann.Guess("1123"))
			if ann.View().Game.Outcome == game.Playing {
				w.ok(ann.Quit())
			}
			g := ann.View().Game
			if shown = append(shown, *g.Adjusted); skill.Adjusted(mastermind, g.Rows) < *g.Adjusted {
				floored++
			}
			ann.NextRound()
			ann.Acknowledge(ann.View())
		}
		equal(w, "some round had bad luck", floored > 0, true)
		for _, result := range session.allResults(code) {
			equal(w, "the grade", *result.Adjusted, shown[result.Round-1])
		}
		for _, g := range must(session.History(rounds)) {
			equal(w, "history", *g.Adjusted, shown[g.Round-1])
		}
	})
}

func TestAnExtendedRaceThatTheHostEnds(t *testing.T) {
	onEachStore(t, func(w *world) {
		ann, ben := w.raceOfTwo()
		room := ann.View().Room
		ben.Acknowledge(ben.View())
		w.ok(ben.Quit())
		must(ann.session.ManageRoom(room.Code, rooms.Order{Action: "extend", By: time.Hour}))
		view := ben.View()
		equal(w, "an unsolved round's time", view.Room.Players[view.You].Time, room.RoundTime+time.Hour)
		equal(w, "closed while on", ann.View().Game.RoomClosed, false)
		must(ann.session.ManageRoom(room.Code, rooms.Order{Action: "end"}))
		equal(w, "outcome", ann.View().Game.Outcome, game.Lost)
		equal(w, "closed", ann.View().Game.RoomClosed, true)
	})
}
