package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/days"
	"codebreaker/tui/internal/layout"
)

// calendar has a line for each week, and in it the guesses of each day that was won.
func (s *daily) calendar(width int) []string {
	const weekWidth, dayWidth = len("Jan 02"), 4
	head := layout.Spaces(weekWidth) + "  " + strings.Join(strings.Fields("Mo Tu We Th Fr Sa Su"), "  ")
	lines := []string{s.heading("Your calendar", width), s.look.Dim.On(head)}
	for week := range slices.Chunk(s.info.Calendar, 7) {
		line := s.look.Dim.On(week[0].Date.Format("Jan _2"))
		for _, day := range week {
			mark := s.look.Bad.On("X")
			switch day.Outcome {
			case "":
				mark = s.look.Dim.On("·")
			case game.Won:
				mark = s.look.Good.On(fmt.Sprint(day.Guesses))
			}
			line += layout.Spaces(dayWidth-layout.Width(mark)) + mark
		}
		lines = append(lines, line)
	}
	return lines
}

// newPastDailies lists the days of the calendar that can be played as practice, the latest first.
func newPastDailies(v *visit, back screen, offered ...game.Variant) *menu {
	m := &menu{visit: v, back: back, title: "Earlier dailies"}
	m.load = func() (choices []choice, _ error) {
		for _, variant := range offered {
			info, err := v.session.DailyInfo(variant)
			if err != nil {
				return nil, err
			}
			for _, day := range info.Calendar {
				if day.Practice {
					choices = append(choices, pastDailyChoice(v, m, variant, day))
				}
			}
		}
		date := func(c choice) string { return c.label[:len(time.DateOnly)] }
		slices.SortStableFunc(choices, func(a, b choice) int { return strings.Compare(date(b), date(a)) })
		return choices, nil
	}
	return m
}

func pastDailyChoice(v *visit, back screen, variant game.Variant, day arena.DailyDay) choice {
	return choice{
		label: days.Of(day.Date) + " " + variant.Title(), detail: phrase.DailyResult(day),
		about: "Play that day's code as practice. It is not ranked.",
		open:  func() (screen, error) { return openPastDaily(v, back, variant, day.Date) },
	}
}

func openPastDaily(v *visit, back screen, variant game.Variant, date time.Time) (screen, error) {
	play, err := v.session.PastDaily(variant, date)
	if err != nil {
		return nil, err
	}
	v.say("The daily of %s, as practice. It is not ranked.", days.Of(date))
	return newBoard(v, back, play), nil
}
