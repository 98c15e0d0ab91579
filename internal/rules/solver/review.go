package solver

import "math"

// reviewer grades a game a row at a time.
type reviewer struct {
	*codeSpace
	clues []clue
	left  survey // after clues
	known []code // fit the whole game, so they serve where a survey finds none
	steps []Step
}

// play grades the next row against the hint.
func (r *reviewer) play(m *meter, played clue, hint code) {
	before, last := r.left, r.isLastGuess(r.clues)
	own, best := r.outlook(m, r.clues, before, played.guess), r.outlook(m, r.clues, before, hint)

	r.clues = append(r.clues, played)
	r.left = r.narrow(m, before, r.clues)
	if len(r.left.codes) == 0 {
		r.left = survey{Count{Codes: int64(len(r.known))}, r.known}
	}
	if !r.left.Exact { // an estimate must not make a row seem to add codes
		r.left.Codes = min(r.left.Codes, before.Codes)
	}

	step := Step{
		Row: r.row(played), Before: before.Count, After: r.left.Count, Codes: r.few(r.left), Best: r.text(hint),
		Expected: own.fitting, BestExpected: best.fitting,
		Accuracy: accuracy(float64(before.Codes), own, best),
		Luck:     luck(own.unfound(), float64(r.left.Codes)*float64(oneIf(played.placed < r.Length))),
		Exact:    before.listed(),
	}
	if last { // nothing learned can be used
		step.Accuracy = float64(oneIf(own.winChance > 0))
	}
	r.steps = append(r.steps, step)
}

// outlook is what a guess can expect.
type outlook struct {
	fitting   float64 // codes that fit afterwards
	winChance float64
	largest   int // of the parts into which it splits the survey's codes
}

// unfound is the number of codes expected to be left to find: none after a win.
func (o outlook) unfound() float64 { return max(0, o.fitting-o.winChance) }

func (cs *codeSpace) outlook(m *meter, clues []clue, left survey, guess code) (o outlook) {
	m.spend(5 * cs.Length * len(left.codes))
	all, seen := float64(left.Codes), float64(len(left.codes))
	var squares float64
	for _, part := range cs.partition(left.codes, guess) {
		squares += float64(len(part) * len(part))
		o.largest = max(o.largest, len(part))
	}
	o.fitting = max(1, all*(squares/(seen*seen)))
	if cs.fits(guess, clues) {
		o.winChance = 1 / all
	}
	return o
}

// accuracy compares how far two guesses can expect to cut the codes, on a scale of
// logarithms, because that is what the number of guesses to come follows.
func accuracy(codes float64, own, best outlook) float64 {
	progress := func(o outlook) float64 { return math.Log((codes + 1) / (o.unfound() + 1)) }
	if progress(own) >= progress(best) {
		return 1
	}
	return max(0, progress(own)/progress(best))
}

// luck is 0.5 for half as many codes as expected, and -0.5 for twice as many.
func luck(expected, actual float64) float64 {
	if expected == actual {
		return 0
	}
	return (expected - actual) / max(expected, actual)
}
