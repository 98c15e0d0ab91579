package typed

import (
	"fmt"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // so that every node knows the zones, whatever its system has

	"codebreaker/internal/tools/recent"
)

var zoneWord = regexp.MustCompile(`[a-z]+`)

// ParseZone reads the IANA name of a time zone. Capitals matter only in the few names, like
// America/Port-au-Prince, that do not have one at the start of each word. Its error follows the name of an option.
func ParseZone(text string) (*time.Location, error) {
	given := strings.ReplaceAll(Fold(text), " ", "_")
	capitalized := zoneWord.ReplaceAllStringFunc(strings.ToLower(given), func(word string) string {
		return strings.ToUpper(word[:1]) + word[1:]
	})
	for _, name := range []string{given, capitalized, strings.ToUpper(given)} {
		// Local is wherever the server is, and a file system may know names that the embedded data lacks.
		if zone, err := time.LoadLocation(name); err == nil && name != "Local" && name != "" && name[0] <= 'Z' {
			return zone, nil
		}
	}
	return nil, fmt.Errorf("%s is not a time zone; give a name like Europe/Paris or America/New_York, "+
		"with its capitals", Quote(text))
}

// zones saves reading a zone's file each time that a deadline is drawn.
var zones = recent.New[string, *time.Location](256)

// Zone is the zone of a name that has been checked. It is UTC for "".
func Zone(name string) *time.Location {
	return zones.Get(name, func() *time.Location {
		if zone, err := time.LoadLocation(name); err == nil {
			return zone
		}
		return time.UTC
	})
}

// ZoneName is "" for nil.
func ZoneName(zone *time.Location) string {
	if zone == nil {
		return ""
	}
	return zone.String()
}
