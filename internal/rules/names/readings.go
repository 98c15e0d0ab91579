package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// character is one character of a name, with all that a reader may take it for.
// A [Look] is not enough to find words: it has one reading, so it takes every m for rn.
type character struct {
	char      rune
	readings  []reading
	skippable bool // a separator, an accent, or invisible
}

// reading is the text that the next length characters can pass for. It is "" for a letter that stretches a word.
type reading struct {
	text   string
	length int
}

// standIns maps ASCII characters to the letters that they are often written for.
var standIns = map[string]string{
	"0": "o", "1": "il", "3": "e", "4": "a", "5": "s", "7": "t", "8": "b", "9": "g",
	"@": "a", "$": "s", "!": "i", "|": "il", "l": "i", "I": "l", "rn": "m", "vv": "w", "VV": "w",
}

// fancyAlphabets are a to z in forms that Unicode's tables do not relate to them.
var fancyAlphabets = [][]rune{
	[]rune("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ"), alphabetFrom('🅐'), alphabetFrom('🅰'), alphabetFrom('🇦'),
}

func alphabetFrom(a rune) (letters []rune) {
	for i := range rune(26) {
		letters = append(letters, a+i)
	}
	return letters
}

func charactersOf(text string) []character {
	chars := []rune(norm.NFKD.String(text))
	characters := make([]character, len(chars))
	for i, char := range chars {
		letterOrDigit := unicode.In(char, unicode.Ll, unicode.Lu, unicode.Lo, unicode.Nd)
		c := character{char: char, skippable: isInvisible(char) || !letterOrDigit}
		add := func(text string, length int) {
			if r := (reading{text, length}); text != "" && !slices.Contains(c.readings, r) {
				c.readings = append(c.readings, r)
			}
		}
		alone := string(char)
		forms := []string{alone, spelling(alone)}
		if char >= utf8.RuneSelf { // Greek Η is like H, though η is like n
			forms = append(forms, skeleton(alone), skeleton(strings.ToUpper(alone)))
		}
		for _, form := range forms {
			add(spelling(form), 1)
			for _, letter := range standIns[form] {
				add(string(letter), 1)
			}
		}
		for _, alphabet := range fancyAlphabets {
			if at := slices.Index(alphabet, char); at >= 0 {
				add(string(rune('a'+at)), 1)
			}
		}
		if i+1 < len(chars) {
			add(standIns[string(chars[i:i+2])], 2)
		}
		characters[i] = c
	}
	markStretches(characters)
	return characters
}

// markStretches finds a letter that comes three times or more, as in baaad.
// Twice is ordinary spelling, and tells Bonner from a ruder word.
func markStretches(characters []character) {
	var run []*character
	for i := range characters {
		c := &characters[i]
		if c.skippable {
			continue
		}
		if len(run) > 0 && run[0].letter() != c.letter() {
			run = nil
		}
		switch run = append(run, c); {
		case len(run) == 3:
			run[1].readings = append(run[1].readings, reading{"", 1})
			fallthrough
		case len(run) > 3:
			c.readings = append(c.readings, reading{"", 1})
		}
	}
}

// letter is the likeliest reading of a character.
func (c character) letter() string {
	if letters := standIns[string(c.char)]; letters != "" && unicode.IsDigit(c.char) {
		return letters[:1]
	}
	return spelling(string(c.char))
}

// spelling is a word without its case, accents and separators, and with
// Unicode's look-alikes in place of the letters that are not ASCII.
func spelling(word string) string {
	var spelled strings.Builder
	for _, char := range norm.NFD.String(Fold(word)) {
		like := string(char)
		if char >= utf8.RuneSelf {
			like = strings.ReplaceAll(strings.ToLower(skeleton(like)), "rn", "m")
		}
		for _, c := range like {
			isAccent := c >= '\u0300' && c <= '\u036f' // other scripts' marks are vowels
			if !isAccent && !unicode.IsSpace(c) && !strings.ContainsRune(`-_.,;'"`, c) {
				spelled.WriteRune(c)
			}
		}
	}
	return spelled.String()
}
