// Package puzzle makes logic puzzles: rows that exactly one code fits. They are
// graded by the reasoning that they need, and come with its steps, as
// docs/reference/puzzles.md explains.
package puzzle

import (
	"context"
	"math/rand/v2"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/tools/problem"
)

// Levels is the hardest level. The easiest is 1.
const Levels = 5

const (
	// mostWork ends the search for a level that a code space seldom or never reaches.
	mostWork = 250_000_000
	// With fewer clues the answer is all but written out, so such a puzzle is
	// taken only where there is no other.
	enoughClues = 3
	// mostClues is above what any rules need.
	mostClues = 32
)

// Puzzle is a position in which one code is left.
type Puzzle struct {
	Rules game.Rules
	// Level is the reasoning that this puzzle needs. In a code space that does not
	// reach the level asked for, it is the nearest that was found.
	Level int
	// Clues are fewer than Rules.Limit, which leaves a row for the answer. None
	// is the answer, and none can be left out.
	Clues  []game.Row
	Answer game.Code
	// Steps lead from blank notes to the answer. A draft whose steps would be hard
	// to follow is not made a puzzle.
	Steps []Step
}

// Restore makes a puzzle again from its stored level, guesses and answer.
// It is not ok if they are no puzzle that [Generate] could have made.
func Restore(rules game.Rules, level int, guesses []string, answer game.Code) (p Puzzle, ok bool) {
	invalid := func(text string) bool {
		code, err := rules.ParseGuess(text)
		return err != nil || string(code) != text
	}
	if rules.Validate() != nil || rules.Codes() > solver.LargestCodeSet || level < 1 || level > Levels ||
		len(guesses) == 0 || len(guesses) >= min(rules.Limit, mostClues) ||
		invalid(string(answer)) || slices.ContainsFunc(guesses, invalid) {
		return Puzzle{}, false
	}
	p = Puzzle{Rules: rules, Level: level, Answer: answer}
	for _, text := range guesses {
		guess := game.Code(text)
		p.Clues = append(p.Clues, game.Row{Guess: guess, Feedback: rules.Score(answer, guess)})
	}
	p.Steps, ok = newGrid(rules, solver.CodeSet{}).explain(p)
	return p, ok
}

// Broken returns the first clue, counted from 0, that a valid code does not
// fit. Every code but the answer breaks one.
func (p Puzzle) Broken(code game.Code) (clue int, broken bool) {
	return solver.RuledOutBy(p.Rules, p.Clues, code)
}

// Generate makes a puzzle, which depends on its arguments alone. Every error
// is a [problem.Usage], or the cause of ctx if that ends first.
func Generate(ctx context.Context, rules game.Rules, level int, source rand.Source) (Puzzle, error) {
	if err := rules.Validate(); err != nil {
		return Puzzle{}, problem.New(problem.Usage, "%v", err)
	}
	if level < 1 || level > Levels {
		return Puzzle{}, problem.New(problem.Usage, "the level must be from 1 to %d, not %d", Levels, level)
	}
	if rules.Limit == 1 {
		return Puzzle{}, problem.New(problem.Usage,
			"a puzzle needs a row for a clue and one for the answer, so allow more than 1 guess")
	}
	if rules.Codes() > solver.LargestCodeSet {
		return Puzzle{}, problem.New(problem.Usage,
			"this board is too large for a puzzle: it has %d codes, so choose one of at most %d codes",
			rules.Codes(), solver.LargestCodeSet)
	}
	all, ok := solver.AllCodes(rules)
	if !ok {
		return Puzzle{}, problem.New(problem.Usage, "there are no puzzles for %s", rules.Variant.Title())
	}
	best := newGrid(rules, all).search(ctx, level, rand.New(source))
	if ctx.Err() != nil {
		return Puzzle{}, context.Cause(ctx)
	}
	if best.Level == 0 {
		return Puzzle{}, problem.New(problem.Usage,
			"found no puzzle on this board whose clues and answer fit in %d rows, so allow more guesses", rules.Limit)
	}
	return best, nil
}

// search drafts puzzles until one has the level, and else returns the nearest.
func (g *grid) search(ctx context.Context, level int, random *rand.Rand) (best Puzzle) {
	// Rules with few codes have few puzzles, so a short search finds them all.
	budget := min(mostWork, 200_000*g.all.Len())
	for least := 4 * Levels; least > 0 && g.work < budget && ctx.Err() == nil; {
		answer := g.all.At(random.IntN(g.all.Len()))
		sought := level
		if best.Level == 0 && g.work > budget/3 { // under some rules only easy puzzles have plain steps
			sought = 1 + random.IntN(level)
		}
		clues := g.prune(g.draft(answer, sought, random))
		short := len(clues) < min(enoughClues, g.rules.Limit-1)
		if len(clues) >= g.rules.Limit || short && least == 1 {
			continue
		}
		found := Puzzle{Rules: g.rules, Level: g.grade(clues, answer), Clues: clues, Answer: answer}
		miss := 2 * max(found.Level-level, level-found.Level)
		if short {
			miss++
		}
		if miss >= least {
			continue
		}
		if steps, ok := g.explain(found); ok {
			found.Steps = steps
			best, least = found, miss
		}
	}
	return best
}

// draft adds rows until only the answer fits.
func (g *grid) draft(answer game.Code, level int, random *rand.Rand) (rows []game.Row) {
	draws := [Levels]int{1, 1, 2, 2, 8}[level-1]
	if level == 1 && random.IntN(3) == 0 { // large code spaces need steering, but it leaves small ones too few clues
		draws = 16
	}
	for fit := g.all; fit.Len() > 1; {
		// A row with one peg in place says least about which, so hard puzzles have
		// many. Counting needs a row that is mostly right, and rows that are all wrong.
		wanted := 1
		if level == 1 {
			wanted = 0
			if len(rows) == 0 {
				wanted = g.rules.Length - 1
			}
		}
		var guess game.Code
		nearest := game.MaxLength + 1
		for i := 0; i < draws && nearest > 0; i++ {
			drawn := g.drawGuess(rows, random)
			placed := (g.marksOf(drawn) & g.marksOf(answer)).count()
			if off := max(placed-wanted, wanted-placed); off < nearest {
				guess, nearest = drawn, off
			}
		}
		// A guess that tells nothing is replaced by a code that fits, so the loop ends.
		for ; ; guess = fit.At(random.IntN(fit.Len())) {
			row := game.Row{Guess: guess, Feedback: g.rules.Score(answer, guess)}
			if next := g.keep(fit, row); guess != answer && next.Len() < fit.Len() {
				fit, rows = next, append(rows, row)
				break
			}
		}
	}
	return rows
}

// drawGuess takes about a third of its pegs from earlier rows, because rows
// that overlap are what there is to reason about.
func (g *grid) drawGuess(rows []game.Row, random *rand.Rand) game.Code {
	g.work += 200
	guess := []byte(g.rules.Random(random))
	for place := range guess {
		if len(rows) > 0 && random.IntN(3) == 0 {
			symbol := rows[random.IntN(len(rows))].Guess[place]
			if !g.rules.NoRepeats || !slices.Contains(guess, symbol) {
				guess[place] = symbol
			}
		}
	}
	return game.Code(guess)
}

// prune drops each row that the others make needless.
func (g *grid) prune(rows []game.Row) (needed []game.Row) {
	before := g.all // the codes that fit the needed rows
	for i, row := range rows {
		without := before
		for _, later := range rows[i+1:] {
			without = g.keep(without, later)
		}
		if without.Len() > 1 {
			before, needed = g.keep(before, row), append(needed, row)
		}
	}
	return needed
}
