package puzzle

import "fmt"

// placeDeductions count the pegs that are in the right place.
var placeDeductions = []*deduction{
	{rows: 0, effort: 1, rowless: true, shows: wrongColors, apply: noRepeats, link: noRepeatsRule},
	{rows: 0, effort: 1, shows: rightPegs, rowless: true, apply: everyOneUsed},
	{rows: 1, effort: 1, apply: rightOnesFound, link: rightOnesUsedUp},
	{rows: 1, effort: 1, shows: rightPegs, apply: wrongOnesFound, link: rightOnesNeeded},
	{rows: 2, effort: 2, apply: alikeAndEqual},
	{rows: 2, effort: 2, shows: rightPegs, apply: alikeAndBetter},
	{rows: 2, effort: 3, shows: rightPegs, apply: placesBetweenThem},
	{rows: 2, effort: 3, shows: rightPegs, apply: differenceIsRight},
	{rows: 2, effort: 3, apply: nothingMoreIsRight},
}

func rightOnesUsedUp(e *explainer, n notes, after marks, r *row) string {
	why := e.has(r)
	if r.placed > 0 {
		why = fmt.Sprintf("%v uses up its %s", r, own(e.inPlace(r.placed)))
	}
	gone := n.left &^ after
	if gone.count() == 1 {
		return why + ", so " + e.briefly(n.left, after, wrongPegs)
	}
	why += ", so it is wrong in " + e.placeNames(gone)
	if settled := e.settled(after) & e.placesOf(gone); settled != 0 {
		why += ", leaving " + e.pegsWith("", settled)
	}
	return why
}

func rightOnesNeeded(e *explainer, n notes, after marks, r *row) string {
	needed := after & e.placesOf(n.left&^after)
	return fmt.Sprintf("%v needs %s for its %s", r, e.pegsWith("", needed), own(e.inPlace(r.placed)))
}

func noRepeatsRule(e *explainer, n notes, after marks, _ *row) string {
	return "no repeats means that " + e.briefly(n.left, after, wrongColors)
}

func noRepeats(e *explainer, n notes, _, _ *row) (marks, clause) {
	if !e.rules.NoRepeats {
		return 0, nil
	}
	for mark := range n.sure.each {
		if elsewhere := n.left & e.symbolsOf(mark) &^ mark; elsewhere != 0 {
			return n.left &^ elsewhere, func() (string, string) { return e.pegs(mark) + " cannot be repeated", "" }
		}
	}
	return 0, nil
}

// everyOneUsed: with no repeats, and no more symbols left than places, each symbol has a place.
func everyOneUsed(e *explainer, n notes, _, _ *row) (marks, clause) {
	if !e.rules.NoRepeats || e.symbolsOf(n.left).count() != e.rules.Length*e.rules.Length {
		return 0, nil
	}
	for mark := range (n.left &^ n.sure).each {
		if n.left&e.symbolsOf(mark) == mark {
			return e.suppose(n.left, mark), func() (string, string) {
				return fmt.Sprintf("with no repeats, it takes all %s that are left to fill the code",
						counted(e.rules.Length, e.rules.Variant.Traits().Symbol)),
					fmt.Sprintf("the %s can only go in %s", e.symbolOf(mark), e.placeNames(mark))
			}
		}
	}
	return 0, nil
}

// rightOnesFound: once a row's right pegs are known, the rest are wrong.
func rightOnesFound(e *explainer, n notes, r, _ *row) (marks, clause) {
	found, rest := r.guess&n.sure, r.guess&n.left&^n.sure
	switch {
	case found.count() > r.placed:
		return 0, func() (string, string) {
			return fmt.Sprintf("%v is right in %s", r, e.placeNames(found)), e.really(r)
		}
	case found.count() < r.placed || rest == 0:
		return 0, nil
	case r.placed == 0:
		return n.left &^ rest, func() (string, string) { return e.has(r), "" }
	}
	return n.left &^ rest, func() (string, string) {
		give := agree(r.placed, e.pegs(found)+" already gives", e.placeNames(found)+" already give")
		return fmt.Sprintf("%s %v its %s", give, r, e.right(r)), ""
	}
}

// wrongOnesFound: once a row's wrong pegs are known, the rest are right.
func wrongOnesFound(e *explainer, n notes, r, _ *row) (marks, clause) {
	open, wrong := r.guess&n.left, r.guess&^n.left
	switch {
	case open.count() > r.placed || open.count() == r.placed && open&^n.sure == 0:
		return 0, nil
	case open.count() < r.placed:
		return 0, func() (string, string) {
			if open == 0 {
				return fmt.Sprintf("%v is right in no place", r), e.really(r)
			}
			return fmt.Sprintf("%v can be right only in %s", r, e.placeNames(open)), e.really(r)
		}
	}
	return e.suppose(n.left, open), func() (string, string) {
		if wrong.count() == 1 {
			return fmt.Sprintf("%s, and its %s in %s is ruled out",
				e.has(r), e.symbolOf(wrong), e.placeNames(wrong)), ""
		}
		return fmt.Sprintf("%s, and its %ss in %s are ruled out", e.has(r), e.peg(), e.placeNames(wrong)), ""
	}
}

// alikeAndEqual: if one changed peg changes nothing, it was wrong both times.
func alikeAndEqual(e *explainer, n notes, a, b *row) (marks, clause) {
	differing := a.guess ^ b.guess
	if a.number > b.number || differing.count() != 2 || a.placed != b.placed || differing&n.left == 0 {
		return 0, nil
	}
	return n.left &^ differing, func() (string, string) {
		return fmt.Sprintf("%s, and they differ only in %s", e.bothHave(a, b), e.placeNames(differing)),
			"if either were right there, it would have one more than the other"
	}
}

// alikeAndBetter: if one changed peg gains a right one, it is that one.
func alikeAndBetter(e *explainer, n notes, a, b *row) (marks, clause) {
	changed := a.guess &^ b.guess
	if changed.count() != 1 || a.placed <= b.placed || changed&n.left == 0 {
		return 0, nil
	}
	return e.suppose(n.left, changed), func() (string, string) {
		return fmt.Sprintf("%s, though they differ only in %s", e.bothHave(a, b), e.placeNames(changed)), ""
	}
}

// placesBetweenThem: two rows that agree nowhere cannot be right in the same place.
func placesBetweenThem(e *explainer, n notes, a, b *row) (marks, clause) {
	if a.number > b.number || a.guess&b.guess&n.left != 0 || a.placed == 0 || b.placed == 0 {
		return 0, nil
	}
	open, needed := (a.guess|b.guess)&n.left, a.placed+b.placed
	if e.placesOf(open).count()/e.rules.Symbols != needed {
		return 0, nil
	}
	return e.suppose(n.left, open), func() (string, string) {
		apart := e.bothHave(a, b) + ", and no place can be right in both"
		if needed == e.rules.Length {
			return apart, "that takes every place"
		}
		return apart, fmt.Sprintf("that takes %s, and both rows are ruled out in %s",
			counted(needed, "place"), e.placeNames(e.blank&^e.placesOf(open)))
	}
}

// lead compares two rows in the places that are open. It returns how many more
// right pegs the first has there, and the pegs that each has and the other lacks.
func lead(n notes, a, b *row) (more int, onlyA, onlyB marks) {
	open := n.left &^ n.sure
	more = a.placed - (a.guess & n.sure).count() - b.placed + (b.guess & n.sure).count()
	return more, a.guess &^ b.guess & open, b.guess &^ a.guess & open
}

// compared begins the argument from a lead.
func (e *explainer) compared(n notes, a, b *row) string {
	knownA, knownB := (a.guess & n.sure).count(), (b.guess & n.sure).count()
	if knownA+knownB == 0 {
		return e.bothHave(a, b)
	}
	return fmt.Sprintf("not counting %s, %v has %s and %v has %s", e.placeNames(n.sure&(a.guess|b.guess)),
		a, e.inPlace(a.placed-knownA), b, e.inPlace(b.placed-knownB))
}

// differenceIsRight: a row's lead must come from the pegs that the other row lacks.
func differenceIsRight(e *explainer, n notes, a, b *row) (marks, clause) {
	more, onlyA, _ := lead(n, a, b)
	if more == 0 || more != onlyA.count() {
		return 0, nil
	}
	return e.suppose(n.left, onlyA), func() (string, string) {
		return e.compared(n, a, b), fmt.Sprintf(
			"only %s can put %v ahead, as its other %ss are ruled out or the same in %v", e.pegs(onlyA), a, e.peg(), b)
	}
}

// nothingMoreIsRight: a row that repeats another's right pegs, and does no better, is wrong elsewhere.
func nothingMoreIsRight(e *explainer, n notes, a, b *row) (marks, clause) {
	more, onlyA, onlyB := lead(n, a, b)
	shared := a.guess & b.guess & n.left &^ n.sure
	if more != 0 || onlyA != 0 || onlyB == 0 || shared == 0 {
		return 0, nil
	}
	return n.left &^ onlyB, func() (string, string) {
		return e.compared(n, a, b), fmt.Sprintf(
			"%v can only get %s in %s, where %v is the same and uses up its own",
			a, agree(a.placed-(a.guess&n.sure).count(), "it", "them"), e.anyPlace(shared), b)
	}
}
