package typed

import (
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // so that every node knows the zones, whatever its system has
)

// ParseZone reads the IANA name of a time zone. Its error follows the name of an option.
func ParseZone(text string) (*time.Location, error) {
	name := strings.ReplaceAll(Fold(text), " ", "_")
	// Local is wherever the server is, and a file system may know names that the embedded data lacks.
	if zone, err := time.LoadLocation(name); err == nil && name != "Local" && name != "" && name[0] <= 'Z' {
		return zone, nil
	}
	return nil, fmt.Errorf("%s is not a time zone; give a name like Europe/Paris or America/New_York, with its capitals",
		Quote(text))
}
