package tui

import (
	"fmt"
	"slices"
	"strconv"

	"codebreaker/game"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/phrase"
)

const puzzleIntro = "The guesses have been made, " +
	"and exactly one code fits their replies. Work it out: you have one answer, and no clock."

func (s *home) puzzlesChoice() choice {
	summary, detail := s.puzzles, "pure logic · timed sprints"
	if len(summary.Open) > 0 {
		detail = "one is open"
	} else if summary.Solved > 0 {
		detail = dotted(fmt.Sprintf("level %d", summary.Level),
			phrase.If(summary.Run > 1, fmt.Sprintf("%d in a row", summary.Run)))
	}
	return choice{"z", "Puzzles", detail, "Find the one code that fits the rows. They get harder as you get better.",
		leadsTo(func() *menu { return newPuzzles(s.visit, s) })}
}

// newPuzzles is the menu of puzzles.
func newPuzzles(v *visit, back screen) *menu {
	var summary puzzles.Own
	m := &menu{visit: v, back: back, title: "Puzzles"}
	m.intro = func(width int) []string {
		if summary.Solved == 0 {
			return paragraphs(width, puzzleIntro)
		}
		return paragraphs(width, puzzleIntro, "So far: "+phrase.PuzzleTally(summary.Stats)+".")
	}
	m.load = func() (choices []choice, _ error) {
		var err error
		summary, err = puzzles.OwnStats(v.session)
		v.showArenaError(err)
		open := func(rules game.Rules) func() (screen, error) {
			return func() (screen, error) { return openPuzzle(v, m, puzzles.Start{Rules: rules}) }
		}
		for _, variant := range game.Variants() {
			stats, rules := summary.Games[variant], game.Default(variant)
			detail := dotted(phrase.If(err == nil, fmt.Sprintf("level %d", stats.Level)),
				phrase.If(stats.Run > 1, fmt.Sprintf("%d in a row", stats.Run)),
				phrase.If(slices.Contains(summary.Open, rules), "one is open"))
			choices = append(choices, choice{variants[variant].key, variant.Title(), detail,
				"Two solved take you up a level, and a miss takes you down.", open(rules)})
		}
		for _, rules := range summary.Open {
			if rules != game.Default(rules.Variant) {
				choices = append(choices, choice{" ", rules.Variant.Title(), dotted("open", rulesText(rules)),
					"Go on with this puzzle.", open(rules)})
			}
		}
		return append(choices,
			choice{"s", "Sprint", "against the clock", "As many puzzles as you can solve in five minutes.",
				leadsTo(func() *menu { return newSprints(v, m, game.Variants()...) })},
			choice{"c", "Choose", "a level and the rules", "Stay at one level, or change the rules.",
				leadsTo(func() *form { return newPuzzleForm(v, m) })},
			choice{"?", "How to solve them", "", "The reasoning that each level needs.",
				newPuzzleHelp(v, m, defaultVariant).open},
		), nil
	}
	return m
}

func newPuzzleForm(v *visit, back screen) *form {
	rules, level, levels := game.Default(defaultVariant), 0, []string{"follows me"}
	for n := range puzzles.Levels {
		levels = append(levels, strconv.Itoa(n+1))
	}
	return &form{
		visit: v, back: back, title: "Puzzles", action: "play", rules: &rules,
		fields: func() []field {
			return append([]field{pickField("Level", "Level 1 takes only counting, and level 5 a chain of supposing.",
				levels, level, func(n int) { level = n })}, ruleFields(&rules)...)
		},
		submit: func() (screen, error) { return openPuzzle(v, back, puzzles.Start{Rules: rules, Level: level}) },
	}
}

func newPuzzleHelp(v *visit, back screen, variant game.Variant) *pager {
	return &pager{visit: v, back: back, title: "How to solve puzzles", text: func(width int) []string {
		return slices.Concat(paragraphs(width,
			puzzleIntro+" Every row is needed, and none is the code. Each level adds a way to reason:",
			"1. Count in one row. If nothing in it is in place, cross each peg out of its place. "+
				"If only as many pegs are left as must be in place, they are certain.",
			"2. Use the whole of one row's reply, together with what you have crossed out.",
			"3. Compare two rows that differ in one place, or suppose a peg and see the next row break.",
			"4. Take any two rows together.",
			"5. Suppose a peg, and follow it through the rows until one cannot be.",
			"A hint is the next step, which lights its rows and marks your notes. A solve with a hint keeps your run, "+
				"but does not lengthen it. A miss ends it. If you go back, the puzzle is kept for later.",
		), []string{""}, gameHelp(v, variant, width), keyHelp(v, width))
	}}
}
