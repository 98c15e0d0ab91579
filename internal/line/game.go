package line

import (
	"fmt"
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/dialogue"
	"codebreaker/internal/phrase"
	"codebreaker/internal/problem"
)

// greet comes once, before the first thing that is asked.
func (v *voice) greet() {
	if v.greeted {
		return
	}
	v.greeted = true
	v.Aside("Welcome to Codebreaker, %s. Type /help for help.", v.session.Identity().Name)
	if !v.Mode().Terminal && !v.request.Display.Plain && !v.session.Settings().Plain && !v.session.Local() {
		words := string(v.request.Name) + phrase.If(v.request.Name != command.Home, " ...")
		v.Aside("Tip: for the full screen, add -t before the host: %s", v.session.SSHLine(words, true))
	}
}

func (v *voice) AskRandom() {
	v.greet()
	v.Say("Would you like to play a random game? (y/n)")
}

func (v *voice) AskGoal(rules game.Rules) {
	alphabet := rules.Alphabet()
	example := game.Code(strings.Repeat(alphabet, rules.Length)[:rules.Length])
	v.Say("Enter the goal: %s from 1 to %c, like %s", phrase.Plural(rules.Length, "color"), alphabet[len(alphabet)-1], Spell(rules, example))
}

func (v *voice) Start(view arena.GameView) {
	v.replay = view.Outcome != game.Playing
	if view.Room == "" && !v.replay {
		v.greet()
		v.Aside("%s: %s.\n%s", Describe(view.Rules), rankingText(view), dialogue.Legend(view.Rules.Variant))
	}
	switch {
	case v.replay && view.Kind == arena.Daily:
		v.Aside("You have had your one try at the daily of %s:", view.Day)
	case len(view.Rows) > 0:
		v.Aside("Your guesses so far:")
	}
	rows := Table{Aligns: "rll"}
	for turn, row := range view.Rows {
		rows.Add(fmt.Sprintf("  %d", turn+1), Spell(view.Rules, row.Guess), Clues(view.Rules, row.Feedback))
	}
	rows.Print(v.Err)
}

func rankingText(view arena.GameView) string {
	switch {
	case view.Kind == arena.Daily:
		return "the daily of " + view.Day
	case view.Ranked:
		return "ranked"
	case view.FromFile:
		return "the operator's secret, not ranked; /hint helps"
	}
	return "not ranked; /hint helps"
}

func (v *voice) Prompt(view arena.GameView) {
	if view.Rules.Variant == game.Mild {
		v.Say(">> Guess the %d-digit secret code (%d):", view.Rules.Length, view.GuessesLeft)
	} else {
		v.Say("Guess %d of %d:", len(view.Rows)+1, view.Rules.Limit)
	}
}

func (v *voice) Feedback(view arena.GameView, turn int, advice *dialogue.Advice) {
	feedback := view.Rows[turn].Feedback
	switch {
	case view.Rules.Variant == game.Mastermind:
		v.Say("%s", Clues(view.Rules, feedback))
	case feedback.HD > 0 && turn+1 < view.Rules.Limit: // otherwise the end is the reply
		v.Say("\n>> Wrong! %s", Clues(view.Rules, feedback))
	}
	if first := slices.Index(view.Rows, view.Rows[turn]); first < turn {
		v.Aside("You already played that in row %d.", first+1)
	}
	if advice != nil {
		fmt.Fprint(v.Err, advice.Lines())
	}
}

func (v *voice) Hint(hint arena.Hint, rules game.Rules) {
	v.Aside("Hint: try %s (%s still possible).", Spell(rules, hint.Guess), phrase.Codes(hint.Remaining))
}

func (v *voice) Declined(view arena.GameView, err error) {
	switch message := problem.Message(err); {
	case problem.CodeOf(err) != problem.Invalid:
		v.Aside("%s", sentence(message))
	case view.Rules.Variant == game.Mild:
		v.Say("\n>> Yikes! Invalid input")
		v.Aside("%s", sentence(message))
	default:
		v.Say("Invalid input: %s", message)
	}
}

func (v *voice) End(view arena.GameView, ending dialogue.Ending) {
	if view.Outcome == game.Lost && view.GuessesLeft > 0 {
		v.Aside("The round ended before you finished.")
	}
	if view.Rules.Variant == game.Mild {
		v.endMild(view)
	} else {
		v.endMastermind(view)
	}

	switch own := ending.Top.Own; {
	case view.Kind == arena.Daily && len(view.Rows) == 0:
		v.Aside("You made no guess, so this daily is still open.")
	case view.Kind == arena.Race && view.Secret == "" && view.Outcome != game.Won:
		v.Aside("The secret shows when the round is over.")
	case ending.Daily != nil:
		v.daily(*ending.Daily, ending.Top)
	case own.Rank > 0:
		v.Aside("You are number %d of %d, averaging %.2f over %s%s.", own.Rank, ending.Top.Board.Players,
			own.Average, phrase.Plural(min(own.Games, arena.ScoredGames), "game"), phrase.If(own.Provisional, " (provisional)"))
	}
	if view.Room == "" && len(view.Rows) > 0 {
		v.Aside("See your skill and luck: %s", v.command("review "+view.ID))
	}
}

func (v *voice) endMastermind(view arena.GameView) {
	if view.Outcome == game.Won || view.Secret == "" {
		v.Say("%s", phrase.Outcome(view))
	} else {
		v.Say("%s The goal was %s.", phrase.Outcome(view), Spell(view.Rules, view.Secret))
	}
}

func (v *voice) endMild(view arena.GameView) {
	if view.Outcome == game.Won {
		v.Say("\n>> Correct - You won!")
	} else {
		v.Say("\n>> Wrong - Game over!")
		if view.Secret != "" {
			v.Say(">> The secret code was: %s", view.Secret)
		}
	}
	v.Aside("%s", phrase.Outcome(view))
}

func (v *voice) daily(daily dialogue.Daily, top arena.Top) {
	// After a game these are extras. Without one they are what was asked for.
	w := v.Err
	if v.replay {
		w = v.Out
	}
	fmt.Fprintf(w, "\nStreak: %s, best %d. Dailies won: %d of %d.\n",
		phrase.Plural(daily.Streak.Current, "day"), daily.Streak.Best, daily.Tally.Wins, daily.Tally.Games)
	PrintHistogram(w, daily.Tally)
	fmt.Fprintln(w)
	PrintBoard(w, top)
	if top.Own.Rank == 0 && v.session.Identity().Guest {
		fmt.Fprintln(w, "Only players with a key are on the daily's board.")
	}
	if daily.Until <= 0 {
		fmt.Fprintln(w, "\nThe next daily is already open.")
	} else {
		fmt.Fprintf(w, "\nThe next daily opens in %s.\n", phrase.Duration(daily.Until))
	}
	fmt.Fprintf(w, "To share, with no spoilers:\n\n%s\n\n", daily.Share)
}

func (v *voice) Suspended(view arena.GameView) {
	switch {
	case view.Room != "":
		v.Aside("Your place is kept. To come back: %s", v.command("join "+view.Room))
	case len(view.Rows) > 0:
		v.Aside("Your game is kept. To go on: %s", v.command("resume"))
	}
}
