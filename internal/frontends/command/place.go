package command

import (
	"regexp"
	"slices"
	"strings"

	"codebreaker/game"
)

// A place is where a browser's tab comes back to after a reload: a command that spends nothing, and then, after a
// semicolon, a bookmark for the screen that the command opens.
var (
	placeNames = []Name{Home, Resume, Daily, Learn, Puzzle, Sprint, Review, Duel, Join, Watch, Class}
	placeForm  = regexp.MustCompile(`^\w+( \w+){0,2}` +
		`( --(pegs|digits|colors|guesses|secret|day|with) \w[\w-]*| --(no-repeats|random|practice|list)){0,8}(;[\w ]{0,500})?$`)
)

// ParsePlace refuses every command that is no place.
func ParsePlace(place string) (Request, error) {
	words, bookmark, _ := strings.Cut(place, ";")
	r, err := Parse(words)
	if err != nil || !placeForm.MatchString(place) || r.Action != "" ||
		!r.Name.IsGame() && !slices.Contains(placeNames, r.Name) {
		return Request{}, usage("a browser cannot open that")
	}
	r.Returning, r.Bookmark = true, bookmark
	return r, nil
}

// GameWords is the command that starts a solo game. A game is stored only with its first guess, and until then
// this is its place.
func GameWords(rules game.Rules, secret game.Code, random, practice bool) string {
	words := Name(rules.Variant).Words(rules)
	if secret != "" {
		words += " --secret " + string(secret)
	} else if random {
		words += " --random"
	}
	if practice {
		words += " --practice"
	}
	return words
}

// RoomWords is the command that comes back to a room, with a seat or as a spectator.
func RoomWords(code string, seated bool) string {
	if seated {
		return "join " + code
	}
	return "watch " + code
}
