package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// progressBody draws everyone's progress. The host sees first the players who may need help.
// Everyone else sees them in the order of the standings.
func (s assignment) progressBody(width, height int) []string {
	all, now := s.seat.Standings(), s.session.Now()
	r, open := all.Room, all.Room.Phase != rooms.Finished
	if all.Host {
		s.offerFile("results " + r.Code + " --csv")
	}
	if all.Host && r.Class != "" {
		s.offerFile("class " + r.Class + " grades --csv")
	}
	var lines []string
	if open {
		due, join := phrase.If(r.Locked, "Locked. ")+"Due "+phrase.Due(r.Deadline), s.invite("join "+r.Code)
		switch {
		case !all.Host:
			lines = append(lines, s.look.Dim.On(due))
		case layout.Width(join)+1+layout.Width(due) > width:
			lines = append(wrapIn(s.look.Accent, "", join, width), s.look.Dim.On(due))
		default:
			lines = append(lines, layout.Spread(s.look.Accent.On(join), s.look.Dim.On(due), width))
		}
		if all.Host {
			lines = append(lines, s.dimmed(s.otherDoor("join "+r.Code))...)
		}
		if r.Entrants == 0 { // it lists everyone
			lines = append(lines, s.statusCounts(r, now, width)...)
		}
	} else if r.Entrants == 0 {
		lines = s.dimmed(s.invite("results " + r.Code + " --csv"))
	}
	lines = append(lines, s.dimmed(phrase.OwnRank(r))...)
	if s.roomy() {
		lines = append(lines, "")
	}
	if len(r.Players) == 0 {
		return append(lines, s.look.Dim.On("Nobody has joined yet."))
	}
	return s.appendProgress(lines, all, width, max(height-len(lines)-1, 1))
}

func (s assignment) statusCounts(r *rooms.Room, now time.Time, width int) []string {
	var texts []string
	counts := r.Statuses(now)
	for _, status := range rooms.Statuses() {
		ink := s.look.Dim
		if counts[status] > 0 {
			ink = statusInk(s.look, status)
		}
		texts = append(texts, ink.On(fmt.Sprint(counts[status], " ", status)))
	}
	if r.Class != "" {
		texts = append(texts, s.look.Dim.On(phrase.OfThoseJoined))
	}
	return layout.Pack(texts, "   ", width)
}

func statusInk(l *look.Look, status rooms.Status) look.Ink {
	return map[rooms.Status]look.Ink{rooms.Stuck: l.Bad, rooms.NotStarted: l.Warn, rooms.Done: l.Good}[status]
}

// progressNote explains the table, if there is space.
func (s assignment) progressNote() string {
	r := s.view.Room
	switch {
	case !s.roomy(), !r.RanksByAdjusted:
		return fmt.Sprintf("An unplayed round scores %d.", r.Rules.LossScore())
	case !skill.Measurable(r.Rules):
		return fmt.Sprintf("Score: mean guesses, luck and all on a board this large. Unplayed counts %d.",
			r.Rules.LossScore())
	}
	return fmt.Sprintf("Score: mean guesses with the luck taken out. An unplayed round counts %d.", r.Rules.LossScore())
}

func progressBar(l *look.Look, done, all, width int) string {
	full := done * width / all
	return l.Accent.On(strings.Repeat("█", full)) + l.Dim.On(strings.Repeat("·", width-full))
}

// placesByStatus orders the players for the host, by joining within a status so that rows stay put.
func placesByStatus(r *rooms.Room, now time.Time) []int {
	type byStatus time.Time
	return views.Remember(&r.Memo, byStatus(now), func() []int {
		places, order := make([]int, len(r.Players)), rooms.Statuses()
		for i := range places {
			places[i] = i
		}
		status := func(place int) int { return slices.Index(order, r.Players[place].Work.Status(now)) }
		slices.SortFunc(places,
			func(i, j int) int { return cmp.Or(status(i)-status(j), r.Players[i].Number-r.Players[j].Number) })
		return places
	})
}

func longestStatus(r *rooms.Room, now time.Time) (longest int) {
	for _, p := range r.Players {
		longest = max(longest, len(p.Work.Status(now)))
	}
	return longest
}

// appendProgress adds a heading and, in so many lines, the players.
func (s assignment) appendProgress(lines []string, all arena.SeatView, width, height int) []string {
	const barWidth = 10
	r, l, now := all.Room, s.look, s.session.Now().Truncate(time.Second)
	across, pitch := columnsFor(len(r.Players), width, height)
	byStatus := all.Host && r.Phase != rooms.Finished
	var places []int
	rankWidth, statusWidth, keptInView := len(">999 "), 0, all.You
	if byStatus {
		rankWidth, statusWidth, keptInView, places = 0, 1+longestStatus(r, now), -1, placesByStatus(r, now)
	}
	doneWidth, longest := max(len(" Done"),
		len(fmt.Sprint(" ", r.Rounds, "/", r.Rounds))), max(len("Name"), tallyOf(r).longestName)
	spare, scoreWidth := pitch-columnGap-rankWidth-doneWidth-statusWidth, len(" Score")
	if byStatus && spare-scoreWidth < longest { // the host has to know whom to help
		scoreWidth = 0
	}
	spare -= scoreWidth
	gradeWidth := len(" Grade")
	if scoreWidth == 0 || spare-gradeWidth <= longest {
		gradeWidth = 0
	}
	spare -= gradeWidth
	if across == 1 && spare < longest { // whole names come first
		spare, doneWidth = spare+doneWidth, 0
	}
	nameWidth := min(spare, longest+1)
	cell := func(ink look.Ink, rank, name, bar, done, grade, score, status string) string {
		text := ink.On(phrase.If(!byStatus, layout.Right(rank+" ", rankWidth)) + layout.Left(name, nameWidth))
		text += phrase.If(spare-nameWidth > barWidth, " "+layout.Left(bar, barWidth))
		return text + ink.On(fmt.Sprintf("%*s%*s%*s", doneWidth, phrase.If(doneWidth > 0, done),
			gradeWidth, phrase.If(gradeWidth > 0, grade),
			scoreWidth, phrase.If(scoreWidth > 0, score))) + phrase.If(byStatus, " "+status)
	}
	draw := func(place int) string {
		if byStatus {
			place = places[place]
		}
		p := r.Players[place]
		ink, rank, status := look.Ink(""), fmt.Sprint(p.Rank), p.Work.Status(now)
		if place == all.You {
			ink, rank = l.Accent, "▸"+rank
		}
		return columnCell(cell(ink, rank, playerName(p),
			progressBar(l, p.Work.Done, r.Rounds, barWidth), fmt.Sprint(p.Work.Done, "/", r.Rounds),
			fmt.Sprint(p.Work.Grade), phrase.RankedFigure(r, p), statusInk(l, status).On(string(status))), pitch)
	}
	lines = append(lines, headings(cell(l.Dim, "#", "Name", "", "Done", "Grade", "Score", ""), across, pitch))
	return append(lines, s.playerColumns(playerTable{len(r.Players), keptInView, across, true, draw}, height)...)
}
