package names

import (
	"regexp"
	"strings"
)

var nameSuffix = regexp.MustCompile(`(?i)^(jr|sr|ii|iii|iv)\.?$`)

// GivenFirst turns "Lovelace, Ada" into "Ada Lovelace", and leaves any other name as it is.
func GivenFirst(name string) string {
	family, given, _ := strings.Cut(name, ",")
	given = strings.TrimSpace(given)
	if given == "" || strings.Contains(given, ",") || nameSuffix.MatchString(given) {
		return name
	}
	return strings.TrimSpace(given + " " + family)
}

var plainSigns = strings.NewReplacer("’", "'", "‘", "'", "ʼ", "'", "´", "'", "–", "-", "‐", "-", "‑", "-")

// PupilKey is the same for the ways in which a school's lists and a keyboard write one name.
func PupilKey(name string) string { return Fold(plainSigns.Replace(name)) }
