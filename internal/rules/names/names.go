// Package names checks, compares and makes up the names of accounts and of
// players in rooms.
package names

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

const (
	shortestName = 2
	longestName  = 20
	// guestPrefix starts every guest's name and nobody else's.
	guestPrefix   = "guest-"
	longestInRoom = 40 // characters
)

func isLetter(c rune) bool { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' }

func isNameCharacter(c rune) bool { return isLetter(c) || c >= '0' && c <= '9' || c == '_' || c == '-' }

// WellFormed reports whether an account could have this name.
func WellFormed(name string) bool {
	return len(name) >= shortestName && len(name) <= longestName && isLetter(rune(name[0])) &&
		!strings.ContainsFunc(name, func(c rune) bool { return !isNameCharacter(c) })
}

func fromFirstLetter(text string) string {
	return strings.TrimLeftFunc(text, func(c rune) bool { return !isLetter(c) })
}

// cutGuestPrefix strips every "guest-" from the start of a name, and reports whether there was any.
func cutGuestPrefix(name string) (string, bool) {
	if len(name) >= len(guestPrefix) && strings.EqualFold(name[:len(guestPrefix)], guestPrefix) {
		rest, _ := cutGuestPrefix(name[len(guestPrefix):])
		return rest, true
	}
	if strings.EqualFold(name+"-", guestPrefix) {
		return "", true
	}
	return name, false
}

// Chosen checks a name that someone asks for, and gives a guest's its prefix.
func Chosen(name string, guest bool) (string, error) {
	if !WellFormed(name) {
		return "", problem.New(problem.Usage,
			"%s cannot be a name: use %d to %d ASCII letters, digits, _ or -, starting with a letter",
			typed.Quote(name), shortestName, longestName)
	}
	bare, prefixed := cutGuestPrefix(name)
	switch {
	case LikeComputer(name, false):
		return "", ErrComputer
	case !guest && prefixed:
		return "", problem.New(problem.Usage, "names that start with %q are kept for guests", guestPrefix)
	case !guest:
		return name, nil
	case bare == "" || len(guestPrefix+bare) > longestName:
		return "", problem.New(problem.Usage, "a guest's name is %q and 1 to %d more characters",
			guestPrefix, longestName-len(guestPrefix))
	}
	return guestPrefix + bare, nil
}

// WithoutMark is a guest's name as it is once the guest has a key, or "" if that
// leaves no name.
func WithoutMark(name string) string {
	bare, _ := cutGuestPrefix(name)
	if bare == "" || !isLetter(rune(bare[0])) {
		return ""
	}
	return bare
}

// Seed makes a key's generated names the same on every visit, so that a visitor gets the name that
// they were shown before they played.
func Seed(key string) uint64 {
	if key == "" {
		return rand.Uint64()
	}
	hash := fnv.New64a()
	hash.Write([]byte(key))
	return hash.Sum64()
}

// WithoutDomain is the person's part of a login such as jsmith@school or SCHOOL\jsmith.
func WithoutDomain(user string) string {
	person, _, _ := strings.Cut(strings.TrimLeft(user[strings.LastIndex(user, `\`)+1:], "@"), "@")
	return cmp.Or(person, user)
}

// asASCII spells the Latin letters that are not an ASCII one with an accent.
var asASCII = strings.NewReplacer(
	"ı", "i", "ß", "ss", "ẞ", "SS", "ø", "o", "Ø", "O", "ł", "l", "Ł", "L", "đ", "d", "Đ", "D",
	"æ", "ae", "Æ", "Ae", "œ", "oe", "Œ", "Oe", "ð", "d", "Ð", "D", "þ", "th", "Þ", "Th",
)

// Free is the SSH user name where that is valid and free, else a variation.
func Free(user string, guest bool, seed uint64, taken func(name string) bool) string {
	base := strings.Map(func(c rune) rune {
		if isNameCharacter(c) {
			return c
		}
		return -1
	}, asASCII.Replace(norm.NFKD.String(user))) // decomposed, an accented letter keeps its base
	base, prefixed := cutGuestPrefix(fromFirstLetter(base))
	if guest {
		base = guestPrefix + base
	} else {
		// Trimming can uncover another prefix, which only a guest may have.
		for prefixed {
			base, prefixed = cutGuestPrefix(fromFirstLetter(base))
		}
		base = cmp.Or(base, "player")
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for attempt := 1; ; attempt++ {
		var suffix string
		switch {
		case attempt > 3 || base == guestPrefix:
			// A wider range each time, so that a crowd of "root" finds room quickly.
			suffix = strconv.Itoa(100 + random.IntN(900<<min(3*(attempt-1), 21)))
		case attempt > 1:
			suffix = strconv.Itoa(attempt)
		}
		name := base[:min(len(base), longestName-len(suffix))] + suffix
		if _, prefixed := cutGuestPrefix(name); prefixed == guest && WellFormed(name) && !taken(name) {
			return name
		}
	}
}
