package puzzle

import (
	"fmt"
	"slices"
)

// colorDeductions count pins, black and white together: there is one for each of
// a row's pegs that the code has a peg to match, in whatever place.
var colorDeductions = []*deduction{
	{rows: 1, effort: 1, shows: wrongColors, apply: pinsEarned},
	{rows: 1, effort: 2, shows: wrongColors, apply: whitePinsEarned},
	{rows: 1, effort: 2, shows: rightPegs, apply: placesNeeded},
	{rows: 1, effort: 2, shows: rightPegs, apply: colorsNeeded},
	{rows: 2, effort: 3, shows: rightPegs, apply: colorsBetweenThem},
	{rows: 2, effort: 3, shows: wrongColors, apply: extraColorsEarnNothing},
}

func (r *row) pins() int { return r.placed + r.misplaced }

func hasPins(r *row) string {
	if r.pins() == 0 {
		return fmt.Sprintf("%v has no pins at all", r)
	}
	return fmt.Sprintf("%v has %s in all", r, counted(r.pins(), "pin"))
}

// earn is "the code's 1 and 4 earn it two".
func (e *explainer) earn(pegs marks) string {
	return fmt.Sprintf("the code's %s %s it %s", e.symbolList(pegs), agree(pegs.count(), "earns", "earn"),
		numeral(pegs.count()))
}

// matched finds the known pegs that earn a pin, and the colors that would earn another.
func matched(n notes, colors []color) (earning, wanted marks) {
	for _, c := range colors {
		known := n.sure & c.everywhere
		if earning |= known.lowest(c.times); known.count() < c.times {
			wanted |= c.everywhere
		}
	}
	return earning, wanted
}

// mostOf is the most pegs of a color that the code may have.
func (e *explainer) mostOf(n notes, c color) int {
	if e.rules.NoRepeats {
		return min((n.left & c.everywhere).count(), 1)
	}
	return (n.left & c.everywhere).count()
}

// pinsEarned: once known pegs earn all of a row's pins, its other colors are out.
func pinsEarned(e *explainer, n notes, r, _ *row) (marks, clause) {
	earning, wanted := matched(n, r.colors)
	switch out := wanted & n.left &^ n.sure; {
	case earning.count() > r.pins():
		return 0, func() string {
			return fmt.Sprintf("%s, and now %s", hasPins(r), e.earn(earning))
		}
	case earning.count() < r.pins() || out == 0:
		return 0, nil
	case r.pins() == 0:
		return n.left &^ out, func() string { return hasPins(r) }
	default:
		return n.left &^ out, func() string {
			return fmt.Sprintf("%s, and the code's %s already %s", hasPins(r), e.symbolList(earning),
				agree(r.pins(), "earns it", "earn them"))
		}
	}
}

// whitePinsEarned: a peg that is wrong where it stands earns a white pin if its
// color is somewhere else, so once those pins are earned, it is not.
func whitePinsEarned(e *explainer, n notes, r, _ *row) (marks, clause) {
	var earning, wrong, out marks
	for _, c := range r.colors {
		known, crossed := n.sure&c.everywhere&^r.guess, r.guess&c.everywhere&^n.left
		earning |= known.lowest(crossed.count())
		if open := c.everywhere & n.left &^ n.sure &^ r.guess; known.count() < crossed.count() && open != 0 {
			wrong, out = crossed, open
		}
	}
	if earning.count() < r.misplaced || earning.count() == r.misplaced && out == 0 {
		return 0, nil
	}
	return e.noMoreWhite(n, r, earning, wrong, out)
}

func (e *explainer) noMoreWhite(n notes, r *row, earning, wrong, out marks) (marks, clause) {
	has := func() string { return fmt.Sprintf("%v has %s", r, counted(r.misplaced, "white pin")) }
	if earning.count() > r.misplaced {
		return 0, func() string { return fmt.Sprintf("%s, and now %s", has(), e.earn(earning)) }
	}
	return n.left &^ out, func() string {
		text, another := has(), "one"
		if earning != 0 {
			text, another = fmt.Sprintf("%s, for the code's %s", text, e.symbolList(earning)), "another"
		}
		return fmt.Sprintf("%s, and its %s is ruled out in %s: that color in %s would earn it %s",
			text, e.symbolOf(wrong), e.placeNames(wrong), e.anyPlace(out), another)
	}
}

// placesNeeded: each pin takes a place in the code.
func placesNeeded(e *explainer, n notes, r, _ *row) (marks, clause) {
	return e.placesFor(n, r.colors, r.pins(), func() string { return hasPins(r) })
}

// colorsBetweenThem: rows with no color in common earn their pins in different places.
func colorsBetweenThem(e *explainer, n notes, a, b *row) (marks, clause) {
	if a.number > b.number || a.pins() == 0 || b.pins() == 0 || e.symbolsOf(a.guess)&e.symbolsOf(b.guess)&n.left != 0 {
		return 0, nil
	}
	return e.placesFor(n, slices.Concat(a.colors, b.colors), a.pins()+b.pins(), func() string {
		return fmt.Sprintf("%s have %s between them, and share no color that can be in the code",
			bothRows(a, b), counted(a.pins()+b.pins(), "pin"))
	})
}

func (e *explainer) placesFor(n notes, colors []color, pins int, has clause) (marks, clause) {
	earning, wanted := matched(n, colors)
	open, needed := wanted&n.left&^n.sure, pins-earning.count()
	room := e.placesOf(open).count() / e.rules.Symbols
	if room > needed || room == needed && e.suppose(n.left, open) == n.left {
		return 0, nil
	}
	rest := func() string {
		if earning == 0 {
			return fmt.Sprintf("%s: %s must come from %s", has(), agree(needed, "it", "they"), e.anySymbol(wanted))
		}
		return fmt.Sprintf("%s, and the code's %s %s %s: %s more must come from %s", has(), e.symbolList(earning),
			agree(earning.count(), "earns", "earn"), numeral(earning.count()), numeral(needed), e.anySymbol(wanted))
	}
	switch {
	case room == 0:
		return 0, func() string { return rest() + ", and now no place is left for one" }
	case room < needed:
		return 0, func() string { return fmt.Sprintf("%s, and now only %s can hold one", rest(), e.placeNames(open)) }
	case pins == e.rules.Length && earning == 0:
		return e.suppose(n.left, open), func() string { return has() + ": that is one for every place in the code" }
	}
	return e.suppose(n.left, open), func() string {
		return fmt.Sprintf("%s, and only %s can hold %s", rest(), e.placeNames(open), agree(needed, "one", "them"))
	}
}

// colorsNeeded: if only as many of a row's pegs can be in the code as it has pins, they all are.
func colorsNeeded(e *explainer, n notes, r, _ *row) (marks, clause) {
	var possible, forced marks
	for _, c := range r.colors {
		possible |= (r.guess & c.everywhere).lowest(e.mostOf(n, c))
		if spots := n.left & c.everywhere; spots.count() <= c.times && spots&^n.sure != 0 {
			forced = spots
		}
	}
	if possible.count() > r.pins() || possible.count() == r.pins() && forced == 0 {
		return 0, nil
	}
	return e.allInTheCode(n, r, possible, forced)
}

func (e *explainer) allInTheCode(n notes, r *row, possible, forced marks) (marks, clause) {
	switch {
	case possible == 0:
		return 0, func() string { return hasPins(r) + ", and now none of its colors can be in the code" }
	case possible.count() < r.pins():
		return 0, func() string {
			return fmt.Sprintf("%s, and now the code has room only for its %s", hasPins(r), e.symbolList(possible))
		}
	}
	return e.suppose(n.left, forced), func() string {
		fits := fmt.Sprintf("%s can only go in %s", e.symbolOf(forced), e.placeNames(forced))
		if possible == r.guess {
			return fmt.Sprintf("%s: every peg of it is in the code, and %s", hasPins(r), fits)
		}
		return fmt.Sprintf("%s, and the code has room only for its %s: %s be in it, and %s",
			hasPins(r), e.symbolList(possible), agree(possible.count(), "that must", "they must all"), fits)
	}
}

// extraColorsEarnNothing: if it takes all the pegs that only one row has to explain
// its lead in pins, those that only the other row has earn none.
func extraColorsEarnNothing(e *explainer, n notes, a, b *row) (marks, clause) {
	more := a.pins() - b.pins()
	if more < 0 {
		return 0, nil
	}
	var extra, out marks
	for _, c := range a.colors {
		inA := (a.guess & c.everywhere).lowest(e.mostOf(n, c))
		extra |= inA &^ inA.lowest((b.guess & c.everywhere).count())
	}
	for _, c := range b.colors {
		if a.guess&c.everywhere == 0 {
			out |= c.everywhere & n.left
		}
	}
	if extra.count() != more || out == 0 {
		return 0, nil
	}
	return n.left &^ out, e.leadInPins(a, b, extra, out)
}

func (e *explainer) leadInPins(a, b *row, extra, out marks) clause {
	return func() string {
		if extra == 0 {
			return fmt.Sprintf("%s each have %s in all, and %v has every peg of %v that can be in the code: "+
				"a pin for its %s as well would put it ahead",
				bothRows(a, b), counted(a.pins(), "pin"), b, a, e.anySymbol(out))
		}
		return fmt.Sprintf("%v has %s more than %v, and only its extra %s can give it that lead: "+
			"a pin for %[3]v's %[5]s would spoil it",
			a, counted(extra.count(), "pin"), b, e.symbolList(extra), e.anySymbol(out))
	}
}
