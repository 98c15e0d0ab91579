package report

import (
	"encoding/csv"
	"fmt"
	"iter"
	"regexp"
	"strings"
	"unicode"

	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/typed"
)

// writeCSV expects users' text to have been through asText. It goes through the
// rows twice, first to learn whether they need a byte order mark.
func writeCSV[T any](c *Call, heading []string, rows iter.Seq[T], record func(T) []string) {
	heading, record = line.WithoutOmitted(heading, record)
	marked := beyondASCII(heading)
	for row := range paced(c, rows) {
		if marked = marked || beyondASCII(record(row)); marked {
			break
		}
	}
	if marked {
		fmt.Fprint(c.Verbatim, "\ufeff") // without it Excel reads UTF-8 as the local code page
	}
	out := csv.NewWriter(c.Verbatim)
	defer out.Flush()
	_ = out.Write(heading) // the console keeps a failed write for Flush
	for row := range paced(c, rows) {
		_ = out.Write(record(row))
	}
}

func beyondASCII(cells []string) bool {
	return strings.ContainsFunc(strings.Join(cells, ""), func(r rune) bool { return r > unicode.MaxASCII })
}

// converted matches a whole cell that a spreadsheet turns into a value.
var converted = func() *regexp.Regexp {
	const (
		month = `(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|` +
			`nov(ember)?|dec(ember)?)`
		gap    = `[-/., ]*`
		digits = `\d([-/.,:'٫٬ 年月日\d]|t\d)*( ?[ap]m| [ap])?` // a number, a date or a time
	)
	return regexp.MustCompile(`(?i)^(` + strings.Join([]string{
		`[-(\p{Sc}., ]*` + digits + `(e[-+]?\d+)?[%)\p{Sc} ]*`,
		`(\d+` + gap + `)?` + month + gap + digits,
		`\d+` + gap + month,
		`true|false`,
		`#(n/a|name\?|(div/0|null|num|ref|value)!)`,
	}, "|") + `)$`)
}()

// formulaSigns start a formula. East Asian spreadsheets take the full-width ones too.
const formulaSigns = "=+-@＝＋－＠"

// asText puts an apostrophe wherever a cell could start as something other than
// text. Quoting the field is not enough: a spreadsheet that splits on ; or a tab
// finds the quote in the middle of a cell, and ignores it.
func asText(name string) string {
	text := noFormula(name)
	if converted.MatchString(typed.Fold(name)) && !strings.HasPrefix(text, "'") {
		return "'" + text
	}
	return text
}

// noFormula is asText for what another program must match exactly, such as the id 0042.
func noFormula(name string) string {
	text, runes := phrase.If(strings.IndexAny(name, formulaSigns) == 0, "'"), []rune(name)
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
