package tui

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/look"
)

func TestPegsGrowWithTheWindow(t *testing.T) {
	for _, variant := range game.Variants() {
		for _, test := range []struct {
			width, height int
			size          look.Size
			side          bool
		}{{40, 15, look.Wide, false}, {80, 24, look.Wide, true}, {120, 40, look.Medium, true}, {160, 50, look.Large, true}} {
			v := &visit{look: look.For("", colorprofile.ANSI256, false), width: test.width, height: test.height}
			a := arrange(v, &boardParts{entry: new(newEntry(game.Default(variant)))})
			if a.grid.Size != test.size || (a.side > 0) != test.side || a.framed != test.side || a.width() < test.width*4/5 {
				t.Errorf("%s, %+v: size %d, %d wide with a side panel of %d", variant, test, a.grid.Size, a.width(), a.side)
			}
		}
	}
}

func TestBoardsOfEverySizeAreWholeAndAligned(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		rules := game.Default(game.Variants()[random.IntN(len(game.Variants()))])
		rules.Length, rules.Limit = 1+random.IntN(game.MaxLength), 1+random.IntN(14)
		if rules.Variant.Traits().Colors {
			rules.Symbols = game.MinColors + random.IntN(game.MaxColors-1)
		}
		profile := []colorprofile.Profile{colorprofile.ASCII, colorprofile.ANSI, colorprofile.TrueColor}[random.IntN(3)]
		v := &visit{look: look.For("", profile, random.IntN(2) == 0), width: 40 + random.IntN(200), height: 15 + random.IntN(50)}
		secret, parts := rules.Random(random), boardParts{entry: new(newEntry(rules)), open: true}
		for range random.IntN(rules.Limit) {
			guess := rules.Random(random)
			parts.rows = append(parts.rows, game.Row{Guess: guess, Feedback: rules.Score(secret, guess)})
		}
		parts.entry.row.Set(rules.Random(random))
		if random.IntN(3) == 0 {
			parts.open, parts.outcome, parts.code = false, game.Quit, secret
		}
		a, height := arrange(v, &parts), v.height-aroundBoard
		lines := a.draw(&parts, height)
		text := ansi.Strip(v.look.Fit(strings.Join(lines, "\n")))
		fault := func(what string) { t.Fatalf("%s, for %+v at %dx%d:\n%s", what, rules, v.width, v.height, text) }
		if len(lines) > height || a.width() > v.width-margins {
			fault("the board overflows")
		}
		for _, line := range lines {
			if ansi.StringWidth(line) != a.frame.width() || strings.Contains(line, "…") {
				fault(fmt.Sprintf("%q is cut or out of line", ansi.Strip(line)))
			}
		}
		if numbered := strings.Contains(strings.Join(strings.Fields(ansi.Strip(a.grid.Places())), " "), "1 2 3 4 5 6") &&
			strings.Contains(text, ansi.Strip(a.grid.Places())); rules.Length >= numberedFrom && !numbered {
			fault("the places have no numbers")
		}
	}
}

func TestARoomsScreensCostNoMoreWithMorePlayers(t *testing.T) {
	host := openModel(t, enter(t, openArena(t), "alice", "key"), "race", views.Settings{})
	typeKeys(host, "\r\r")
	s := host.screen.(*room)
	running := s.view.Room
	cost := func(players, round int, standings bool) float64 {
		r := &rooms.Room{Code: running.Code, Choices: running.Choices, Rules: running.Rules, Phase: running.Phase, Round: round, Deadline: running.Deadline}
		for i := range players {
			r.Players = append(r.Players, rooms.Player{
				Name: fmt.Sprint("player", i), Rank: 1, InRound: true, Outcome: game.Playing, Rows: make([]game.Row, 3),
			})
		}
		s.view.Room, s.standings = r, standings
		return testing.AllocsPerRun(3, func() { s.View() })
	}
	for name, test := range map[string]struct {
		round     int
		standings bool
	}{"lobby": {0, true}, "standings": {1, true}, "rivals": {1, false}} {
		if few, many := cost(100, test.round, test.standings), cost(2000, test.round, test.standings); many > 1.5*few {
			t.Errorf("%s: %.0f allocations with 100 players, and %.0f with 2000", name, few, many)
		}
	}
}

func TestACodeOnTheFramesEdgeIsNamedAndHasNoFill(t *testing.T) {
	for _, line := range []string{"mastermind --secret 6543", "duel --rival easy --colors 9"} {
		r := openModel(t, enter(t, openArena(t), "alice", "key"), line, views.Settings{})
		for n := range 10 {
			typeKeys(r, fmt.Sprintf("11%d%d\r", 1+n/6, 1+n%6))
		}
		frame := r.View().Content
		if strings.Contains(frame, "cracked it") {
			t.Skip("the duel's code was guessed by chance")
		}
		_, edge, _ := strings.Cut(frame, "╰")
		edge, _, _ = strings.Cut(edge, "╯")
		if !regexp.MustCompile(`(\d +){4}─+ the code`).MatchString(ansi.Strip(edge)) || strings.Contains(edge, "48;2;") {
			t.Errorf("%s: the edge is %q:\n%s", line, edge, frame)
		}
	}
}
