package command

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"codebreaker/internal/tools/typed"
)

// Assignment sets homework.
const Assignment Name = "assignment"

var assignmentCommand = spec{
	name:    Assignment,
	args:    "[VARIANT]",
	summary: "set homework, in which everyone gets their own secrets",
	details: "Hand out the line it shows. Entrants play the rounds at their own pace, by hand\n" +
		"or with a bot, and are ranked by their guesses with the luck taken out.\n" +
		"results ROOM shows how far they are, and --detail has every round.",
	takesVariant: true, setsLimit: true,
	options: slices.Concat(ruleOptions, []option{
		{
			name: "rounds", value: "N",
			help: "rounds to play, 1-100 (default 10)",
			set:  number(1, 100, func(r *Request) *int { return &r.Rounds }),
		},
		{
			name: "due", value: "WHEN", spaced: true,
			help: "like 3d, 2w or 2030-04-03, in UTC (default 7d)",
			set:  setDue,
		},
		{
			name: "title", value: "TEXT", greedy: true,
			help: "what entrants see it called; spaces allowed",
			set:  func(r *Request, value string) error { r.Title = value; return nil },
		},
		classOption,
	}),
	defaults: Request{Rounds: 10},
	examples: []string{"assignment", "assignment mild --rounds 5 --due 2w --title Week 3"},
}

var (
	yearFirst = regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$`)
	dayFirst  = regexp.MustCompile(`^\d\d?[-/.]\d\d?([-/.]\d*)?$`)
	timeOfDay = regexp.MustCompile(`\d:\d\d|\d ?[ap]\.?m\b|\b(noon|midnight)\b`)
	fewM      = regexp.MustCompile(`^(\d(?:\.\d+)?|1[0-2]) *m$`) // a larger number is not taken for months
	noLength  = regexp.MustCompile(`^(-\d.*|0+ *[a-z]*)$`)
)

func setDue(r *Request, value string) (err error) {
	const forms = "a date as YYYY-MM-DD, or a length of time like 12h, 7d or 2w"
	text := strings.TrimSpace(fold(value))
	if date := yearFirst.FindStringSubmatch(text); date != nil {
		if r.DueOn, err = time.Parse("2006-1-2", strings.Join(date[1:], "-")); err != nil || r.DueOn.IsZero() {
			return fmt.Errorf("%s is not a day of the calendar; give %s", text, forms)
		}
		return nil
	}
	r.DueIn, err = typed.ParseDuration(text)
	switch count := fewM.FindStringSubmatch(text); {
	case count != nil && err == nil:
		return fmt.Errorf("%.20s is ambiguous, since m could be minutes or months; give %.20smin, or days like 30d",
			text, count[1])
	case err == nil:
		return nil
	case dayFirst.MatchString(text):
		return fmt.Errorf("%.20s is ambiguous, since day and month come in either order; give %s", text, forms)
	case timeOfDay.MatchString(text):
		return errors.New("takes no time of day, since your time zone is not known here; " +
			"a date alone means the end of that day in UTC. Give " + forms)
	case noLength.MatchString(text):
		return errors.New("must be in the future; give " + forms)
	case strings.Trim(text, "0123456789") == "":
		return errors.New("has a number without a unit; give " + forms)
	}
	return errors.New("is not in a form that can be read; give " + forms + ", up to 180 days ahead")
}
