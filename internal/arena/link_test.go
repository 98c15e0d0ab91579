package arena

import (
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/tools/problem"
)

func TestLinkingAKeyThatHasResultsGivesNoSecondTry(t *testing.T) {
	for name, keepsResults := range map[string]bool{"its only key": false, "one of two": true} {
		t.Run(name, func(t *testing.T) {
			onEachStore(t, func(w *world) {
				code, laptop := must(w.enter("alice").NewCode()), w.enter("laptop")
				if keepsResults {
					w.ok(w.enter("phone").Link(must(laptop.NewCode())))
				}
				room := must(w.enter("host").OpenChallenge(mild, "0395")).Code
				w.solve(must(laptop.Join(room, "")), 1)
				w.finish(must(laptop.Daily(game.Mild)), 1)
				w.playRanked(laptop, 3)

				before, err := w.export(), laptop.Link(code)
				w.fails(problem.Refused, err)
				equal(w, "what is stored", w.export(), before)
				told := problem.Message(err)
				equal(w, told, strings.Contains(told, "--yes"), true)
				equal(w, told, strings.Contains(told, "erase laptop for good"), !keepsResults)

				w.ok(laptop.LinkAnyway(code))
				equal(w, "the name", laptop.Identity().Name, "alice")
				equal(w, "that the old name is stored", strings.Contains(w.export(), `"name":"laptop"`), keepsResults)
				for _, key := range []string{"laptop", "alice"} {
					w.fails(problem.Refused, errorOf(w.enter(key).Daily(game.Mild)))
					w.fails(problem.Refused, errorOf(w.enter(key).Join(room, "")))
				}
			})
		})
	}
}
