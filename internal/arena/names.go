package arena

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"codebreaker/internal/problem"
	"codebreaker/internal/store"
	"codebreaker/internal/typed"
)

const (
	shortestName = 2
	longestName  = 20
	// guestMark starts every guest's name and nobody else's.
	guestMark = "guest-"

	// LongestRoomName is in characters.
	LongestRoomName = 40
)

func isLetter(c rune) bool { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' }

func isNameCharacter(c rune) bool { return isLetter(c) || c >= '0' && c <= '9' || c == '_' || c == '-' }

func wellFormedName(name string) bool {
	return len(name) >= shortestName && len(name) <= longestName && isLetter(rune(name[0])) &&
		!strings.ContainsFunc(name, func(c rune) bool { return !isNameCharacter(c) })
}

func fromFirstLetter(text string) string {
	return strings.TrimLeftFunc(text, func(c rune) bool { return !isLetter(c) })
}

// unmarked strips the guest's mark, and reports whether there was one.
func unmarked(name string) (string, bool) {
	if len(name) >= len(guestMark) && strings.EqualFold(name[:len(guestMark)], guestMark) {
		rest, _ := unmarked(name[len(guestMark):])
		return rest, true
	}
	if strings.EqualFold(name+"-", guestMark) {
		return "", true
	}
	return name, false
}

// chosenName checks a name that someone asks for, and marks it for a guest.
func chosenName(name string, guest bool) (string, error) {
	if !wellFormedName(name) {
		return "", problem.New(problem.Usage,
			"%s cannot be a name: use %d to %d ASCII letters, digits, _ or -, starting with a letter",
			typed.Quote(name), shortestName, longestName)
	}
	bare, marked := unmarked(name)
	switch {
	case !guest && marked:
		return "", problem.New(problem.Usage, "names that start with %q are kept for guests", guestMark)
	case !guest:
		return name, nil
	case bare == "" || len(guestMark+bare) > longestName:
		return "", problem.New(problem.Usage, "a guest's name is %q and 1 to %d more characters", guestMark, longestName-len(guestMark))
	}
	return guestMark + bare, nil
}

// nameSeed makes a key's variations the same on every visit, so that the name
// shown to someone who only looks is the one they get.
func nameSeed(key string) uint64 {
	if key == "" {
		return rand.Uint64()
	}
	hash := fnv.New64a()
	hash.Write([]byte(key))
	return hash.Sum64()
}

// freeName is the SSH user name where that is valid and free, else a variation.
func freeName(tx *store.Tx, user string, guest bool, seed uint64) string {
	if checkNoSignInCode(tx, user) != nil {
		user = ""
	}
	base := strings.Map(func(c rune) rune {
		if isNameCharacter(c) {
			return c
		}
		return -1
	}, norm.NFD.String(user)) // decomposed, an accented letter keeps its base
	base, marked := unmarked(fromFirstLetter(base))
	if guest {
		base = guestMark + base
	} else {
		// Trimming can uncover another mark, and no suffix would make that name plain.
		for marked {
			base, marked = unmarked(fromFirstLetter(base))
		}
		base = cmp.Or(base, "player")
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for attempt := 1; ; attempt++ {
		var suffix string
		switch {
		case attempt > 3 || base == guestMark:
			// A wider range each time, so that a crowd of "root" finds room quickly.
			suffix = strconv.Itoa(100 + random.IntN(900<<min(3*(attempt-1), 21)))
		case attempt > 1:
			suffix = strconv.Itoa(attempt)
		}
		name := base[:min(len(base), longestName-len(suffix))] + suffix
		if _, marked := unmarked(name); marked == guest && wellFormedName(name) && !tx.NameTaken(name, 0) {
			return name
		}
	}
}

// sameName compares names in any script, whatever their case.
func sameName(a, b string) bool {
	if isASCII(a) && isASCII(b) {
		return strings.EqualFold(a, b)
	}
	return cases.Fold().String(norm.NFKC.String(a)) == cases.Fold().String(norm.NFKC.String(b))
}

// look is how a name appears, by Unicode's table of confusable characters.
// Case is folded both before and after, since I is like l, and i is not.
type look struct{ asTyped, lowered string }

func lookOf(name string) look {
	visible := strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return c
	}, norm.NFKC.String(name))
	skeleton := func(text string) string {
		return confusables.Skeleton(cases.Fold().String(confusables.Skeleton(strings.Join(strings.Fields(text), " "))))
	}
	return look{skeleton(visible), skeleton(cases.Fold().String(visible))}
}

func (l look) like(other look) bool { return l.asTyped == other.asTyped || l.lowered == other.lowered }

// isASCII means printable ASCII. Other text is no id, code or account name, and
// is kept out of queries because PostgreSQL fails on some of it.
func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' })
}

// displayText tidies text that others will see, and refuses whatever could act
// on their terminals or reorder a line.
func displayText(what, text string, longest int) (string, error) {
	const nonJoiner, joiner = '\u200c', '\u200d' // Persian and Indic spelling needs them
	text = norm.NFC.String(strings.Join(strings.Fields(text), " "))
	unprintable := func(c rune) bool {
		return c == utf8.RuneError || !unicode.IsGraphic(c) && c != nonJoiner && c != joiner
	}
	visible := func(c rune) bool { return unicode.In(c, unicode.L, unicode.N, unicode.P, unicode.S) }
	switch {
	case strings.ContainsFunc(text, unprintable):
		return "", problem.New(problem.Usage, "%s must be UTF-8 text without control characters", what)
	case !strings.ContainsFunc(text, visible) || utf8.RuneCountInString(text) > longest:
		return "", problem.New(problem.Usage, "%s must have 1 to %d characters", what, longest)
	}
	return text, nil
}
