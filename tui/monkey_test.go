package tui

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"codebreaker/internal/arena"
)

var monkeyKeys = []rune("11223344560789afq\r\r\r\r\r\r\x7f\x1b\x1b\t ,?bcdeghilmnoprstuvwxy!é山１")

// monkey presses random keys in windows of random sizes, and checks every frame.
type monkey struct {
	*root
	t      *testing.T
	random *rand.Rand
	seen   map[string]bool
}

func (m monkey) act() {
	arrows := []rune{tea.KeyUp, tea.KeyDown, tea.KeyDown, tea.KeyLeft, tea.KeyRight, tea.KeyPgUp, tea.KeyPgDown, tea.KeyHome, tea.KeyEnd}
	switch roll := m.random.IntN(100); {
	case roll < 6:
		sizes := [][2]int{
			{40, 15}, {40, 15}, {80, 24}, {80, 24}, {500, 200}, {1 + m.random.IntN(60), 1 + m.random.IntN(20)},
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
	m.seen[fmt.Sprintf("%T", m.screen)] = true
	frame := m.View().Content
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
	if b, ok := m.screen.(*board); ok {
		b.sketch.frame = ""
		if afresh := m.View().Content; afresh != frame {
			m.t.Fatalf("the retouched frame is\n%s\nbut drawn afresh it is\n%s", frame, afresh)
		}
	}
}

func TestRandomKeysAndSizesNeverPanicOrOverflow(t *testing.T) {
	lines := []string{
		"home", "mastermind", "mild --digits 2 --tries 3 --practice", "mastermind --pegs 12 --colors 15 --guesses 99 --random",
		"mild --digits 12 --tries 30", "daily", "top", "race --rounds 3 --guesses 2", "race mild --tries 2 --no-play",
	}
	a, seen := openArena(t), map[string]bool{}
	for seed := range uint64(4 * len(lines)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			start := func(key, line string) monkey {
				session := enter(t, a, "monkey", key)
				t.Cleanup(session.Leave)
				display := arena.Settings{ASCII: random.IntN(3) == 0, NoColor: random.IntN(3) == 0}
				return monkey{openModel(t, session, line, display), t, random, seen}
			}
			troop := []monkey{start(fmt.Sprint("key", seed), lines[seed%uint64(len(lines))])}
			if host, ok := troop[0].screen.(*room); ok {
				code := host.view.Room.Code
				troop = append(troop, start("", "join "+code+" --name 山田 太郎 with a very long name"), start("", "watch "+code))
			}
			for range 200 {
				for _, m := range troop {
					m.act()
					m.check()
				}
			}
		})
	}
	for _, screen := range strings.Fields("home opening board room menu form prompt pager leaderboard review secret solve daily") {
		if !seen["*tui."+screen] {
			t.Errorf("no monkey reached the %s screen", screen)
		}
	}
}
