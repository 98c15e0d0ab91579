package command

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// quoteIfHarmless quotes a word for an error, with a blank before it. Errors reach the
// log, and a word in the wrong place may be a secret or a sign-in code, so
// anything but a short run of letters gives "".
func quoteIfHarmless(text string) string {
	const longest = 15 // a sign-in code is longer
	notLetter := func(c rune) bool {
		return typed.FoldRune(c) != '-' && !unicode.In(c, unicode.Letter, unicode.Mark) &&
			!strings.ContainsRune(curlyQuotes, c)
	}
	if utf8.RuneCountInString(text) > longest || strings.ContainsFunc(text, notLetter) {
		return ""
	}
	return " " + typed.Quote(text)
}

// didYouMean offers the candidate that word most likely meant, or is "".
func didYouMean(prefix, word string, candidates []string) string {
	best, fewest := "", 2
	if len(word) > 4 {
		fewest = 3
	}
	for _, candidate := range candidates {
		distance := typed.EditDistance(word, candidate)
		if len(word) >= 3 && strings.HasPrefix(candidate, word) {
			distance = 1
		}
		if distance < fewest {
			best, fewest = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + prefix + best + "?"
}

func usage(format string, args ...any) error { return problem.New(problem.Usage, format, args...) }
