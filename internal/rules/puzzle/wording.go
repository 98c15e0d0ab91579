package puzzle

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// step puts a proof into words. Counts are written out, so that a figure is
// always a symbol, a row, a place or a sum.
func (e *explainer) step(before, after marks, p proof) Step {
	var s Step
	for i, place := range e.places {
		if out := before &^ after & place; out != 0 {
			s.RuledOut = append(s.RuledOut, RuledOut{i + 1, strings.Join(e.symbolsIn(out), "")})
		}
	}
	// A deduction that any row serves uses the first that the step cites.
	anyRow := e.rows[0]
	if at := slices.IndexFunc(p.moves, func(mv move) bool { return mv.rows > 0 }); at >= 0 {
		anyRow = p.moves[at].a
	}
	var sentences []string
	m := e.suppose(before, p.supposed)
	if p.supposed != 0 {
		sentences = append(sentences, "suppose that "+e.shortest(before, m))
	}
	for _, mv := range p.moves {
		if mv.rows == 0 {
			mv.a = anyRow
		}
		next, why := e.try(e.notes(m), mv)
		if next == m {
			continue
		}
		for _, r := range []*row{mv.a, mv.b} {
			if r != nil && !mv.rowless {
				s.Rows = append(s.Rows, r.number)
			}
		}
		switch {
		case p.supposed == 0:
			sentences = append(sentences, why(), "so "+e.outcome(m, next, mv.shows))
		case next == 0:
			sentences = append(sentences, "but "+why())
		case e.impossible(next):
			empty := m & e.placesOf((e.blank &^ e.placesOf(next)).lowest(1))
			sentences = append(sentences, fmt.Sprintf("but %s, so %s is not %s, and nothing else is left for it",
				why(), e.placeNames(empty), e.anySymbol(empty)))
		default:
			sentences = append(sentences, why()+", so "+e.outcome(m, next, mv.shows))
		}
		if m = next; e.impossible(m) {
			sentences = append(sentences, "so "+e.shortest(before, after))
			break
		}
	}
	for i, sentence := range sentences {
		sentences[i] = strings.ToUpper(sentence[:1]) + sentence[1:] + "."
	}
	slices.Sort(s.Rows)
	s.Rows, s.Reason = slices.Compact(s.Rows), strings.Join(sentences, " ")
	return s
}

// shortest describes a change in one place by what is left or by what has gone, whichever is less.
func (e *explainer) shortest(before, after marks) string {
	gone := before &^ after
	if (after & e.placesOf(gone)).count() <= gone.count() {
		return e.outcome(before, after, rightPegs)
	}
	return e.outcome(before, after, wrongPegs)
}

// outcome says what a change to the marks shows.
func (e *explainer) outcome(before, after marks, shows shown) string {
	gone, keeps := before&^after, shows == rightPegs
	changed := e.placesOf(gone)
	left, settled := after&changed, e.settled(after)&changed
	var parts []string
	for _, place := range e.places {
		switch {
		case gone&place == 0:
		case keeps:
			parts = append(parts, fmt.Sprintf("%s is %s", e.placeNames(place), e.anySymbol(left&place)))
		default:
			parts = append(parts, fmt.Sprintf("%s is not %s", e.placeNames(place), e.anySymbol(gone&place)))
		}
	}
	text := list(parts, "and")
	switch {
	case keeps && after == e.settled(after) && len(parts) > 1:
		return "the code is " + e.rules.FormatCode(e.codeOf(after))
	case keeps && len(parts) > 1 && changed == e.blank && e.symbolsOf(left)&gone == 0:
		return "every place is " + e.anySymbol(left)
	case keeps && len(parts) > 1 && settled == 0 && e.symbolsOf(left)&gone == 0:
		return fmt.Sprintf("%s can only be %s", e.placeNames(changed), e.anySymbol(left))
	case keeps:
		return text
	case shows == wrongColors && len(parts) > 1 && e.symbolsOf(gone)&after == 0:
		text = fmt.Sprintf("the code has no %s", e.anySymbol(gone))
	case len(parts) > 1 && e.symbolsOf(gone)&left == 0 && (shows == wrongColors || e.symbolsOf(gone)&changed == gone):
		text = fmt.Sprintf("%s are not %s", e.placeNames(changed), e.anySymbol(gone))
	}
	switch {
	case settled == 0:
		return text
	case len(parts) == 1:
		return text + ", which leaves only " + e.symbolOf(settled)
	case after == e.settled(after):
		return text + ", which leaves only " + e.rules.FormatCode(e.codeOf(after))
	}
	return text + ", which leaves only " + e.pegs(settled)
}

// peg is the game's word for one symbol of a row.
func (e *explainer) peg() string { return e.rules.Variant.Traits().Place }

// placeOf is the place of the first mark, from 1.
func (g *grid) placeOf(m marks) int { return bits.TrailingZeros64(uint64(m))/g.rules.Symbols + 1 }

// symbolOf is the symbol of the first mark.
func (g *grid) symbolOf(m marks) string {
	return g.rules.Alphabet()[bits.TrailingZeros64(uint64(m))%g.rules.Symbols:][:1]
}

// symbolsIn lists the symbol of each mark.
func (g *grid) symbolsIn(m marks) (symbols []string) {
	for mark := range m.each {
		symbols = append(symbols, g.symbolOf(mark))
	}
	return symbols
}

// symbolList is "1, 4 and two 3s".
func (g *grid) symbolList(m marks) string {
	var single, repeated []string
	for symbol := range (g.symbolsOf(m) & g.places[0]).each {
		if times := (m & g.symbolsOf(symbol)).count(); times == 1 {
			single = append(single, g.symbolOf(symbol))
		} else {
			repeated = append(repeated, counted(times, g.symbolOf(symbol)))
		}
	}
	return list(append(single, repeated...), "and")
}

// anySymbol names each symbol once: "1, 4 or 5", or "0 to 6 or 9".
func (g *grid) anySymbol(m marks) string {
	const longRun = 4
	var names []string
	for rest := g.symbolsOf(m) & g.places[0]; rest != 0; {
		run := rest &^ (rest + rest.lowest(1))
		if symbols := g.symbolsIn(run); len(symbols) >= longRun && !g.rules.Variant.Traits().Colors {
			names = append(names, symbols[0]+" to "+symbols[len(symbols)-1])
		} else {
			names = append(names, symbols...)
		}
		rest &^= run
	}
	return list(names, "or")
}

// pegs is "the 3 in place 1 and the 5 in place 4".
func (g *grid) pegs(m marks) string {
	var names []string
	for mark := range m.each {
		names = append(names, fmt.Sprintf("the %s in place %d", g.symbolOf(mark), g.placeOf(mark)))
	}
	return list(names, "and")
}

func (g *grid) placeNumbers(m marks) (numbers []string) {
	for mark := range (g.placesOf(m) & g.first).each {
		numbers = append(numbers, strconv.Itoa(g.placeOf(mark)))
	}
	return numbers
}

// placeNames is "places 1, 2 and 4".
func (g *grid) placeNames(m marks) string {
	numbers := g.placeNumbers(m)
	return agree(len(numbers), "place ", "places ") + list(numbers, "and")
}

// anyPlace is "place 1, 2 or 4".
func (g *grid) anyPlace(m marks) string { return "place " + list(g.placeNumbers(m), "or") }

func list(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

func agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func numeral(n int) string {
	words := strings.Fields("none one two three four five six seven eight nine ten eleven twelve")
	if n >= len(words) {
		return strconv.Itoa(n)
	}
	return words[n]
}

// counted is "no black pins", "one black pin" or "two black pins".
func counted(n int, noun string) string {
	if n == 0 {
		return "no " + noun + "s"
	}
	return numeral(n) + " " + agree(n, noun, noun+"s")
}
