package command

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"codebreaker/internal/typed"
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
			name: "due", value: "WHEN",
			help: "like 3d, 2w or 2030-04-03, in UTC (default 7d)",
			set:  setDue,
		},
		{
			name: "title", value: "TEXT", greedy: true,
			help: "what entrants see it called; spaces allowed",
			set:  func(r *Request, value string) error { r.Title = value; return nil },
		},
	}),
	defaults: Request{Rounds: 10},
	examples: []string{"assignment", "assignment mild --rounds 5 --due 2w --title Week 3"},
}

var (
	yearFirst = regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$`)
	dayFirst  = regexp.MustCompile(`^\d\d?[-/.]\d\d?([-/.]\d*)?$`)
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
	if dayFirst.MatchString(text) {
		return fmt.Errorf("%.20s is ambiguous, since day and month come in either order; give %s", text, forms)
	}
	if r.DueIn, err = typed.ParseDuration(text); err != nil {
		return errors.New("must be in the future, up to 180 days ahead: " + forms)
	}
	return nil
}
