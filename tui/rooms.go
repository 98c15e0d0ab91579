package tui

import (
	"cmp"
	"slices"
	"time"

	"codebreaker/game"
	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/rooms"
)

// newRooms is the menu of ways to play with others.
func newRooms(v *visit, back screen) *menu {
	m := &menu{visit: v, back: back, title: "Play with others"}
	listRooms(m, 0, append(duelChoices(v, m), []choice{
		{"r", "Open a race", "live, against the clock",
			"For friends, or a class tournament. You get a line to hand out.",
			leadsTo(func() *form { return newRaceForm(v, m, "") })},
		{"c", "Set a challenge", "open for 7 days", "One code, which everyone plays once, when they like.",
			leadsTo(func() *form { return newChallengeForm(v, m) })},
		{"a", "Set an assignment", "homework · for anyone with its code",
			"Everyone plays their own codes, when they like, and is ranked without the luck.",
			leadsTo(func() *form { return newAssignmentForm(v, m, classes.Summary{}) })},
		{"o", "Join a room", "with its code", "Play in a race, a challenge or an assignment.",
			askRoomCode(v, m, "Join a room", askNameAndJoin).open},
		{"w", "Watch a room", "live, or its results", "Look on, or see how a room ended.",
			askRoomCode(v, m, "Watch a room", watchRoom).open},
		{"s", "Take back a seat", "with a seat code",
			"If you were cut off, the host can release your seat and give you its code.",
			askRoomCode(v, m, "Take back a seat", askSeatCode).open},
		{"l", "Classes", "a roster and a gradebook", "Your pupils, their homework and their grades, for a whole term.",
			func() (screen, error) { return openClasses(v, m) }},
	}...)...)
	return m
}

func askRoomCode(v *visit, back screen, title string, open func(*visit, screen, string) (screen, error)) *prompt {
	return &prompt{
		visit: v, back: back, title: title, question: "The room's code",
		about:  "The host has it. Capitals do not matter.",
		answer: func(code string) (screen, error) { return open(v, back, code) },
	}
}

func askNameAndJoin(v *visit, back screen, code string) (screen, error) {
	switch asks, err := v.session.AsksName(code); {
	case err != nil:
		return nil, err
	case asks:
		return askRoomName(v, back, back, code), nil
	}
	return joinRoom(v, back, code, "")
}

func askSeatCode(v *visit, back screen, code string) (screen, error) {
	return &prompt{
		visit: v, back: back, title: "Take back a seat", question: "The seat code",
		about:  "The host gets it by releasing your seat. It works once.",
		answer: func(seat string) (screen, error) { return enterRoom(v, back)(v.session.JoinReleased(code, seat)) },
	}, nil
}

// askRoomName asks for a name and joins the room. Leaving the room goes to the screen after.
func askRoomName(v *visit, back, after screen, code string) *prompt {
	return &prompt{
		visit: v, back: back, title: "Join a room", question: "Your name in this room", anyScript: true,
		about:  "Any script, with blanks if you like. Leave it empty to keep the name you have.",
		answer: func(name string) (screen, error) { return joinRoom(v, after, code, name) },
	}
}

var roundTimes = []time.Duration{
	30 * time.Second, time.Minute, 2 * time.Minute, 3 * time.Minute, rooms.DefaultRoundTime,
	10 * time.Minute, 15 * time.Minute, 30 * time.Minute, time.Hour,
}

// newRaceForm opens a race or, for a class, a lesson.
func newRaceForm(v *visit, back screen, class string) *form {
	race := rooms.RaceOptions{
		Rules: v.session.Settings().Rules(defaultVariant), Rounds: 1, RoundTime: rooms.DefaultRoundTime,
		Class: class, NoPlay: class != "",
	}
	levels := append([]string{"none"}, kinds.ComputerLevels()...)
	var times []string
	for _, t := range roundTimes {
		times = append(times, clockText(t))
	}
	return &form{
		visit: v, back: back, title: "Open a race", action: "open", rules: &race.Rules,
		fields: func() []field {
			fields := append(ruleFields(&race.Rules),
				numberField("Rounds", "Each player gets a new code in each round.",
					&race.Rounds, 1, kinds.Race.Preset().MaxRounds),
				pickField("Time", "A round ends when all are done, or after this long.",
					times, slices.Index(roundTimes, race.RoundTime), func(n int) { race.RoundTime = roundTimes[n] }),
				switchField("You", "A host who does not play gets a view for a projector.",
					&race.NoPlay, "play too", "only host"),
				pickField("Computer", "A computer player to race as well.",
					levels, slices.Index(levels, cmp.Or(race.ComputerLevel, levels[0])),
					func(n int) { race.ComputerLevel = phrase.If(n > 0, levels[n]) }))
			if class != "" {
				return fields
			}
			return append(fields, switchField("Who", "An open room is listed for everyone on this server.",
				&race.Open, "by code", "anyone"))
		},
		submit: func() (screen, error) { return openRace(v, back, race) },
	}
}

func newChallengeForm(v *visit, back screen) *form {
	rules, chosen := v.session.Settings().Rules(defaultVariant), false
	open := func(code game.Code) (screen, error) {
		room, err := v.session.OpenChallenge(rules, code)
		if err != nil {
			return nil, err
		}
		return showInvitation(v, back, room.Code), nil
	}
	f := &form{visit: v, back: back, title: "Set a challenge", action: "open", rules: &rules}
	f.fields = func() []field {
		return append(ruleFields(&rules),
			switchField("Code", "Whoever chooses the code does not place.", &chosen, "random", "my own"))
	}
	f.submit = func() (screen, error) {
		if chosen {
			return askSecret(v, f, rules, "Others will have 7 days to break it.", open), nil
		}
		return open("")
	}
	return f
}

// showInvitation does not join the challenge, which would start the host's clock.
func showInvitation(v *visit, back screen, code string) *pager {
	line := v.invite("join " + code)
	v.exit.result = result{outcome: "Your challenge is open for 7 days: " + line}
	return &pager{
		visit: v, back: back, title: "Challenge " + code,
		text: func(width int) []string {
			return append(paragraphs(width, "Your challenge is open for 7 days. Pass this line on:"),
				invitation(v, "join "+code, width)...)
		},
		actions: []choice{
			{key: "o", label: "join it", open: func() (screen, error) { return joinRoom(v, back, code, "") }},
			{key: "w", label: "watch", open: func() (screen, error) { return watchRoom(v, back, code) }},
		},
	}
}
