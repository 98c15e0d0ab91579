package tui

import (
	"slices"
	"time"

	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/rooms"
)

var dueDays = []int{1, 2, 3, 4, 5, 6, 7, 10, 14, 21, 28, 60, 90, 180}

func newAssignmentForm(v *visit, back screen) *form {
	const title, day = "Set an assignment", 24 * time.Hour
	options := rooms.AssignmentOptions{
		Rules: v.session.Settings().Rules(defaultVariant), Rounds: rooms.DefaultAssignmentRounds, DueIn: rooms.DefaultDueIn,
	}
	var dues []string
	for _, days := range dueDays {
		dues = append(dues, "in "+plural(days, "day"))
	}
	f := &form{visit: v, back: back, title: title, action: "go on", rules: &options.Rules}
	f.fields = func() []field {
		return append(ruleFields(&options.Rules),
			numberField("Rounds", "Everyone gets their own code in each.",
				&options.Rounds, 1, kinds.Assignment.Preset().MaxRounds),
			pickField("Due", phrase.Due(v.session.Now().Add(options.DueIn))+". You can extend it later.",
				dues, slices.Index(dueDays, int(options.DueIn/day)), func(n int) {
					options.DueIn = time.Duration(dueDays[n]) * day
				}))
	}
	f.submit = func() (screen, error) {
		return &prompt{
			visit: v, back: f, title: title, question: "Its title",
			about: "Everyone who joins sees it. Enter alone gives it none.", anyScript: true,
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
	return f
}
