package arena

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/problem"
)

// largeBoard has so many codes that no guess wins by chance.
var largeBoard = game.Rules{Variant: game.Mastermind, Length: 7, Symbols: 15, Limit: 3}

const wrongGuess = "1234561"

func (w *world) assign(rules game.Rules, rounds int) string {
	return must(w.enter("teacher").OpenAssignment(rooms.AssignmentOptions{Rules: rules, Rounds: rounds})).Code
}

func secretOf(seat *Seat) game.Code {
	state := seat.room.state.Load()
	return state.Stored(seat.player, seat.round(state)).Secret
}

// solveOwn wins the seat's round in two guesses, or by chance in one, and goes on.
func (w *world) solveOwn(seat *Seat) {
	w.Helper()
	seat.Acknowledge(seat.View())
	w.ok(seat.Guess(wrongGuess[:seat.View().Room.Rules.Length]))
	if seat.View().Game.Outcome == game.Playing {
		w.ok(seat.Guess(string(secretOf(seat))))
	}
	seat.NextRound()
	seat.Acknowledge(seat.View())
}

func TestAssignmentGoesOnWhereItWasLeft(t *testing.T) {
	onEachStore(t, func(w *world) {
		code := w.assign(largeBoard, 3)
		ann, bob := must(w.enter("ann").Join(code, "")), must(w.enter("bob").Join(code, ""))
		equal(w, "moving on from an unfinished round", ann.NextRound(), false)
		w.solveOwn(ann)
		w.solveOwn(bob)
		w.ok(ann.Guess(wrongGuess))
		w.ok(bob.Guess(wrongGuess))
		secret := secretOf(ann)
		if secret == secretOf(bob) || secret == ann.Past(1).Game.Secret {
			w.Fatal("a secret is shared")
		}
		equal(w, "the secret of an open round", ann.View().Room.Secret+ann.View().Game.Secret, "")

		w.restart()
		w.clock.Advance(3 * day)
		w.fails(problem.Refused, errorOf(w.enter("ann").Join(code, "Someone else")))
		ann = must(w.enter("ann").Join(code, ""))
		view := ann.View()
		equal(w, "round, rows and name", fmt.Sprint(view.Room.Round, len(view.Game.Rows), view.Room.Players[0].Name),
			"2 1ann")
		w.ok(ann.Guess(string(secret)))
		equal(w, "outcome", ann.View().Game.Outcome, game.Won)

		// The due time ends bob's open game for whoever looks first, himself included.
		w.clock.Advance(4 * day)
		review := must(w.enter("bob").Review(w.Context(), ""))
		equal(w, "bob's last game", fmt.Sprint(review.Game.Round, review.Game.Outcome), "2lost")
		room := must(w.enter("teacher").Results(code))
		equal(w, "phase", room.Phase, rooms.Finished)
		equal(w, "ann's mean of 2, 2 and unplayed", room.Players[0].Skill.Mean, 2667)
		equal(w, "bob's", room.Players[1].Skill.Mean, 3333)
		w.fails(problem.RoomExpired, errorOf(w.enter("late").Join(code, "")))
	})
}

func TestAssignmentRewardsNoQuittingOrSecondTry(t *testing.T) {
	onEachStore(t, func(w *world) {
		const rounds = 30
		code := w.assign(mastermind, rounds)
		ann := must(w.enter("ann").Join(code, ""))
		mean := func() skill.Thousandths { return ann.View().Room.Players[0].Skill.Mean }
		equal(w, "with nothing played", mean(), 11000)
		for range rounds {
			ann.Acknowledge(ann.View())
			before := mean()
			w.ok(ann.Guess("1111"))
			equal(w, "an open game counts as unplayed", mean() == before || ann.View().Game.Outcome == game.Won, true)
			if ann.View().Game.Outcome == game.Playing {
				w.ok(ann.Quit())
				equal(w, "quitting gains nothing", mean() >= before, true)
			}
			ann.NextRound()
		}

		guest := w.guest("cy")
		must(guest.Join(code, ""))
		borrowed := keyed("ann")
		borrowed.Code = must(w.guest("fresh").NewCode())
		w.fails(problem.Refused, errorOf(must(w.try(borrowed)).Join(code, "")))
		borrowed.Key = "SHA256:dee"
		must(must(w.try(borrowed)).Join(code, ""))
		w.fails(problem.Refused, errorOf(w.enter("dee").Join(code, "")))

		w.ok(ann.session.Forget())
		w.fails(problem.Refused, errorOf(w.enter("ann").Join(code, "")))
	})
}

func TestAssignmentWakesNoEntrantForAnothersMove(t *testing.T) {
	onEachStore(t, func(w *world) {
		code := w.assign(largeBoard, 2)
		ann, bob := must(w.enter("ann").Join(code, "")), must(w.enter("bob").Join(code, ""))
		host := must(w.enter("teacher").Join(code, ""))
		news := func() rooms.News { return ann.room.state.Load().NewsFor(ann.player) }
		before := news()
		w.solveOwn(bob)
		must(w.enter("cy").Join(code, ""))
		equal(w, "news for ann", news() != before, false)
		view := ann.View().Room
		equal(w, "players, rank and entrants in ann's view",
			fmt.Sprint(len(view.Players), view.Players[0].Rank, view.Entrants), "1 2 3")
		w.await(host.session, "bob's round", func() bool { return host.Standings().Room.Players[0].Work.Done == 1 })
		w.ok(host.manage("end", ""))
		w.await(ann.session, "the end", func() bool { return ann.View().Room.Phase == rooms.Finished })
		equal(w, "a secret that was never drawn", ann.View().Game.Secret, "")
	})
}

func TestAssignmentReadsTheSameAfterARestart(t *testing.T) {
	onEachStore(t, func(w *world) {
		code := w.assign(mild, 4)
		for played := range 5 {
			seat := must(w.enter(fmt.Sprint("p", played)).Join(code, ""))
			for range played {
				w.clock.Advance(time.Second)
				w.solveOwn(seat)
			}
			if played == 1 {
				w.ok(seat.Quit())
			}
		}
		results := func() []rooms.Result { return w.enter("teacher").allResults(code) }
		live := results()
		w.restart()
		if cold := results(); len(cold) != 5*4 || !reflect.DeepEqual(cold, live) {
			w.Fatalf("got %+v, want %+v", cold, live)
		}
		equal(w, "one who has finished sees the last game", must(w.enter("p4").Join(code, "")).View().Game.Rows != nil,
			true)
	})
}

func TestAssignmentShowsWhoIsStuck(t *testing.T) {
	onEachStore(t, func(w *world) {
		code := w.assign(largeBoard, 2)
		seats := map[string]*Seat{}
		for _, name := range []string{"idle", "done", "busy", "gone", "failed", "teacher"} {
			seats[name] = must(w.enter(name).Join(code, ""))
		}
		w.solveOwn(seats["done"])
		w.solveOwn(seats["done"])
		w.ok(seats["gone"].Guess(wrongGuess))
		w.clock.Advance(rooms.StuckAfter)
		w.ok(seats["busy"].Guess(wrongGuess))
		w.ok(seats["failed"].Quit())
		w.ok(seats["teacher"].Quit()) // which only leaves
		got := map[string]rooms.Status{}
		for _, p := range seats["teacher"].Standings().Room.Players {
			got[p.Name] = p.Work.Status(w.clock.Now())
		}
		equal(w, "statuses", fmt.Sprint(got), "map[busy:working done:done failed:stuck gone:stuck idle:not started]")
	})
}

func TestDetailIsForEachViewer(t *testing.T) {
	onEachStore(t, func(w *world) {
		operator := keyed("operator")
		operator.Admin = true
		teacher, admin := w.enter("teacher"), must(w.try(operator))
		race := must(teacher.OpenRace(rooms.RaceOptions{Rules: mild, NoPlay: true}))
		for _, code := range []string{race.room.code, w.assign(mild, 1), must(teacher.OpenChallenge(mild, "")).Code} {
			ann, bob, out := must(w.enter("ann").Join(code, "")), must(w.enter("bob").Join(code,
				"")), must(w.enter("out").Join(code, ""))
			must(teacher.ManageRoom(code, rooms.Order{Action: "remove", Name: "out"}))
			choices := ann.View().Room.Choices
			if choices.SharedClock {
				w.ok(race.Start())
			}
			w.solveOwn(ann)
			id, rows := ann.View().Game.ID, len(ann.View().Game.Rows)
			for _, ended := range []bool{false, true} {
				for _, s := range []*Session{teacher, admin, ann.session, bob.session, out.session,
					w.guest("stranger")} {
					what := fmt.Sprint(ann.View().Room.Kind, ", ended ", ended, ", as ", s.visitor.User, ": ")
					oversees, own := s == teacher || s == admin, s == ann.session
					shown := ended || !choices.SharedSecret || own && !choices.SharedClock
					private := ann.View().Room.PlayedAlone && !oversees
					switch {
					case private && s.visitor.User == "stranger":
						w.fails(problem.Refused, errorOf(s.Detail(code)))
					case private:
						results := s.allResults(code)
						equal(w, what+"own row alone", fmt.Sprint(len(results), results[0].Name, results[0].Game),
							"1"+s.visitor.User)
					default:
						results := s.allResults(code)
						equal(w, what+"rows", len(results), 2)
						equal(w, what+"adjusted", results[0].Adjusted != nil, shown)
						equal(w, what+"account and game", results[0].Account+results[0].Game,
							map[bool]string{true: "ann" + id}[oversees])
					}
					switch review, err := s.Review(w.Context(), id); {
					case !oversees && !own:
						w.fails(problem.NotFound, err)
					case !shown:
						w.fails(problem.Refused, err)
					default:
						w.ok(err)
						equal(w, what+"steps", len(review.Steps), rows)
					}
				}
				must(teacher.ManageRoom(code, rooms.Order{Action: "end"}))
			}
		}
	})
}

func (s *Session) allResults(code string) []rooms.Result {
	detail := must(s.Detail(code))
	defer detail.Close() //nolint:errcheck // it only lets go of the room
	return slices.Collect(detail.Results)
}
