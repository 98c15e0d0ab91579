package typed

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// When is a deadline as typed: a length of time from now, a date, or a date and a time of day.
type When struct {
	In time.Duration // if set, nothing else is

	clock    time.Time      // what a clock on the wall shows, held as if it were UTC
	wholeDay bool           // only a date was given, so clock is the midnight that ends it
	offset   *time.Location // nil if none was given
}

const whenForms = "a length of time like 12h, 7d or 2w, a date as YYYY-MM-DD, or a date and time like 2030-04-03 15:00"

var (
	dateAndRest = regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:,? at |,? |t|$)(.*)$`)
	timeOfDay   = regexp.MustCompile(
		`^(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?)? ?(?:([ap])\.?m\.?)? ?(z|utc|gmt)?(?:([-+])(\d\d?):?(\d\d)?)?$`)
	dayFirst    = regexp.MustCompile(`^\d\d?[-/.]\d\d?([-/.]\d*)?( |$)`)
	timeAlone   = regexp.MustCompile(`\d:\d\d|\d ?[ap]\.?m\b|\b(noon|midnight)\b`)
	maybeMonths = regexp.MustCompile(`^(\d(?:\.\d+)?|1[0-2]) *m$`) // 1m to 12m
	zeroOrLess  = regexp.MustCompile(`^(-\d.*|0+ *[a-z]*)$`)
)

// ParseWhen reads a deadline. Its error is worded to follow an option's name.
func ParseWhen(text string) (When, error) {
	text = strings.ToLower(strings.Join(strings.Fields(Fold(text)), " "))
	if part := dateAndRest.FindStringSubmatch(text); part != nil {
		date, err := time.Parse("2006-1-2", strings.Join(part[1:4], "-"))
		switch {
		case err != nil || date.Year() < 1970:
			return When{}, fmt.Errorf("%s is not a day of the calendar; give %s",
				strings.Join(part[1:4], "-"), whenForms)
		case part[4] == "":
			return When{clock: date.Add(day), wholeDay: true}, nil
		}
		return atTimeOfDay(date, strings.Replace(part[4], "noon", "12:00", 1))
	}
	in, err := ParseDuration(text)
	switch count := maybeMonths.FindStringSubmatch(text); {
	case count != nil && err == nil:
		return When{}, fmt.Errorf(
			"%.20s is ambiguous, since m could be minutes or months; give %.20smin, or days like 30d", text, count[1])
	case err == nil:
		return When{In: in}, nil
	case dayFirst.MatchString(text):
		return When{}, fmt.Errorf("%s is ambiguous, since day and month come in either order; give %s",
			strings.Fields(text)[0], whenForms)
	case timeAlone.MatchString(text):
		return When{}, errors.New("needs a date as YYYY-MM-DD before the time of day, like 2030-04-03 15:00")
	case zeroOrLess.MatchString(text):
		return When{}, errors.New("must be in the future; give " + whenForms)
	case text != "" && strings.Trim(text, "0123456789") == "":
		return When{}, errors.New("has a number without a unit; give " + whenForms)
	}
	return When{}, errors.New("is not in a form that can be read; give " + whenForms)
}

func atTimeOfDay(date time.Time, text string) (When, error) {
	errForm := errors.New("has no time of day that can be read; give one like 15:00, 3 pm or 15:00+02:00, " +
		"or the date alone for the end of that day")
	part := timeOfDay.FindStringSubmatch(text)
	if part == nil || part[2] == "" && part[4] == "" { // a bare 3 could be either half of the day
		return When{}, errForm
	}
	number := func(i int) int { n, _ := strconv.Atoi(part[i]); return n }
	hour, minute, second, half := number(1), number(2), number(3), part[4]
	utc, sign, offsetHours, offsetMinutes := part[5], part[6], number(7), number(8)
	if half != "" {
		if hour < 1 || hour > 12 {
			return When{}, errForm
		}
		hour = hour%12 + 12*strings.Index("ap", half)
	}
	sinceMidnight := time.Duration(3600*hour+60*minute+second) * time.Second
	if minute > 59 || second > 59 || sinceMidnight > day || offsetHours > 14 || offsetMinutes > 59 {
		return When{}, errForm
	}
	w := When{clock: date.Add(sinceMidnight)}
	if east := 3600*offsetHours + 60*offsetMinutes; sign == "-" {
		w.offset = time.FixedZone("", -east)
	} else if utc+sign != "" {
		w.offset = time.FixedZone("", east)
	}
	return w, nil
}

// At is the moment that w means in a zone, unless it has an offset of its own. A time of day that
// the zone's clocks skip, or show twice, is refused.
func (w When) At(now time.Time, zone *time.Location) (time.Time, error) {
	if w.In != 0 {
		return now.Add(w.In), nil
	}
	if w.offset != nil {
		zone = w.offset
	}
	// No zone changes its clocks twice in two days, so these are all the offsets that can apply.
	before, fitsBefore := w.withOffsetAt(w.clock.Add(-day), zone)
	after, fitsAfter := w.withOffsetAt(w.clock.Add(day), zone)
	const format = "2006-01-02 15:04"
	switch text := w.clock.Format(format); {
	case fitsAfter && !fitsBefore:
		return after, nil
	case w.wholeDay, fitsBefore && (!fitsAfter || before.Equal(after)): // a day ends when the next one first begins
		return before, nil
	case fitsBefore:
		return time.Time{}, fmt.Errorf("%s comes twice in %s, as the clocks go back; give %s or %s",
			text, zone, before.Format(format+"-07:00"), after.Format(format+"-07:00"))
	default:
		return time.Time{}, fmt.Errorf("there is no %s in %s, as the clocks go forward; give another time",
			text, zone)
	}
}

// withOffsetAt reads the clock with the offset that a zone has at a time. It reports whether the
// zone's clocks do show that.
func (w When) withOffsetAt(at time.Time, zone *time.Location) (moment time.Time, fits bool) {
	_, offset := at.In(zone).Zone()
	moment = w.clock.Add(-time.Duration(offset) * time.Second).In(zone)
	_, actual := moment.Zone()
	return moment, actual == offset
}
