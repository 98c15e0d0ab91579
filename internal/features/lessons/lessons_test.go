package lessons_test

import (
	"regexp"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/features/lessons"
	"codebreaker/internal/rules/lesson"
	"codebreaker/internal/testing/arenatest"
)

func TestMain(m *testing.M) { arenatest.Main(m) }

// playFirstGame follows the hints.
func playFirstGame(w *arenatest.World, s *arena.Session, variant game.Variant) {
	a := arenatest.Must(lessons.Resume(s, lesson.All(variant)[0], ""))
	for view := a.View(); !view.Done(); {
		if view.Reply.Over() {
			w.OK(a.Next())
		}
		w.OK(a.Answer(regexp.MustCompile(`\d\d+`).FindString(view.Hint())))
	}
}

func TestProgressIsKeptAndSaysWhatIsNext(t *testing.T) {
	arenatest.OnEachStore(t, func(w *arenatest.World) {
		wantNext := func(name string, in, variant game.Variant, number int) {
			w.Helper()
			next, _ := arenatest.Must(lessons.OwnProgress(w.Enter(name))).Next(in)
			arenatest.Equal(w, "game", next.Variant, variant)
			arenatest.Equal(w, "lesson", next.Number, number)
		}
		wantNext("ann", "", game.Mastermind, 1)
		playFirstGame(w, w.Enter("ann"), game.Mild)
		playFirstGame(w, w.Enter("ann"), game.Mild)
		w.Restart()
		wantNext("ann", "", game.Mild, 2)
		wantNext("ann", game.Mastermind, game.Mastermind, 1)
		wantNext("bob", game.Mild, game.Mild, 1)
		arenatest.Equal(w, "exported", strings.Count(w.Export(), `"topic":"first_game"`), 1)
	})
}
