package tui

import (
	"cmp"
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

// boardParts is the player's board in a room, with the opponents beside it.
func (s *room) boardParts() boardParts {
	r, g := s.view.Room, s.view.Game
	parts := boardParts{
		entry: &s.entry, rows: g.Rows, open: s.playing(), code: g.Secret, outcome: g.Outcome,
		headline: "Row " + strconv.Itoa(len(g.Rows)+1), side: s.side,
	}
	if len(r.Players) > 1 && s.playing() {
		parts.underRows = func(width int) []string { return s.opponents(width, 2, false) }
	}
	if r.SharedClock && len(r.Players) == 2 && s.view.You >= 0 {
		opponent := r.Players[1-s.view.You]
		parts.opponent = &boardParts{
			entry: new(newEntry(r.Rules)), rows: opponent.Rows,
			code: cmp.Or(r.Secret, opponent.Secret), outcome: opponent.Outcome,
		}
		state := s.opponentState(opponent)
		parts.opponent.title = s.look.Accent.On(layout.Clip(playerName(opponent), 30-layout.Width(state))) + " " + state
		switch a := arrange(s.visit, &parts); {
		case a.boards == 1:
		case a.side == 0 && s.playing() && s.entry.usesNotes():
			parts.opponent = nil // the notes take its place, with the opponent's feedback under them
		default:
			parts.title, parts.side = s.look.Accent.On("you"), s.finishPanel
			if g.Adjusted != nil && skill.Measurable(g.Rules) {
				parts.title += s.look.Dim.On(" · luck taken out: " + phrase.Guesses(*g.Adjusted))
			}
		}
	}
	return parts
}

// boardFacts holds all that a change in a large room can alter on the player's board, apart from
// the list of opponents. While it stays the same, only that list is redrawn.
type boardFacts struct {
	round, rows         int
	timeLeft, emptySeat string
	host                bool
}

// boardFacts is zero unless the player is guessing and has more than one opponent.
func (s *room) boardFacts() boardFacts {
	r := s.view.Room
	if !s.playing() || !s.onBoard() || len(r.Players) <= 2 {
		return boardFacts{}
	}
	return boardFacts{r.Round, len(s.view.Game.Rows), s.timeLeft(), s.emptySeatNote(), s.view.Host}
}

// gameForResultLine is the player's game without the facts that a titled frame already shows. That
// keeps the result to one line, so two boards keep their height.
func (s *room) gameForResultLine(parts *boardParts) views.Game {
	g := *s.view.Game
	if parts.title != "" {
		g.Secret = ""
		if skill.Measurable(g.Rules) {
			g.Adjusted = nil
		}
	}
	return g
}

// finishPanel draws how the player's game ended, and the podium if the race has ended too.
func (s *room) finishPanel(width, height int) []string {
	r, g := s.view.Room, s.view.Game
	if g.Outcome == game.Playing {
		return nil
	}
	facts := []fact{{name: "Guesses", value: strconv.Itoa(len(g.Rows))}}
	if s.rankText() != "" {
		facts = append(facts,
			fact{"Rank", strconv.Itoa(r.Players[s.view.You].Rank), s.look.Dim.On("of " + strconv.Itoa(len(r.Players)))})
	}
	next := hintIf(s.mayDuelAgain() || s.mayRematch(), "n", "rematch")
	lines := finishCard(s.look, g.Outcome, facts, next, width, height)
	return append(lines, podium(s.look, r, s.view.You, width, height-len(lines))...)
}

func (s *room) side(width, height int) []string {
	r, lines := s.view.Room, s.finishPanel(width, height)
	if hasPodium(r) {
		return lines
	}
	if len(r.Players) < 2 {
		return append(lines, s.look.Dim.On("No opponents so far."))
	}
	const widest = 40
	lines = append(lines, s.look.Strong.On("Opponents"))
	return append(lines, s.opponents(min(width, widest), height-len(lines), true)...)
}

// opponents shows how the others are doing. If tall is set and they are few, each gets several rows.
func (s *room) opponents(width, height int, tall bool) (lines []string) {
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
			rest := fmt.Sprintf("and %d more%s", count-len(lines), s.look.KeyTip(": press t"))
			return append(lines, s.look.Dim.On(rest))
		case tall && each >= 3:
			lines = append(lines, s.opponentBlock(player, g, width, each-2)...)
		default:
			key := opponentLine{s.look, r.Rules, width, stateOf(&r.Players[i])}
			lines = append(lines, opponentLines.Get(key, func() string {
				state := fittedState(s.look, r, player, width-layout.Width(playerName(player))-1)
				return layout.Left(playerName(player), max(width-layout.Width(state)-1, 6)) + " " + state
			}))
		}
	}
	return lines
}

type opponentLine struct {
	look   *look.Look
	rules  game.Rules
	width  int
	player playerState
}

var opponentLines = recent.New[opponentLine, string](4096)

// opponentState is the caption above an opponent's rows.
func (s *room) opponentState(player rooms.Player) string {
	if player.Outcome == game.Playing && !player.Removed {
		return s.look.Dim.On("playing")
	}
	return roundState(s.look, s.view.Room, player)
}

func (s *room) opponentBlock(player rooms.Player, g grid.Grid, width, rows int) []string {
	state := s.opponentState(player)
	if spare := width - layout.Width(playerName(player)) - 1; layout.Width(state) > spare {
		state = phrase.If(player.Outcome != game.Playing, fittedState(s.look, s.view.Room, player, spare))
	}
	lines := []string{s.look.Accent.On(layout.Left(playerName(player), width-layout.Width(state)-1)) + " " + state}
	for index := max(len(player.Rows)-rows, 0); index < len(player.Rows); index++ {
		lines = append(lines, g.Number(index)+" "+g.Feedback(player.Rows[index].Feedback))
	}
	return append(lines, "")
}
