package puzzle

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"codebreaker/game"
)

// sumDeductions use the sum of the code's digits. Every row gives it, so those
// that need nothing else use whichever row their step already cites.
var sumDeductions = []*deduction{
	{rows: 0, effort: 1, shows: rightPegs, apply: lastDigit},
	{rows: 0, effort: 2, shows: rightPegs, apply: lastTwoDigits},
	{rows: 0, effort: 2, shows: rightPegs, apply: nearExtreme(highest)},
	{rows: 0, effort: 2, shows: rightPegs, apply: nearExtreme(lowest)},
	{rows: 1, effort: 2, shows: rightPegs, apply: oneDigitDiffers},
	{rows: 1, effort: 2, apply: twoDigitsDiffer},
	{rows: 1, effort: 3, apply: outOfReach(highest)},
	{rows: 1, effort: 3, apply: outOfReach(lowest)},
}

// mostListed is how many possibilities a sentence may list.
const mostListed = 4

// extreme is an end of the digits.
type extreme struct {
	sign       int
	name, move string
	off        string // how its sum misses the code's
}

var (
	highest = extreme{1, "highest", "drop", "over"}
	lowest  = extreme{-1, "lowest", "rise", "short"}
)

// digit is the extreme digit of some marks in one place.
func (x extreme) digit(e *explainer, m marks) int {
	if x.sign > 0 {
		return (bits.Len64(uint64(m)) - 1) % e.rules.Symbols
	}
	return bits.TrailingZeros64(uint64(m)) % e.rules.Symbols
}

func (r *row) total() int { return r.sum + r.Feedback.SVD }

// svd is "SVD +2".
func (r *row) svd() string {
	return strings.Replace(fmt.Sprintf("SVD %+d", r.Feedback.SVD), "+0", "0", 1)
}

// addsUp gives the code's sum, and how a row shows it.
func addsUp(r *row) string {
	return fmt.Sprintf("the code adds up to %d (%v makes %d, with %s)", r.total(), r, r.sum, r.svd())
}

// sumIs is addsUp in fewer words, for the end of a supposition.
func sumIs(r *row) string {
	return fmt.Sprintf("the sum is %d (%v makes %d, %s)", r.total(), r, r.sum, r.svd())
}

func (e *explainer) sumOf(m marks) (sum int) {
	for mark := range m.each {
		sum += lowest.digit(e, mark)
	}
	return sum
}

// addition writes out the sum of marks: "3+0+4 = 7".
func (e *explainer) addition(m marks) string {
	if m.count() == 1 {
		return e.symbolOf(m)
	}
	return fmt.Sprintf("%s = %d", strings.Join(e.symbolsIn(m), "+"), e.sumOf(m))
}

// digitIn is the mark of a digit in the place of other marks, or 0 if it is no digit.
func (e *explainer) digitIn(place marks, digit int) marks {
	if digit < 0 || digit >= e.rules.Symbols {
		return 0
	}
	return e.placesOf(place) & (e.first << digit)
}

// lastDigit: the sum gives the one digit that is not known.
func lastDigit(e *explainer, n notes, r, _ *row) (marks, clause) {
	if n.sure.count() < e.rules.Length-1 {
		return 0, nil
	}
	open, missing := n.left&^n.sure, r.total()-e.sumOf(n.sure)
	last := e.digitIn(open, missing)
	switch {
	case open == 0 && missing == 0:
		return 0, nil
	case open == 0 || missing < 0:
		return 0, func() (string, string) { return e.others(n.sure), sumIs(r) }
	case last&open == 0:
		return 0, func() (string, string) {
			return e.others(n.sure), fmt.Sprintf("%s and %s cannot be %d", sumIs(r), e.placeNames(open), missing)
		}
	}
	return n.sure | last, func() (string, string) { return e.sumSoFar(r, n.sure), "" }
}

// sumSoFar gives the code's sum, and what the known places make of it.
func (e *explainer) sumSoFar(r *row, sure marks) string {
	if sure == 0 {
		return addsUp(r)
	}
	return addsUp(r) + ", and " + e.others(sure)
}

// others gives the sum of the places that are known.
func (e *explainer) others(sure marks) string {
	return fmt.Sprintf("%s %s %s", e.placeNames(sure), agree(sure.count(), "is", "make"), e.addition(sure))
}

// lastTwoDigits: few pairs make up what the known digits leave.
func lastTwoDigits(e *explainer, n notes, r, _ *row) (marks, clause) {
	if n.sure.count() != e.rules.Length-2 {
		return 0, nil
	}
	open, missing := n.left&^n.sure, r.total()-e.sumOf(n.sure)
	first := open & e.placesOf(open.lowest(1))
	var pairs []string
	var kept marks
	for mark := range first.each {
		if other := open & e.digitIn(open&^first, missing-e.sumOf(mark)); other != 0 {
			pairs, kept = append(pairs, e.symbolOf(mark)+"+"+e.symbolOf(other)), kept|mark|other
		}
	}
	if len(pairs) > mostListed || kept == open || missing < 0 || kept|n.sure == 0 {
		return 0, nil
	}
	if kept == 0 {
		return 0, func() (string, string) {
			return e.others(n.sure),
				fmt.Sprintf("%s and no digits left in %s make the other %d", sumIs(r), e.placeNames(open), missing)
		}
	}
	return n.sure | kept, func() (string, string) {
		return e.sumSoFar(r, n.sure), fmt.Sprintf("the digits left in %s make %s%d only as %s",
			e.placeNames(open), agree(min(n.sure.count(), 1), "the other ", ""), missing, list(pairs, "or"))
	}
}

// nearExtreme: a sum that is near the most that the places can make keeps each digit high, and likewise low.
func nearExtreme(x extreme) func(*explainer, notes, *row, *row) (marks, clause) {
	return func(e *explainer, n notes, r, _ *row) (marks, clause) {
		var ends, out marks
		for _, place := range e.places {
			ends |= place & (e.first << x.digit(e, n.left&place))
		}
		slack := x.sign * (e.sumOf(ends) - r.total())
		if slack >= e.rules.Symbols-1 {
			return 0, nil
		}
		for end := range ends.each {
			for mark := range (n.left & e.placesOf(end)).each {
				if x.sign*(e.sumOf(end)-e.sumOf(mark)) > slack {
					out |= mark
				}
			}
		}
		if out == 0 {
			return 0, nil
		}
		return n.left &^ out, func() (string, string) {
			switch digits := fmt.Sprintf("the %s digits left make %s", x.name, e.addition(ends)); {
			case slack < 0:
				return "even " + digits, sumIs(r)
			case slack == 0:
				return addsUp(r) + ", and " + digits, "that leaves none of them room to " + x.move
			default:
				return addsUp(r) + ", and " + digits,
					fmt.Sprintf("that is only %d %s, and no digit can %s by more than that", slack, x.off, x.move)
			}
		}
	}
}

// oneDigitDiffers: if a row is wrong in just one of the open places, each choice of that place gives one code.
func oneDigitDiffers(e *explainer, n notes, r, _ *row) (marks, clause) {
	known := e.placesOf(n.sure)
	rest := r.guess &^ known
	if rest.count() < 2 || rest.count()-1 != r.placed-(r.guess&n.sure).count() {
		return 0, nil
	}
	change := r.total() - e.sumOf(n.sure|rest)
	var codes []marks
	var kept marks
	for mark := range rest.each {
		changed := e.digitIn(mark, e.sumOf(mark)+change)
		if code := n.sure | rest&^mark | changed; changed&^mark != 0 && code&^n.left == 0 {
			codes, kept = append(codes, code), kept|code
		}
	}
	if len(codes) > mostListed || kept == n.left {
		return 0, nil
	}
	return kept, e.oneChange(r, n.sure|rest, rest&^n.left, change, codes)
}

// oneChange words the codes that come from changing one digit of a row, after the known digits are put in.
// If one of its digits is ruled out, that is the one to change, and the reader must be told not to try the others.
func (e *explainer) oneChange(r *row, mended, ruledOut marks, change int, codes []marks) clause {
	return func() (string, string) {
		var names []string
		for _, code := range codes {
			names = append(names, string(e.codeOf(code)))
		}
		allowed := "the digits left allow only " + list(names, "or")
		switch len(codes) {
		case 0:
			allowed = "no digit left allows that"
		case 1: // the step goes on to name the code
			allowed = "the digits left allow that only in " + e.placeNames(codes[0]&^mended)
		}
		known := mended &^ r.guess
		if known == 0 {
			return fmt.Sprintf("%v has one wrong digit (HD 1), which must %s (%s)",
				r, upOrDown(change), r.svd()), allowed
		}
		wrong := "one digit still"
		if ruledOut.count() == 1 {
			wrong = "only " + e.placeNames(ruledOut)
		}
		turns := fmt.Sprintf("%s %s %v (HD %d) into %s, with %s wrong",
			e.pegs(known), agree(known.count(), "turns", "turn"), r, r.Feedback.HD, e.codeOf(mended), wrong)
		sum := fmt.Sprintf("the sum %d (the row makes %d, %s)", r.total(), r.sum, r.svd())
		if change == 0 {
			return turns, fmt.Sprintf("%s makes %s already", e.codeOf(mended), sum)
		}
		return turns, fmt.Sprintf("that digit must %s to make %s, and %s", upOrDown(change), sum, allowed)
	}
}

func upOrDown(change int) string {
	if change < 0 {
		return "go down by " + strconv.Itoa(-change)
	}
	return "go up by " + strconv.Itoa(change)
}

// twoDigitsDiffer: if one of two wrong digits made up all of SVD, the other would not be wrong.
func twoDigitsDiffer(e *explainer, n notes, r, _ *row) (marks, clause) {
	if r.Feedback.HD != 2 || r.Feedback.SVD == 0 {
		return 0, nil
	}
	var out marks
	for mark := range r.guess.each {
		out |= n.left & e.digitIn(mark, e.sumOf(mark)+r.Feedback.SVD)
	}
	if out == 0 {
		return 0, nil
	}
	return n.left &^ out, func() (string, string) {
		return fmt.Sprintf("%v has two wrong digits (HD 2), which together must %s (%s)",
			r, upOrDown(r.Feedback.SVD), r.svd()), "if one did that alone, the other would not be wrong"
	}
}

// outOfReach: a code that keeps as many of a row's digits as it must cannot be high enough, or low enough.
func outOfReach(x extreme) func(*explainer, notes, *row, *row) (marks, clause) {
	return func(e *explainer, n notes, r, _ *row) (marks, clause) {
		type swap struct {
			marks marks
			loss  int
		}
		swaps, code := make([]swap, 0, game.MaxLength), n.sure
		for _, place := range e.places {
			if others := n.left & place &^ n.sure &^ r.guess; others != 0 {
				end, own := place&(e.first<<x.digit(e, others)), r.guess&place&n.left
				if code |= end; own != 0 {
					swaps = append(swaps, swap{end | own, x.sign * (e.sumOf(end) - e.sumOf(own))})
				}
			}
		}
		needed := r.placed - (r.guess & n.sure).count()
		if needed < 1 || needed > len(swaps) {
			return 0, nil
		}
		slices.SortFunc(swaps, func(a, b swap) int { return a.loss - b.loss })
		for _, s := range swaps[:needed] {
			code ^= s.marks
		}
		if x.sign*(e.sumOf(code)-r.total()) >= 0 {
			return 0, nil
		}
		return 0, func() (string, string) {
			return fmt.Sprintf("even the %s code that gives %v its %s makes %s",
				x.name, r, e.right(r), e.addition(code)), sumIs(r)
		}
	}
}
