package line

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"codebreaker/internal/arena"
	"codebreaker/internal/phrase"
)

func (v *voice) writeCSV(players []arena.RoomPlayer) {
	// Without a byte order mark Excel reads UTF-8 as the local code page.
	if slices.ContainsFunc(players, func(p arena.RoomPlayer) bool {
		return strings.ContainsFunc(p.Name, func(c rune) bool { return c > unicode.MaxASCII })
	}) {
		fmt.Fprint(v.Verbatim, "\ufeff")
	}
	records := [][]string{{"rank", "name", "solved", "guesses", "seconds"}}
	for _, p := range players {
		seconds := fmt.Sprintf("%.3f", p.Time.Truncate(time.Millisecond).Seconds()) // cut as in JSON, so that the two agree
		records = append(records, []string{strconv.Itoa(p.Rank), asText(p.Name), strconv.Itoa(p.Solved), strconv.Itoa(p.Guesses), seconds})
	}
	_ = csv.NewWriter(v.Verbatim).WriteAll(records) // the console keeps a failed write for Flush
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
