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
func (e *explainer) step(before marks, p proof) Step {
	e.work += 5000
	var s Step
	after := e.follow(before, p)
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
	var said []saying
	m := e.suppose(before, p.supposed)
	for _, mv := range e.trim(before, p).moves {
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
		said = append(said, e.say(m, next, mv, why))
		if m = next; e.impossible(m) {
			break
		}
	}
	slices.Sort(s.Rows)
	s.Rows, s.Reason = slices.Compact(s.Rows), e.reason(before, after, p.supposed&before, said)
	return s
}

// saying is a move in words.
type saying struct {
	first, second string // its clause
	outcome       string // what it shows, unless that is something impossible
	link          string // all of that in a few words, if it is a link
}

func (e *explainer) say(before, after marks, mv move, why clause) (s saying) {
	switch s.first, s.second = why(); {
	case after == 0:
		return s
	case e.impossible(after):
		empty := before & e.placesOf((e.blank &^ e.placesOf(after)).lowest(1))
		because := strings.TrimSuffix(s.first+", and "+s.second, ", and ")
		return saying{
			first:  fmt.Sprintf("%s, which rules out %s in %s", because, e.anySymbol(empty), e.placeNames(empty)),
			second: "nothing else is left there",
		}
	}
	s.outcome = e.outcome(before, after, mv.shows)
	if mv.link != nil {
		s.link = mv.link(e, e.notes(before), after, mv.a)
	}
	return s
}

// reason makes two sentences of a step's moves.
func (e *explainer) reason(before, after, supposed marks, said []saying) string {
	sentences := func(first, second string) string {
		return strings.ToUpper(first[:1]) + first[1:] + ". " + strings.ToUpper(second[:1]) + second[1:] + "."
	}
	start, end := said[0], said[len(said)-1]
	switch {
	case supposed == 0 && start.second == "":
		return sentences(start.first, "so "+start.outcome)
	case supposed == 0:
		return sentences(start.first, start.second+", so "+start.outcome)
	}
	if rest, named := strings.CutPrefix(start.first, e.pegs(supposed)+" "); named && !strings.HasPrefix(rest, "and ") {
		start.first = "that " + rest
	}
	// The supposition names the fewer symbols, and the end denies it in the same words.
	supposes, denies := rightPegs, wrongPegs
	if 2*supposed.count() > (before & e.placesOf(supposed)).count() {
		supposes, denies = wrongPegs, rightPegs
	}
	opening := "if " + e.outcome(before, e.suppose(before, supposed), supposes) + ", "
	closing := "but " + end.second + ", so " + e.briefly(before, after, denies)
	switch len(said) {
	case 1:
		return sentences(opening+start.first, closing)
	case 2:
		return sentences(opening+start.link, "then "+end.first+", "+closing)
	}
	return sentences(opening+start.link+", and "+said[1].link, "then "+end.first+", "+closing)
}

// briefly is outcome for a supposition, which has little room.
func (e *explainer) briefly(before, after marks, shows shown) string {
	gone := before &^ after
	left := after & e.placesOf(gone)
	if shows == rightPegs || left.count() != 1 {
		return e.outcome(before, after, shows)
	}
	return fmt.Sprintf("%s is %s, not %s", e.placeNames(left), e.symbolOf(left), e.anySymbol(gone))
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
func (g *grid) pegs(m marks) string { return g.pegsWith("the ", m) }

func (g *grid) pegsWith(article string, m marks) string {
	var names []string
	for mark := range m.each {
		names = append(names, fmt.Sprintf("%s%s in place %d", article, g.symbolOf(mark), g.placeOf(mark)))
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
