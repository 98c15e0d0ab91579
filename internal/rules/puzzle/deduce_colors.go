package puzzle

import (
	"fmt"
	"slices"
)

// colorDeductions count pins, black and white together: there is one for each of
// a row's pegs that the code has a peg to match, in whatever place.
var colorDeductions = []*deduction{
	{rows: 1, effort: 1, shows: wrongColors, apply: pinsEarned, link: pinsUsedUp},
	{rows: 1, effort: 2, shows: wrongColors, apply: whitePinsEarned},
	{rows: 1, effort: 2, shows: rightPegs, apply: placesNeeded},
	{rows: 1, effort: 2, shows: rightPegs, apply: colorsNeeded},
	{rows: 2, effort: 3, shows: rightPegs, apply: colorsBetweenThem},
	{rows: 2, effort: 3, shows: wrongColors, apply: extraColorsEarnNothing},
}

func (r *row) pins() int { return r.placed + r.misplaced }

// pinsInAll is "two pins in all".
func pinsInAll(r *row) string {
	if r.pins() == 0 {
		return "no pins at all"
	}
	return counted(r.pins(), "pin") + " in all"
}

func hasPins(r *row) string { return fmt.Sprintf("%v has %s", r, pinsInAll(r)) }

func pinsUsedUp(e *explainer, n notes, after marks, r *row) string {
	why := hasPins(r)
	if earning, _ := matched(n, r.colors); earning != 0 {
		why = fmt.Sprintf("%s %v its %s", e.earn(earning), r, agree(r.pins(), "only pin", pinsInAll(r)))
	}
	return why + ", so " + e.briefly(n.left, after, wrongColors)
}

// earn is "the code's 1 and 4 earn".
func (e *explainer) earn(pegs marks) string {
	return fmt.Sprintf("the code's %s %s", e.symbolList(pegs), agree(pegs.count(), "earns", "earn"))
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
		return 0, func() (string, string) {
			return fmt.Sprintf("%s %v %s", e.earn(earning), r, counted(earning.count(), "pin")),
				"it has " + pinsInAll(r)
		}
	case earning.count() < r.pins() || out == 0:
		return 0, nil
	case r.pins() == 0:
		return n.left &^ out, func() (string, string) { return hasPins(r), "" }
	default:
		return n.left &^ out, func() (string, string) {
			return fmt.Sprintf("%s, and %s %s already", hasPins(r), e.earn(earning), agree(r.pins(), "it", "them")), ""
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
	if earning.count() > r.misplaced {
		return 0, func() (string, string) {
			return fmt.Sprintf("%s %v %s", e.earn(earning), r, counted(earning.count(), "white pin")),
				"it has " + numeral(r.misplaced)
		}
	}
	return n.left &^ out, func() (string, string) {
		has, another := fmt.Sprintf("%v has %s", r, counted(r.misplaced, "white pin")), "a white pin"
		if earning != 0 {
			has, another = fmt.Sprintf("%s, for the code's %s", has, e.symbolList(earning)), "another"
		}
		return fmt.Sprintf("%s, and its %s is ruled out in %s", has, e.symbolOf(wrong), e.placeNames(wrong)),
			fmt.Sprintf("any %s in %s would earn it %s", e.symbolOf(out), e.anyPlace(out), another)
	}
}

// placesNeeded: each pin takes a place in the code.
func placesNeeded(e *explainer, n notes, r, _ *row) (marks, clause) {
	return e.placesFor(n, r, r.colors, r.pins(), func() string { return hasPins(r) })
}

// colorsBetweenThem: rows with no color in common earn their pins in different places.
func colorsBetweenThem(e *explainer, n notes, a, b *row) (marks, clause) {
	if a.number > b.number || a.pins() == 0 || b.pins() == 0 || e.symbolsOf(a.guess)&e.symbolsOf(b.guess)&n.left != 0 {
		return 0, nil
	}
	return e.placesFor(n, a, slices.Concat(a.colors, b.colors), a.pins()+b.pins(), func() string {
		return fmt.Sprintf("%s have %s between them, and share no color that can be in the code",
			bothRows(a, b), counted(a.pins()+b.pins(), "pin"))
	})
}

func (e *explainer) placesFor(n notes, r *row, colors []color, pins int, has func() string) (marks, clause) {
	earning, wanted := matched(n, colors)
	open, needed := wanted&n.left&^n.sure, pins-earning.count()
	room := e.placesOf(open).count() / e.rules.Symbols
	if room > needed || room == needed && e.suppose(n.left, open) == n.left {
		return 0, nil
	}
	if room < needed {
		return 0, func() (string, string) {
			gets, holders := fmt.Sprintf("%v gets no pins", r), "no place"
			if most := earning.count() + room; most > 0 {
				gets = fmt.Sprintf("%v gets at most %s", r, counted(most, "pin"))
			}
			if earning != 0 {
				holders = "no other place"
			}
			if room > 0 {
				holders = "only " + e.placeNames(open)
			}
			if earning != 0 {
				holders = fmt.Sprintf("%s %s and %s", e.earn(earning), numeral(earning.count()), holders)
			}
			return fmt.Sprintf("%s (%s can take %s)", gets, holders, e.anySymbol(wanted)), "it has " + numeral(pins)
		}
	}
	return e.suppose(n.left, open), func() (string, string) {
		from := fmt.Sprintf("must come from %s, and only %s can still take %s", e.anySymbol(wanted),
			e.placeNames(open), agree(wanted.count()/e.rules.Length, "it", "any of those"))
		switch {
		case earning != 0:
			return fmt.Sprintf("%s, and %s %s", has(), e.earn(earning), numeral(earning.count())),
				numeral(needed) + " more " + from
		case pins == e.rules.Length:
			return has(), "that is one for every place in the code"
		}
		return has(), agree(needed, "it ", "they ") + from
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
	switch {
	case possible.count() > r.pins() || possible.count() == r.pins() && forced == 0:
		return 0, nil
	case possible == 0:
		return 0, func() (string, string) {
			return fmt.Sprintf("none of %v's colors is in the code", r), "it has " + pinsInAll(r)
		}
	case possible.count() < r.pins():
		return 0, func() (string, string) {
			return fmt.Sprintf("only %v's %s can be in the code", r, e.symbolList(possible)), "it has " + pinsInAll(r)
		}
	}
	return e.suppose(n.left, forced), func() (string, string) {
		fits := fmt.Sprintf("%s%s can only go in %s",
			e.symbolOf(forced), agree(forced.count(), "", "s"), e.placeNames(forced))
		if possible == r.guess {
			return hasPins(r) + ", which puts every peg of it in the code", "its " + fits
		}
		return fmt.Sprintf("%s, and only its %s can be in the code to earn %s",
			hasPins(r), e.symbolList(possible), agree(r.pins(), "it", "them")), "the " + fits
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
	return n.left &^ out, func() (string, string) {
		if extra == 0 {
			return fmt.Sprintf("%s each have %s, and %v has every peg of %v that can be in the code",
					bothRows(a, b), pinsInAll(a), b, a),
				fmt.Sprintf("a pin for %v's %s as well would put it ahead", b, e.anySymbol(out))
		}
		return fmt.Sprintf("%v has %s more than %v, and only its extra %s can give it that lead",
				a, counted(extra.count(), "pin"), b, e.symbolList(extra)),
			fmt.Sprintf("a pin for %v's %s, which %v lacks, would cut the lead", b, e.anySymbol(out), a)
	}
}
