package tui

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/look"
)

func TestALongListSkipsNobodyAndCountsTheRest(t *testing.T) {
	const pupils = 45
	a := openArena(t)
	arrive := func(name, line string) *root {
		session := enter(t, a, name, name)
		t.Cleanup(session.Leave)
		return openModel(t, session, line, views.Settings{})
	}
	host := arrive("host", "race --no-play")
	code := host.screen.(*room).view.Room.Code
	var last *root
	for n := range pupils {
		last = arrive(fmt.Sprintf("pupil%02d", n), "join "+code)
	}
	// check returns the screen, on which the names must follow one another.
	check := func(r *root, width, height int) string {
		t.Helper()
		r.Update(tea.WindowSizeMsg{Width: width, Height: height})
		r.Update(changedMsg{})
		text, next := ansi.Strip(r.View().Content), 0
		for _, found := range regexp.MustCompile(`(\d+) more|@pupil(\d+)`).FindAllStringSubmatch(text, -1) {
			if hidden, err := strconv.Atoi(found[1]); err == nil {
				next += hidden
				continue
			}
			if found[2] != fmt.Sprintf("%02d", next) {
				t.Fatalf("pupil%s stands where number %d should:\n%s", found[2], next, text)
			}
			next++
		}
		if next != pupils {
			t.Errorf("the screen accounts for %d of %d:\n%s", next, pupils, text)
		}
		return text
	}
	check(host, 40, 15)
	if text := check(last, 40, 15); !regexp.MustCompile(`▸ @pupil44`).MatchString(text) {
		t.Errorf("the last to come is not shown their name:\n%s", text)
	}
	typeKeys(host, "\r")
	check(host, 80, 24)
}

func TestThePodiumGivesWayToTheStandingsInASmallWindow(t *testing.T) {
	for _, test := range []struct {
		players, width, height int
		podium                 bool
	}{{3, 40, 15, true}, {4, 40, 15, false}, {8, 40, 15, false}, {5, 80, 24, true}} {
		a := openArena(t)
		host := openModel(t, enter(t, a, "host", "host"), "race --no-play --pegs 1 --colors 2", views.Settings{})
		var pupils []*root
		for n := range test.players {
			name := fmt.Sprint("pupil", n)
			pupils = append(pupils, openModel(t, enter(t, a, name, name), "join "+host.screen.(*room).view.Room.Code, views.Settings{}))
		}
		typeKeys(host, "\r")
		for _, pupil := range pupils {
			pupil.Update(changedMsg{})
			typeKeys(pupil, "1\r2\r")
		}
		host.Update(tea.WindowSizeMsg{Width: test.width, Height: test.height})
		host.Update(changedMsg{})
		text := ansi.Strip(host.View().Content)
		above, table, _ := strings.Cut(text, "Solved Guesses")
		rows := regexp.MustCompile(`\d @pupil`).FindAllString(table, -1)
		if len(rows) != test.players || strings.Contains(above, "@pupil") != test.podium || !strings.Contains(table, "The race is over.") {
			t.Errorf("%+v:\n%s", test, text)
		}
	}
}

func TestTheHostOfAnAssignmentSeesWholeNames(t *testing.T) {
	const name = "Maximilian Huber "
	a := openArena(t)
	host := openModel(t, enter(t, a, "host", "host"), "home", views.Settings{})
	typeKeys(host, "ra\r\r")
	var pupils []*root
	for n := range 24 {
		line := fmt.Sprint("join ", host.screen.(*room).view.Room.Code, " --name ", name, 10+n)
		pupils = append(pupils, openModel(t, enter(t, a, "pupil", fmt.Sprint("key", n)), line, views.Settings{}))
	}
	check := func(width, height, names int, score bool) {
		t.Helper()
		host.Update(tea.WindowSizeMsg{Width: width, Height: height})
		host.Update(changedMsg{})
		text := ansi.Strip(host.View().Content)
		if len(regexp.MustCompile(name+`\d\d `).FindAllString(text, -1)) < names || strings.Contains(text, "Done Score") != score {
			t.Errorf("want %d whole names, and scores %v:\n%s", names, score, text)
		}
	}
	check(40, 15, 4, false)
	check(80, 24, len(pupils), false)
	check(100, 24, len(pupils), true)
	for _, pupil := range pupils {
		typeKeys(pupil, "\rq\r")
	}
	check(80, 24, len(pupils), true) // "stuck" leaves more room than "not started"
}

func TestTheLineToJoinAnAssignmentIsWholeInTheSmallestWindow(t *testing.T) {
	host := openModel(t, enter(t, openArena(t), "host", "host"), "home", views.Settings{})
	typeKeys(host, "ra\r\r")
	host.Update(tea.WindowSizeMsg{Width: minWidth, Height: minHeight})
	text := ansi.Strip(host.View().Content)
	if !regexp.MustCompile(`play.example join\s+` + host.screen.(*room).view.Room.Code + `\s+Due `).MatchString(text) {
		t.Errorf("the code or the date is missing:\n%s", text)
	}
}

func TestThePodiumPicksNobodyOutOfATie(t *testing.T) {
	a := openArena(t)
	host := openModel(t, enter(t, a, "host", "host"), "race --no-play --pegs 1 --colors 2", views.Settings{})
	var pupils []*root
	for n := range 5 {
		name := fmt.Sprint("pupil", n)
		pupils = append(pupils, openModel(t, enter(t, a, name, name), "join "+host.screen.(*room).view.Room.Code, views.Settings{}))
	}
	typeKeys(host, "\r")
	for n, keys := range []string{"1\r2\r", "1\r2\r", "q\r", "q\r", "q\r"} {
		pupils[n].Update(changedMsg{})
		typeKeys(pupils[n], keys)
	}
	host.Update(changedMsg{})
	text := ansi.Strip(host.View().Content)
	above, table, _ := strings.Cut(text, "Solved Guesses")
	if strings.Count(above, "@pupil") != 2 || strings.Count(table, "3 @pupil") != 3 || strings.Contains(table, "at 0") {
		t.Errorf("want two on the podium, and three in third place:\n%s", text)
	}
}

func TestAProjectorsLobbyShortensLargeNamesOnlyForRoom(t *testing.T) {
	a := openArena(t)
	host := openModel(t, enter(t, a, "host", "host"), "race --no-play", views.Settings{})
	host.Update(tea.WindowSizeMsg{Width: 160, Height: 50})
	shows := func(letters string) bool {
		host.Update(changedMsg{})
		return strings.Contains(ansi.Strip(host.View().Content), ansi.Strip(host.look.Letters("", letters, look.Tall)[1]))
	}
	for n := range 15 {
		line := fmt.Sprintf("join %s --name Bartholomew Smith %d", host.screen.(*room).view.Room.Code, 10+n)
		openModel(t, enter(t, a, "pupil", fmt.Sprint("key", n)), line, views.Settings{})
		if n == 1 && !shows("BARTHOLOMEW SMITH 11") {
			t.Errorf("two names are not whole:\n%s", host.View().Content)
		}
	}
	if !shows("BARTHO") || shows("SMITH") {
		t.Errorf("fifteen names are not shortened:\n%s", host.View().Content)
	}
}
