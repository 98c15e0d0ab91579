package command

import (
	"strings"
	"unicode"

	"unicode/utf8"

	"codebreaker/internal/problem"
	"codebreaker/internal/typed"
)

// quoteIfHarmless quotes a word for an error, with a blank before it. Errors reach the
// log, and a word in the wrong place may be a secret or a sign-in code, so
// anything but a short run of letters gives "".
func quoteIfHarmless(text string) string {
	const longest = 15 // a sign-in code is longer
	notLetter := func(c rune) bool {
		return typed.FoldRune(c) != '-' && !unicode.In(c, unicode.Letter, unicode.Mark) && !strings.ContainsRune(curlyQuotes, c)
	}
	if utf8.RuneCountInString(text) > longest || strings.ContainsFunc(text, notLetter) {
		return ""
	}
	return " " + typed.Quote(text)
}

func didYouMean(prefix, typed string, candidates []string) string {
	if near := nearest(typed, candidates); near != "" {
		return "; did you mean " + prefix + near + "?"
	}
	return ""
}

// nearest returns the candidate that typed most likely meant, or "".
func nearest(typed string, candidates []string) string {
	best, fewest := "", 2
	if len(typed) > 4 {
		fewest = 3
	}
	for _, candidate := range candidates {
		distance := editDistance(typed, candidate)
		if len(typed) >= 3 && strings.HasPrefix(candidate, typed) {
			distance = 1
		}
		if distance < fewest {
			best, fewest = candidate, distance
		}
	}
	return best
}

// editDistance counts the insertions, deletions, changes and swaps of
// neighbors that turn a into b.
func editDistance(a, b string) int {
	var before, previous []int
	for i := 0; i <= len(a); i++ {
		row := make([]int, len(b)+1)
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = previous[j-1]
			default:
				row[j] = 1 + min(previous[j], row[j-1], previous[j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					row[j] = min(row[j], before[j-2]+1)
				}
			}
		}
		before, previous = previous, row
	}
	return previous[len(b)]
}

func usage(format string, args ...any) error { return problem.New(problem.Usage, format, args...) }
