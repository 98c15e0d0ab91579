package line

import (
	"fmt"
	"io"
	"math"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/dialogue"
	"codebreaker/internal/phrase"
)

func boardTitle(key arena.BoardKey) string {
	text := describe(key.Rules)
	if key.Day != "" {
		text = key.Rules.Variant.Title() + ", the daily of " + key.Day
	}
	return text + phrase.If(key.Bots, " (bots)")
}

func (v *voice) Top(top arena.Top) {
	if top.Board.Players == 0 {
		v.Aside("%s: nobody is on this board yet.", boardTitle(top.Board.Key))
		return
	}
	writeBoard(v.Out, top)
}

func writeBoard(w io.Writer, top arena.Top) {
	key := top.Board.Key
	fmt.Fprintf(w, "%s: %s\n", boardTitle(key), phrase.Plural(top.Board.Players, "player"))
	if top.Board.Players == 0 {
		return
	}
	rows := table{aligns: "rlrrrl"}
	if key.Day != "" {
		rows.add("Rank", "Name", "Guesses")
	} else {
		rows.add("Rank", "Name", "Average", "Games", "Wins")
	}
	for _, row := range dialogue.Rows(top) {
		name := row.Name + phrase.If(row.Player == top.Own.Player, " (you)")
		switch {
		case key.Day == "":
			rows.add(row.Rank, name, fmt.Sprintf("%.2f", row.Average), row.Games, row.Wins, phrase.If(row.Provisional, "provisional"))
		case row.Wins == 0:
			rows.add(row.Rank, name, "unsolved")
		default:
			rows.add(row.Rank, name, row.Average)
		}
	}
	rows.write(w)
}

func (v *voice) Stats(stats arena.Stats) {
	if stats.Tally.Games == 0 {
		v.Say("%s has finished no game yet.", stats.Name)
		return
	}
	v.Say("%s", stats.Name)
	rows := table{aligns: "lrrrrr"}
	rows.add("", "Games", "Wins", "Average", "Daily streak", "Best streak")
	add := func(title string, tally arena.Tally, streak arena.Streak) {
		if tally.Games > 0 {
			rows.add(title, tally.Games, tally.Wins, fmt.Sprintf("%.2f", tally.Average), streak.Current, streak.Best)
		}
	}
	for _, part := range stats.Variants {
		add(part.Variant.Title(), part.Tally, part.Streak)
	}
	if len(rows.rows) > 2 {
		add("In all", stats.Tally, stats.Streak)
	}
	rows.write(v.Out)

	for _, part := range stats.Variants {
		if part.Tally.Wins > 0 {
			v.Say("\n%s", part.Variant.Title())
			writeHistogram(v.Out, part.Tally)
		}
	}
	if len(stats.Ranks) > 0 {
		v.Say("")
	}
	for _, rank := range stats.Ranks {
		v.Say("Number %d of %d in %s%s", rank.Row.Rank, rank.Players, boardTitle(rank.Key), phrase.If(rank.Row.Provisional, " (provisional)"))
	}
}

func (v *voice) History(games []arena.GameView) {
	if len(games) == 0 {
		v.Aside("You have finished no game yet.")
		return
	}
	rows := table{aligns: "lllrll"}
	rows.add("Game", "Ended (UTC)", "Outcome", "Guesses", "Kind", "Rules")
	for _, view := range games {
		kind := string(view.Kind)
		switch {
		case view.Voided:
			kind = "voided"
		case view.Kind == arena.Solo && view.Ranked:
			kind = "ranked"
		case view.Kind == arena.Solo:
			kind = "unranked"
		}
		rules := view.Rules.Variant.Title()
		if view.Rules != game.Default(view.Rules.Variant) {
			rules = describe(view.Rules)
		}
		rows.add(view.ID, moment(view.PlayedAt), view.Outcome, len(view.Rows), kind+phrase.If(view.Bot, " bot"), rules)
	}
	rows.write(v.Out)
}

func (v *voice) Review(review arena.Review) {
	view := review.Game
	v.Say("Game %s: %s", view.ID, describe(view.Rules))
	v.Say("%s The secret was %s.", phrase.Outcome(view), spell(view.Rules, view.Secret))
	if len(review.Steps) == 0 {
		return
	}
	rows := table{aligns: "rllrrlrr"}
	rows.add("#", "Guess", "Feedback", "Before", "After", "Solver", "Skill", "Luck")
	exact := true
	for turn, step := range review.Steps {
		mark := phrase.If(!step.Exact, "~")
		exact = exact && step.Exact
		rows.add(turn+1, step.Guess, reply(view.Rules, step.Feedback), figure(step.Before), figure(step.After), step.Best,
			fmt.Sprintf("%s%.0f%%", mark, 100*step.Skill), fmt.Sprintf("%s%+d%%", mark, int(math.Round(100*step.Luck))))
	}
	v.Say("")
	rows.write(v.Out)
	v.Aside(`
Before and After count the codes still possible. Solver is the guess it would make.
Skill: 100%% is expected to leave as few codes as the solver's guess.
Luck: above 0, the feedback left fewer codes than expected.%s`, phrase.If(!exact, " ~ marks an estimate."))
}

func figure(count arena.Count) string { return fmt.Sprint(phrase.If(!count.Exact, "~"), count.Codes) }

func (v *voice) Solved(hint arena.Hint, rules game.Rules) {
	v.Say("Still possible: %s.", phrase.Codes(hint.Remaining))
	if hint.Remaining == (arena.Count{Codes: 1, Exact: true}) {
		v.Say("The secret is %s.", spell(rules, hint.Guess))
	} else {
		v.Say("Best next guess: %s", spell(rules, hint.Guess))
	}
}

func (v *voice) Cracked(steps []arena.Step, rules game.Rules) {
	rows := table{aligns: "rllrr"}
	rows.add("#", "Guess", "Feedback", "Before", "After")
	for turn, step := range steps {
		rows.add(turn+1, step.Guess, reply(rules, step.Feedback), figure(step.Before), figure(step.After))
	}
	rows.write(v.Out)
	outcome := "Not cracked"
	if len(steps) > 0 && steps[len(steps)-1].Guess == v.request.Secret {
		outcome = "Cracked"
	}
	v.Say("%s in %s.", outcome, phrase.Plural(len(steps), "guess"))
}
