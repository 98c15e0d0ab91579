package typed

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

var (
	durationPart = regexp.MustCompile(`^(\d+(?:\.\d+)?) *([a-z]+) *`)
	// Months and years are left out, since they have no one length.
	units = map[string]time.Duration{
		"s": time.Second, "sec": time.Second, "second": time.Second,
		"m": time.Minute, "min": time.Minute, "minute": time.Minute,
		"h": time.Hour, "hr": time.Hour, "hour": time.Hour,
		"d": day, "day": day, "w": 7 * day, "week": 7 * day,
	}
	errDuration = errors.New("must be a length of time with its unit, like 90s, 30m, 12h, 7d or 2w")
)

// ParseDuration reads a length of time above zero: 90s, 1h30m, 7d, 1.5w or
// "2 weeks". Its error is worded to follow an option's name.
func ParseDuration(text string) (time.Duration, error) {
	const longest = 100 * 365 * day
	var total float64
	for rest := strings.ToLower(strings.TrimSpace(Fold(text))); rest != ""; {
		part := durationPart.FindStringSubmatch(rest)
		if part == nil {
			return 0, errDuration
		}
		unit := units[part[2]]
		if unit == 0 && len(part[2]) > len("ms") {
			unit = units[strings.TrimSuffix(part[2], "s")]
		}
		if unit == 0 {
			return 0, errDuration
		}
		count, _ := strconv.ParseFloat(part[1], 64) // too many digits give +Inf
		total, rest = total+count*float64(unit), rest[len(part[0]):]
	}
	switch {
	case total > float64(longest):
		return 0, errors.New("must be under 100 years")
	case total < float64(time.Second):
		return 0, errors.New("must be a second or more, like 30m, 7d or 2w")
	}
	return time.Duration(total).Round(time.Millisecond), nil
}
