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
	{rows: 1, effort: 3, apply: outOfReach(highest)},
	{rows: 1, effort: 3, apply: outOfReach(lowest)},
}

// mostListed is how many possibilities a sentence may list.
const mostListed = 4

// extreme is an end of the digits.
type extreme struct {
	sign             int
	name, past, move string
}

var (
	highest = extreme{1, "highest", "too many", "drop"}
	lowest  = extreme{-1, "lowest", "short", "rise"}
)

// digit is the extreme digit of some marks in one place.
func (x extreme) digit(e *explainer, m marks) int {
	if x.sign > 0 {
		return (bits.Len64(uint64(m)) - 1) % e.rules.Symbols
	}
	return bits.TrailingZeros64(uint64(m)) % e.rules.Symbols
}

func (r *row) total() int { return r.sum + r.Feedback.SVD }

// addsUp gives the code's sum, and how a row shows it.
func addsUp(r *row) string {
	return fmt.Sprintf("the code adds up to %d (%v makes %d, with SVD %s)", r.total(), r, r.sum,
		strings.Replace(fmt.Sprintf("%+d", r.Feedback.SVD), "+0", "0", 1))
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
		return 0, func() string { return fmt.Sprintf("%s, and now it has %s", addsUp(r), e.addition(n.sure)) }
	case last&open == 0:
		return 0, func() string {
			return fmt.Sprintf("%s, and %s: %s would have to be %d, which %s", addsUp(r), e.others(n.sure),
				e.placeNames(open), missing, agree(last.count(), "is ruled out", "is too much"))
		}
	case n.sure == 0:
		return last, func() string { return addsUp(r) }
	}
	return n.sure | last, func() string {
		return addsUp(r) + ", and " + e.others(n.sure)
	}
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
	if len(pairs) > mostListed || kept == open || missing < 0 {
		return 0, nil
	}
	leaves := func() string {
		if n.sure == 0 {
			return addsUp(r)
		}
		return fmt.Sprintf("%s, and %s: that leaves %d for %s", addsUp(r), e.others(n.sure),
			missing, e.placeNames(open))
	}
	if kept == 0 {
		return 0, func() string { return leaves() + ", and no two of the digits left make it" }
	}
	return n.sure | kept, func() string {
		return fmt.Sprintf("%s, and of the digits left only %s %s it", leaves(), list(pairs, "and"),
			agree(len(pairs), "makes", "make"))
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
		return n.left &^ out, e.slack(x, r, ends, slack)
	}
}

func (e *explainer) slack(x extreme, r *row, ends marks, slack int) clause {
	return func() string {
		switch digits := fmt.Sprintf("the %s digits left make %s", x.name, e.addition(ends)); {
		case slack < 0:
			return fmt.Sprintf("%s, and now even %s", addsUp(r), digits)
		case slack == 0:
			return fmt.Sprintf("%s, and %s, with nothing to spare", addsUp(r), digits)
		default:
			return fmt.Sprintf("%s, and %s: that is only %d %s, and none of them can %s by more",
				addsUp(r), digits, slack, x.past, x.move)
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
	return kept, e.oneChange(r, n.sure|rest, change, codes)
}

// oneChange words the codes that come from changing one digit of a row, after the known digits are put in.
func (e *explainer) oneChange(r *row, mended marks, change int, codes []marks) clause {
	return func() string {
		text := fmt.Sprintf("%v has one wrong digit (HD 1), which must %s (SVD %+d)", r, upOrDown(change), change)
		if known := mended &^ r.guess; known != 0 {
			text = fmt.Sprintf("%s, and %v has %s (HD %d): with %s it reads %s, ", addsUp(r), r,
				counted(r.Feedback.HD, "wrong digit"), r.Feedback.HD, e.pegs(known), e.codeOf(mended))
			if change == 0 {
				return fmt.Sprintf("%swhich makes %d already, though one more digit must change", text, r.total())
			}
			text += "and exactly one other digit must " + upOrDown(change)
		}
		if len(codes) == 0 {
			return text + ", which the digits left do not allow"
		}
		var names []string
		for _, code := range codes {
			names = append(names, string(e.codeOf(code)))
		}
		return fmt.Sprintf("%s, for which the digits left allow only %s", text, list(names, "or"))
	}
}

func upOrDown(change int) string {
	if change < 0 {
		return "go down by " + strconv.Itoa(-change)
	}
	return "go up by " + strconv.Itoa(change)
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
		best := code
		return 0, func() string {
			return fmt.Sprintf("%s and %s, and now even the %s code that keeps %s of its digits makes %s",
				addsUp(r), e.has(r), x.name, numeral(r.placed), e.addition(best))
		}
	}
}
