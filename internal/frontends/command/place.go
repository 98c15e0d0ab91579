package command

import (
	"regexp"
	"strings"
)

// A place is where a browser's tab comes back to after a reload: a command that spends nothing, and then, after a
// semicolon, a bookmark for the screen that the command opens.
var placeForm = regexp.MustCompile(`^\w+( \w+){0,2}` +
	`( --(pegs|digits|colors|guesses|secret|day|with) \w[\w-]*| --(no-repeats|random|practice|list)){0,8}` +
	`(;[\w ]{0,500})?$`)

// ParsePlace refuses every command that is no place.
func ParsePlace(place string) (Request, error) {
	words, bookmark, _ := strings.Cut(place, ";")
	r, err := Parse(words)
	if err != nil || !placeForm.MatchString(place) || r.Action != "" || !commands[r.Name].place {
		return Request{}, usage("a browser cannot open that")
	}
	r.Returning, r.Bookmark = true, bookmark
	return r, nil
}
