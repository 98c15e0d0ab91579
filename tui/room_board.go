package tui

import (
	"fmt"
	"strconv"

	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/recent"
	"codebreaker/tui/internal/grid"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// boardParts is the player's board in a room, with the rivals beside it.
func (s *room) boardParts() boardParts {
	r, g := s.view.Room, s.view.Game
	parts := boardParts{
		entry: &s.entry, rows: g.Rows, open: s.playing(), code: g.Secret, outcome: g.Outcome,
		headline: "Row " + strconv.Itoa(len(g.Rows)+1), side: s.side,
	}
	if len(r.Players) > 1 && s.playing() {
		parts.aside = func(width int) []string { return s.rivals(width, 2, false) }
	}
	if r.SharedClock && len(r.Players) == 2 && s.view.You >= 0 {
		rival := r.Players[1-s.view.You]
		parts.rival = &boardParts{entry: new(newEntry(r.Rules)), rows: rival.Rows, code: r.Secret, outcome: rival.Outcome}
		state := s.rivalState(rival)
		parts.rival.title = s.look.Accent.On(layout.Clip(playerName(rival), 30-layout.Width(state))) + " " + state
		switch a := arrange(s.visit, &parts); {
		case a.boards == 1:
		case a.side == 0 && s.playing() && s.entry.usesNotes():
			parts.rival = nil // the notes take its place, with the rival's feedback under them
		default:
			parts.title, parts.side = s.look.Accent.On("you"), s.finish
			if g.Adjusted != nil && skill.Measurable(g.Rules) {
				parts.title += s.look.Dim.On(" · luck taken out: " + phrase.Guesses(*g.Adjusted))
			}
		}
	}
	return parts
}

// boardFacts is all that news can change on a board in a crowd, but the rivals beside it.
type boardFacts struct {
	round, rows         int
	timeLeft, emptySeat string
	host                bool
}

// boardFacts is zero unless the player is guessing, with more rivals than get a board.
func (s *room) boardFacts() boardFacts {
	r := s.view.Room
	if !s.playing() || !s.onBoard() || len(r.Players) <= 2 {
		return boardFacts{}
	}
	return boardFacts{r.Round, len(s.view.Game.Rows), s.timeLeft(), s.emptySeatNote(), s.view.Host}
}

// untold is the player's game, less what a titled frame shows. A result of one
// line leaves two boards their height.
func (s *room) untold(parts *boardParts) views.Game {
	g := *s.view.Game
	if parts.title != "" {
		g.Secret = ""
		if skill.Measurable(g.Rules) {
			g.Adjusted = nil
		}
	}
	return g
}

// finish is how the player's game ended, and the podium if the race has too.
func (s *room) finish(width, height int) []string {
	r, g := s.view.Room, s.view.Game
	if g.Outcome == game.Playing {
		return nil
	}
	facts := []fact{{name: "Guesses", value: strconv.Itoa(len(g.Rows))}}
	if s.place() != "" {
		facts = append(facts, fact{"Rank", strconv.Itoa(r.Players[s.view.You].Rank), s.look.Dim.On("of " + strconv.Itoa(len(r.Players)))})
	}
	next := hintIf(s.mayDuelAgain(), "p", "play again")
	if s.mayRematch() {
		next = keyHint{"p", "rematch"}
	}
	lines := finishCard(s.look, g.Outcome, facts, next, width, height)
	return append(lines, podium(s.look, r, s.view.You, width, height-len(lines))...)
}

func (s *room) side(width, height int) []string {
	r, lines := s.view.Room, s.finish(width, height)
	if hasPodium(r) {
		return lines
	}
	if len(r.Players) < 2 {
		return append(lines, s.look.Dim.On("No rivals so far."))
	}
	const widest = 40
	lines = append(lines, s.look.Strong.On("Rivals"))
	return append(lines, s.rivals(min(width, widest), height-len(lines), true)...)
}

// rivals shows how the others are doing. A few get several rows each if tall.
func (s *room) rivals(width, height int, tall bool) (lines []string) {
	r := s.view.Room
	count := len(r.Players)
	if s.view.You >= 0 {
		count--
	}
	each := height / max(count, 1)
	g := newGrid(s.look, r.Rules).FitFeedback(width - len("10 "))
	for i, player := range r.Players {
		switch {
		case i == s.view.You:
		case len(lines) >= height-1 && count > height:
			return append(lines, s.look.Dim.On(fmt.Sprintf("and %d more: press t", count-len(lines))))
		case tall && each >= 3:
			lines = append(lines, s.rivalBlock(player, g, width, each-2)...)
		default:
			lines = append(lines, rivalLines.Get(rivalLine{s.look, r.Rules, width, stateOf(&r.Players[i])}, func() string {
				state := fittedState(s.look, r, player, width-layout.Width(playerName(player))-1)
				return layout.Left(playerName(player), max(width-layout.Width(state)-1, 6)) + " " + state
			}))
		}
	}
	return lines
}

type rivalLine struct {
	look   *look.Look
	rules  game.Rules
	width  int
	player playerState
}

var rivalLines = recent.New[rivalLine, string](4096)

// rivalState goes over a rival's rows, which say the rest.
func (s *room) rivalState(player rooms.Player) string {
	if player.Outcome == game.Playing {
		return s.look.Dim.On("playing")
	}
	return roundState(s.look, s.view.Room, player)
}

func (s *room) rivalBlock(player rooms.Player, g grid.Grid, width, rows int) []string {
	state := s.rivalState(player)
	if spare := width - layout.Width(playerName(player)) - 1; layout.Width(state) > spare {
		state = phrase.If(player.Outcome != game.Playing, fittedState(s.look, s.view.Room, player, spare))
	}
	lines := []string{s.look.Accent.On(layout.Left(playerName(player), width-layout.Width(state)-1)) + " " + state}
	for index := max(len(player.Rows)-rows, 0); index < len(player.Rows); index++ {
		lines = append(lines, g.Number(index)+" "+g.Feedback(player.Rows[index].Feedback))
	}
	return append(lines, "")
}
