package dialogue

import (
	"fmt"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

// playable is a game that takes moves: an arena.Play or an arena.Seat.
type playable interface {
	Guess(text string) error
	Quit() error
}

// board reports the player's own game. It remembers how much it has reported, so it does not
// matter whether a change came from a guess, a deadline or a reload.
type board struct {
	*Dialogue
	shown views.Game
	hint  solver.Hint // for the position shown, once it has been asked for
	// answered is set when a line has had its reply, so the prompt is due.
	answered bool
	// repeat is a guess that has been played before, while the player is asked about it.
	repeat game.Code
	// quitTyped is set while the last line asked to give this game up.
	quitTyped bool
}

func (b *board) playing() bool { return b.shown.Outcome == game.Playing }

func (b *board) start(view views.Game) {
	b.Voice.Start(view)
	*b = board{Dialogue: b.Dialogue, shown: view, answered: true}
	b.shown.Outcome = game.Playing // if the game has ended, that has yet to be reported
}

// show reports whatever is new in view.
func (b *board) show(view views.Game) {
	if view.ID != b.shown.ID {
		b.start(view)
	}
	for turn := len(b.shown.Rows); turn < len(view.Rows); turn++ {
		var advice *Advice
		if turn == len(view.Rows)-1 {
			advice = b.advise(view, b.hint)
		}
		b.Voice.Feedback(view, turn, advice)
		b.hint = solver.Hint{}
	}
	if b.playing() && view.Outcome != game.Playing {
		b.Voice.End(view, b.ending(view))
	}
	b.shown = view
}

func (b *board) prompt() {
	if b.answered && b.playing() {
		b.showNotices()
		b.noteGiveUpCost(phrase.GiveUpCost(b.shown))
		b.Voice.Prompt(b.shown)
	}
	b.answered = false
}

// handleGameLine acts on a line typed at the prompt.
func (b *board) handleGameLine(line inputLine, target playable) error {
	warned, repeat := b.quitTyped, b.repeat
	b.answered, b.quitTyped, b.repeat = true, b.quits(line, b.shown.Rules), ""
	switch {
	case line.err != nil:
		return line.err
	case line.round != 0 && line.round != b.shown.Round:
		b.answered = false
		return problem.New(problem.Refused, "that guess is for round %d, which is not on, so it did not count",
			line.round)
	case repeat != "" && slices.Contains([]string{"", "y", "yes"}, line.word):
		return target.Guess(string(repeat))
	case repeat != "" && slices.Contains([]string{"n", "no"}, line.word):
	case line.word == helpWord:
		b.Console.Aside("%s", b.gameHelp(b.shown.Rules))
	case line.word == hintWord:
		return b.giveHint()
	case line.word == boardWord:
		b.Voice.Board(b.shown)
	case line.word == codesWord:
		return b.listCodes()
	case b.quitTyped:
		return b.giveUp(phrase.GiveUpCost(b.shown), warned, target.Quit)
	case line.isCommand():
		return problem.New(problem.Invalid, "that is not a command in this game; enter a guess, /help, /hint or /quit")
	case !b.askAboutRepeat(line.Text, repeat):
		return target.Guess(line.Text)
	}
	return nil
}

// askAboutRepeat asks a person at a terminal before a turn is spent on a repeated guess. Typing
// the same guess again counts as yes.
func (b *board) askAboutRepeat(text string, asked game.Code) bool {
	guess, err := b.shown.Rules.ParseGuess(text)
	row := slices.IndexFunc(b.shown.Rows, func(row game.Row) bool { return row.Guess == guess })
	if err != nil || row < 0 || guess == asked || !b.playing() || !b.Console.Mode().Typed() {
		return false
	}
	b.repeat, b.answered = guess, false
	b.Console.Aside("You already played that in row %d. Enter plays it again, or type another guess:", row+1)
	return true
}

func (b *board) giveHint() error {
	if b.hint.Guess == "" {
		hint, err := hints.Next(b.Session.Context(), b.Session, b.shown)
		if err != nil {
			return err
		}
		b.hint = hint
	}
	b.Voice.Hint(b.hint, b.shown.Rules)
	return nil
}

func (b *board) listCodes() error {
	list, err := hints.List(b.Session.Context(), b.Session, b.shown)
	if err == nil {
		b.Voice.Codes(list)
	}
	return err
}

func (b *board) ending(view views.Game) (ending Ending) {
	const leaders = 5
	if !view.Ranked || len(view.Rows) == 0 {
		return ending
	}
	ending.Top = b.Session.Top(view.Leaderboard(), leaders)
	if view.Kind != kinds.Daily {
		return ending
	}
	// The result is stored, so it is shown even if the streak cannot be read.
	others, failed := b.Session.DailyOthers(view)
	if info, err := b.Session.DailyInfo(view.Rules.Variant); err == nil && failed == nil {
		if info.Day != view.Day && info.Outcome == "" {
			info.Next = info.Next.AddDate(0, 0, -1) // finished past midnight, so the next is open
		}
		ending.Daily = &Daily{
			DailyInfo: info, Others: others, Until: info.Next.Sub(b.Session.Now()),
			Share: b.Session.Share(view, b.Console.Mode().ASCII),
		}
	}
	return ending
}

func (d *Dialogue) gameHelp(rules game.Rules) string {
	traits, quit := rules.Variant.Traits(), d.QuitWord(rules.Variant)
	form := "Type exactly " + phrase.Plural(rules.Length, traits.Symbol)
	if traits.Colors {
		form = "Type " + phrase.CodeForm(rules) + ", with or without blanks,"
	}
	return fmt.Sprintf(`%s and press Enter.
%s
  /board      read your rows again
  /hint       the solver's guess, in a game that is not ranked
  /codes      the codes left, if 12 or fewer, in such a game
  %-10s  give the game up; where it is ranked, that is a loss
  Ctrl+D      leave, and keep the game for later`,
		form, rules.Variant.Legend(), quitWord+phrase.If(quit != "", " or "+quit))
}
