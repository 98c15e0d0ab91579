package tui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/state/views"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

var monkeyKeys = []rune("11223344560789afq\r\r\r\r\r\r\x7f\x1b\x1b\t ,?bcdeghikklmnoprstuvwxy!é山１")

// monkey presses random keys in windows of random sizes, and checks every frame.
type monkey struct {
	*root
	t      *testing.T
	random *rand.Rand
}

func (m monkey) act() {
	arrows := []rune{tea.KeyUp, tea.KeyDown, tea.KeyDown, tea.KeyLeft, tea.KeyRight, tea.KeyPgUp, tea.KeyPgDown, tea.KeyHome, tea.KeyEnd}
	switch roll := m.random.IntN(100); {
	case roll < 6:
		sizes := [][2]int{
			{40, 15}, {40, 15}, {80, 24}, {80, 24}, {500, 200}, {160, 50}, {120, 40}, {1 + m.random.IntN(60), 1 + m.random.IntN(20)},
			{40 + m.random.IntN(90), 15 + m.random.IntN(20)}, {40 + m.random.IntN(45), 15 + m.random.IntN(8)},
		}
		size := sizes[m.random.IntN(len(sizes))]
		m.Update(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
	case roll < 7:
		m.notice = strings.Repeat("The server restarts at noon. 再起動します ", 1+m.random.IntN(6))
	case roll < 15:
		settle(m.root, m.deliver(changedMsg{}))
	case roll < 25:
		m.guess()
	case roll < 45:
		settle(m.root, m.press(keyOf(arrows[m.random.IntN(len(arrows))])))
	default:
		typeKeys(m.root, string(monkeyKeys[m.random.IntN(len(monkeyKeys))]))
	}
}

// guess plays a valid guess, without which games would seldom end.
func (m monkey) guess() {
	var e *entry
	switch screen := m.screen.(type) {
	case *board:
		e = &screen.entry
	case *room:
		e = &screen.entry
	case *secret:
		e = &entry{rules: screen.rules, row: screen.row}
	case *prompt:
		typeKeys(m.root, "1 1\r")
	}
	if e != nil {
		e.row.Set("")
		typeKeys(m.root, string(e.rules.Random(m.random))+"\r")
	}
}

func (m monkey) check() {
	inPart := m.last.changed != anything
	frame := m.View().Content
	if inPart && m.width >= minWidth && m.height >= minHeight {
		// A room's clock, in the first line of a page, may move between the two drawings.
		belowClock := func(frame string) string {
			if m.currentRoom != nil {
				_, frame, _ = strings.Cut(strings.TrimLeft(frame, "\n"), "\n")
			}
			return frame
		}
		if whole := strings.Join(m.screen.View(), "\n"); belowClock(whole) != belowClock(frame) {
			m.t.Fatalf("drawing a part alone gives\n%s\nand drawing everything\n%s", frame, whole)
		}
	}
	lines := strings.Split(frame, "\n")
	if len(lines) > m.height {
		m.t.Fatalf("%d lines in a window of %dx%d:\n%s", len(lines), m.width, m.height, frame)
	}
	for _, line := range lines {
		if ansi.StringWidth(line) > m.width {
			m.t.Fatalf("%q is too wide for a window of %dx%d:\n%s", line, m.width, m.height, frame)
		}
	}
	if m.look.ASCII && strings.ContainsFunc(frame, func(r rune) bool { return r > '~' }) {
		m.t.Fatalf("not ASCII:\n%s", frame)
	}
}

func TestRandomKeysAndSizesNeverPanicOrOverflow(t *testing.T) {
	// A command, and the keys that lead from there to where the monkey starts.
	starts := [][2]string{
		{"home"}, {"home", "v\r"}, {"home", "au"}, {"home", "o"}, {"home", "c"}, {"home", "g"}, {"home", "r"}, {"home", "s"}, {"top"},
		{"mastermind"}, {"mastermind --no-repeats", "x"}, {"daily mild", "0000\rq\rs"},
		{"mild --digits 2 --tries 3 --practice"}, {"mild --digits 1 --secret 1", "2\r1\rv"},
		{"mastermind --pegs 12 --colors 15 --guesses 99 --random"}, {"mild --digits 12 --tries 30"},
		{"race --rounds 3 --guesses 2"}, {"race mild --tries 2 --no-play"}, {"race --pegs 12 --rounds 50 --time 2h"},
	}
	for seed := range 2 * len(starts) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			a, random := openArena(t), rand.New(rand.NewPCG(uint64(seed), 1))
			arrive := func(key, line string) monkey {
				session := enter(t, a, "monkey", key)
				t.Cleanup(session.Leave)
				display := views.Settings{ASCII: random.IntN(3) == 0, NoColor: random.IntN(3) == 0}
				return monkey{openModel(t, session, line, display), t, random}
			}
			start := starts[seed%len(starts)]
			troop := []monkey{arrive("key", start[0])}
			typeKeys(troop[0].root, start[1])
			if host, ok := troop[0].screen.(*room); ok {
				code := host.view.Room.Code
				troop = append(troop, arrive("", "join "+code+" --name 山田 太郎 with a very long name"), arrive("", "watch "+code))
			}
			for range 150 {
				for _, m := range troop {
					m.act()
					m.check()
				}
			}
		})
	}
}

func TestNewsBesideABoardGivesTheSameFrameAsAWholeRedraw(t *testing.T) {
	a, inPart := openArena(t), 0
	var onlookers []monkey
	for i, size := range [][2]int{{40, 15}, {70, 18}, {80, 24}, {120, 30}, {237, 63}} {
		for _, ascii := range []bool{false, true} {
			session := enter(t, a, fmt.Sprint("onlooker", i, ascii), fmt.Sprint(i, ascii))
			t.Cleanup(session.Leave)
			m := monkey{root: openModel(t, session, "mastermind --random", views.Settings{ASCII: ascii}), t: t}
			m.Update(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
			onlookers = append(onlookers, m)
		}
	}
	for i := range panelRows + 2 {
		session := enter(t, a, fmt.Sprint("player", i), fmt.Sprint("key", i))
		t.Cleanup(session.Leave)
		typeKeys(openModel(t, session, "mastermind --random", views.Settings{}), "1122\rq\r")
		for _, m := range onlookers {
			before := m.Lines()
			m.Update(changedMsg{})
			m.check()
			if side := m.last.side; side.draw != nil && !slices.Equal(before, m.Lines()) {
				inPart++
			}
		}
	}
	if inPart == 0 {
		t.Error("no onlooker had news in a side panel")
	}
}

func TestParGivesTheSameFrameAsAWholeRedraw(t *testing.T) {
	a := openArena(t)
	for i, size := range [][2]int{{40, 15}, {70, 18}, {80, 24}, {120, 30}, {237, 63}} {
		session := enter(t, a, fmt.Sprint("player", i), fmt.Sprint("key", i))
		t.Cleanup(session.Leave)
		m := monkey{root: openModel(t, session, "mastermind --secret 1234", views.Settings{}), t: t}
		m.Update(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
		typeKeys(m.root, "1234")
		findPar := m.press(keyOf('\r'))
		before := m.Lines()
		settle(m.root, findPar)
		m.check()
		if slices.Equal(before, m.Lines()) {
			t.Errorf("par has not appeared in a window of %v", size)
		}
	}
}
