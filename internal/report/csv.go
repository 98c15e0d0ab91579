package report

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"codebreaker/internal/phrase"
)

// writeCSV expects users' text to have been through asText.
func (c *Call) writeCSV(records [][]string) {
	// Without a byte order mark Excel reads UTF-8 as the local code page.
	if strings.ContainsFunc(strings.Join(slices.Concat(records...), ""), func(r rune) bool { return r > unicode.MaxASCII }) {
		fmt.Fprint(c.Verbatim, "\ufeff")
	}
	_ = csv.NewWriter(c.Verbatim).WriteAll(records) // the console keeps a failed write for Flush
}

// notText matches a name that a spreadsheet could take for a formula, a number,
// a date or a truth value.
var notText = regexp.MustCompile(`(?i)^(\PL|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., ]*\d)`)

// formulaSigns start a formula. East Asian spreadsheets take the full-width ones too.
const formulaSigns = "=+-@＝＋－＠"

// asText puts an apostrophe wherever a cell could start as something other than
// text. Quoting the field is not enough: a spreadsheet that splits on ; or a tab
// finds the quote in the middle of a cell, and ignores it.
func asText(name string) string {
	text, runes := phrase.If(notText.MatchString(name), "'"), []rune(name)
	for i, c := range runes {
		if i > 0 && strings.ContainsRune(formulaSigns, c) && maySeparate(runes[i-1]) {
			// The sign in "Ann - 7b" can only be a cell of its own, which is text.
			alone := i > 1 && !maySeparate(runes[i-2]) && strings.HasPrefix(string(runes[i-1:]), " "+string(c)+" ")
			text += phrase.If(!alone, "'")
		}
		text += string(c)
	}
	return text
}

// maySeparate is true of whatever a list might be split on, or a cell be trimmed of.
func maySeparate(c rune) bool {
	return !unicode.In(c, unicode.L, unicode.M, unicode.N, unicode.So) && !strings.ContainsRune(".'’()"+formulaSigns, c)
}
