package lesson

import (
	"fmt"
	"strings"

	"codebreaker/game"
)

// Spoken puts a reply into words: "1 black, 2 white", or "SVD +3, HD 2".
func Spoken(rules game.Rules, f game.Feedback) string {
	var parts []string
	for _, clue := range rules.Clues() {
		value := fmt.Sprint(clue.Of(f))
		if clue.Min < 0 {
			value = signed(clue.Of(f))
		}
		parts = append(parts, clue.Spoken(value))
	}
	return strings.Join(parts, ", ")
}

func signed(n int) string {
	if n > 0 {
		return fmt.Sprint("+", n)
	}
	return fmt.Sprint(n)
}

// count gives "no pins", "1 pin" or "2 pins".
func count(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// byCount picks the words that go with one thing, or with any other number.
func byCount(n int, one, other string) string {
	if n == 1 {
		return one
	}
	return other
}

// list writes "a, b and c". It needs at least one item.
func list[T any](items []T) string {
	text := fmt.Sprint(items[0])
	for i, item := range items[1:] {
		text += byCount(len(items)-1-i, " and ", ", ") + fmt.Sprint(item)
	}
	return text
}

func listSymbols(symbols string) string { return list(strings.Split(symbols, "")) }

// places lists the places, from 1, in which two codes agree, or else those in which they differ.
func places(a, b game.Code, agree bool) (found []int) {
	for i := range len(a) {
		if (a[i] == b[i]) == agree {
			found = append(found, i+1)
		}
	}
	return found
}

// inPlaces gives "nowhere", "in place 2" or "in places 1 and 3".
func inPlaces(found []int) string {
	if len(found) == 0 {
		return "nowhere"
	}
	return byCount(len(found), "in place ", "in places ") + list(found)
}
