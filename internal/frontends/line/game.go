package line

import (
	"fmt"
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/frontends/dialogue"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/days"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

func (*voice) Asks(variant game.Variant) bool { return scripts[variant].opening != "" }

func (v *voice) AskRandom(rules game.Rules) {
	v.greet()
	v.Say("%s", scripts[rules.Variant].opening)
}

func (v *voice) AskGoal(rules game.Rules) {
	example := game.Code(strings.Repeat(rules.Alphabet(), rules.Length)[:rules.Length])
	v.Say("Enter the goal: %s, like %s", phrase.CodeForm(rules), rules.FormatCode(example))
}

func (v *voice) Start(view views.Game) {
	v.replay = view.Outcome != game.Playing
	if view.Room == "" && !v.replay {
		v.greet()
		v.Aside("%s: %s.\n%s", Describe(view.Rules), v.rankingText(view), view.Rules.Variant.Legend())
	}
	switch {
	case v.replay && view.Kind == kinds.Daily:
		v.Aside("You have had your one try at the daily of %s:", view.Day)
	case len(view.Rows) > 0:
		v.Aside("Your guesses so far:")
	}
	rows := Table{Aligns: "rll"}
	for turn, row := range view.Rows {
		rows.Add(fmt.Sprintf("  %d", turn+1), view.Rules.FormatCode(row.Guess), view.Rules.FormatFeedback(row.Feedback))
	}
	rows.Print(v.Err)
}

func (v *voice) rankingText(view views.Game) string {
	switch {
	case !v.request.Day.IsZero():
		return "the daily of " + days.Of(v.request.Day) + ", not ranked; /hint helps"
	case view.Kind == kinds.Daily:
		return "the daily of " + view.Day
	case view.Ranked:
		return "ranked"
	case view.FromFile:
		return "the operator's code, not ranked; /hint helps"
	}
	return "not ranked; /hint helps"
}

func (v *voice) Prompt(view views.Game) { scripts[view.Rules.Variant].prompt(v, view) }

func (v *voice) Feedback(view views.Game, turn int, advice *dialogue.Advice) {
	scripts[view.Rules.Variant].reply(v, view, turn)
	if first := slices.Index(view.Rows, view.Rows[turn]); first < turn && !v.Mode().Typed() { // a terminal has asked
		v.Aside("You already played that in row %d.", first+1)
	}
	if advice != nil {
		fmt.Fprint(v.Err, advice.Lines())
	}
}

func (v *voice) Hint(hint solver.Hint, rules game.Rules) {
	v.Aside("Hint: try %s (%s still possible). %s",
		rules.FormatCode(hint.Guess), phrase.Codes(hint.Remaining), phrase.Achieves(hint))
}

func (v *voice) Declined(view views.Game, err error) {
	if message := problem.Message(err); problem.CodeOf(err) == problem.Invalid {
		scripts[view.Rules.Variant].invalid(v, message)
	} else {
		v.Aside("%s", phrase.Sentence(message))
	}
}

func (v *voice) End(view views.Game, ending dialogue.Ending) {
	if view.CutShort() && view.Kind == kinds.Daily {
		v.Aside("The time for this daily ran out before you finished.")
	} else if view.CutShort() {
		v.Aside("The round ended before you finished.")
	}
	scripts[view.Rules.Variant].end(v, view)
	SayAny(v.Err, phrase.Adjusted(view))

	switch own := ending.Top.Own; {
	case view.Kind == kinds.Daily && len(view.Rows) == 0:
		v.Aside("You made no guess, so this daily is still open.")
	case view.SharedClock && view.SharedSecret && view.Secret == "" && view.Outcome != game.Won:
		v.Aside("The code shows when the round is over.")
	case ending.Daily != nil:
		v.daily(*ending.Daily, ending.Top)
	case own.Rank > 0:
		v.Aside("You are number %d of %d, with a skill of %s over %s%s.", own.Rank, ending.Top.Leaderboard.Players,
			phrase.Guesses(own.Skill.Mean), phrase.Plural(own.Skill.Games, "game"),
			phrase.If(own.Provisional, " (provisional)"))
	}
}

func (v *voice) daily(daily dialogue.Daily, top views.Top) {
	// After a game these lines go to stderr. Without a game they are what was asked for.
	w := v.Err
	if v.replay {
		w = v.Out
	}
	fmt.Fprintf(w, "\n%s\n", phrase.AgainstOthers(daily.Others))
	fmt.Fprintf(w, "Streak: %s, best %d. Dailies won: %d of %d.\n",
		phrase.Plural(daily.Streak.Current, "day"), daily.Streak.Best, daily.Tally.Wins, daily.Tally.Games)
	PrintHistogram(w, daily.Tally, !v.request.InMenu)
	fmt.Fprintln(w, "\nYour last 7 days:")
	for _, day := range slices.Backward(daily.Calendar[len(daily.Calendar)-7:]) {
		fmt.Fprintf(w, "%s: %s\n", day.Date.Format("Monday 2006-01-02"), phrase.DailyResult(day))
	}
	fmt.Fprint(w, "daily --day and a date plays an earlier one as practice.\n\n")
	PrintLeaderboard(w, top, slices.Values(top.Rows()))
	if top.Own.Rank == 0 && v.session.Identity().Guest {
		fmt.Fprintln(w, "Only players with a key are on the daily's leaderboard.")
	}
	if daily.Until <= 0 {
		fmt.Fprintln(w, "\nThe next daily is already open.")
	} else {
		fmt.Fprintf(w, "\nThe next daily opens in %s.\n", phrase.Duration(daily.Until))
	}
	fmt.Fprintf(w, "To share, with no spoilers:\n\n%s\n\n", daily.Share)
}

func (*voice) Suspended(views.Game) {}

func (v *voice) Board(view views.Game) {
	if len(view.Rows) == 0 {
		v.Aside("No guess has been made yet.")
	}
	sums := scripts[view.Rules.Variant].sums
	for turn, row := range view.Rows {
		text := fmt.Sprintf("Row %d: %s: %s",
			turn+1, view.Rules.FormatCode(row.Guess), view.Rules.FormatFeedback(row.Feedback))
		if sums != nil {
			guess, _ := sums(row)
			text += fmt.Sprintf("; its sum is %d", guess)
		}
		v.Aside("%s.", text)
	}
	if sums != nil && len(view.Rows) > 0 {
		_, secret := sums(view.Rows[0])
		v.Aside("The code's sum is %d.", secret)
	}
	if view.Outcome == game.Playing {
		v.Aside("You have %s left.", phrase.Plural(view.GuessesLeft, "guess"))
	}
}

func (v *voice) Codes(list solver.List) { v.Aside("%s", phrase.CodeList(list)) }
