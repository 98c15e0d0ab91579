package tui

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// dueDays begins with 0, which stands for a date that is typed.
var dueDays = []int{0, 1, 2, 3, 4, 5, 6, 7, 10, 14, 21, 28, 60, 90, 180}

// newAssignmentForm sets homework for a class or, with the zero class, for anyone.
func newAssignmentForm(v *visit, back screen, class classes.Summary) *form {
	const title, day = "Set an assignment", 24 * time.Hour
	zone := typed.Zone(cmp.Or(v.session.Settings().Zone, class.Zone))
	options := rooms.AssignmentOptions{
		Rules: v.session.Settings().Rules(defaultVariant), Rounds: rooms.DefaultAssignmentRounds, Class: class.Code,
	}
	dues, dueIn := []string{"on a date"}, rooms.DefaultDueIn
	for _, days := range dueDays[1:] {
		dues = append(dues, "in "+plural(days, "day"))
	}
	f := &form{visit: v, back: back, title: title, action: "go on", rules: &options.Rules}
	f.fields = func() []field {
		about := "You type the date, and a time if you like, next."
		if dueIn > 0 {
			about = phrase.Due(v.session.Now().Add(dueIn).In(zone)) + ". To type a date, go left."
		}
		return append(ruleFields(&options.Rules),
			numberField("Rounds", "Everyone gets their own code in each.",
				&options.Rounds, 1, kinds.Assignment.Preset().MaxRounds),
			pickField("Due", about, dues, slices.Index(dueDays, int(dueIn/day)),
				func(n int) { dueIn = time.Duration(dueDays[n]) * day }))
	}
	askTitle := func(due typed.When, zone string) (screen, error) {
		options.Due, options.Zone = due, zone
		about := "Everyone who joins sees it. You may leave it empty."
		if class.Code != "" {
			about = "The pupils see it, and it heads its column in the gradebook."
		}
		return &prompt{
			visit: v, back: f, title: title, question: "Its title", about: about, anyScript: true,
			answer: func(text string) (screen, error) {
				options.Title = text
				room, err := v.session.OpenAssignment(options)
				if err != nil {
					return nil, err
				}
				v.exit.result = result{outcome: "To join your assignment: " + v.invite("join "+room.Code)}
				return joinRoom(v, back, room.Code, "")
			},
		}, nil
	}
	f.submit = func() (screen, error) {
		if dueIn == 0 {
			return askDue(v, f, title, "When is it due?", zone, askTitle), nil
		}
		return askTitle(typed.When{In: dueIn}, "")
	}
	return f
}

// askDue asks for a deadline in the player's saved zone, or else in the one given. Another zone's name may follow it.
func askDue(v *visit, back screen, title, question string, zone *time.Location,
	answer func(due typed.When, zone string) (screen, error),
) *prompt {
	if saved := v.session.Settings().Zone; saved != "" {
		zone = typed.Zone(saved)
	}
	example := v.session.Now().In(zone).AddDate(0, 0, 7).Format(time.DateOnly)
	return &prompt{
		visit: v, back: back, title: title, question: question, anyScript: true,
		about: "Like 3d, " + example + " for the end of that day, or " + example + " 15:00. " +
			"Times are in " + zone.String() + ", unless you add a zone like Europe/Paris.",
		answer: func(text string) (_ screen, err error) {
			zone := zone
			last := text[strings.LastIndex(text, " ")+1:]
			if strings.Contains(last, "/") && strings.IndexFunc(last, unicode.IsLetter) == 0 {
				if zone, err = typed.ParseZone(last); err != nil {
					return nil, problem.New(problem.Usage, "%v", err)
				}
				text = strings.TrimSuffix(text, last)
			}
			due, err := typed.ParseWhen(text)
			if err != nil {
				return nil, problem.New(problem.Usage, "the due date %v", err)
			}
			if _, err := rooms.DeadlineAt(due, v.session.Now(), zone); err != nil {
				return nil, err
			}
			return answer(due, zone.String())
		},
	}
}
