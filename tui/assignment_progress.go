package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/rooms"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

// attendance is a class's, as last read.
type attendance struct {
	classes.Attendance
	listed int // how many players the room had then
	timer  rereadTimer
}

// rereadAttendance does not wait for its timer once someone has joined, who would else be listed twice.
func (s assignment) rereadAttendance() {
	r := s.latest()
	if due := s.attendance.timer.due(s.visit); due || len(r.Players) != s.attendance.listed {
		read, err := classes.AttendanceIn(s.session, r)
		s.showArenaError(err)
		s.attendance.Attendance, s.attendance.listed = read, len(r.Players)
	}
}

// withTwinID tells a pupil from a classmate of the same name. id is "" for one who has no twin.
func withTwinID(name, id string) string { return name + phrase.If(id != "", " ("+id+")") }

// notJoined is the status of a pupil who has no seat.
const notJoined rooms.Status = "not joined"

// progressStatuses lists first those who may need the host.
var progressStatuses = []rooms.Status{rooms.Stuck, rooms.NotStarted, notJoined, rooms.Working, rooms.Done}

// progressRow is a player, or a pupil who has not joined.
type progressRow struct {
	*rooms.Player
	label  string
	status rooms.Status
}

func (s assignment) progressRows(r *rooms.Room) (rows []progressRow) {
	now := s.session.Now()
	for i, p := range r.Players {
		label := withTwinID(playerName(p), s.attendance.TwinIDAt(p.Number))
		rows = append(rows, progressRow{&r.Players[i], label, p.Work.Status(now)})
	}
	noSeat := &rooms.Player{Work: &rooms.Work{}}
	for _, p := range s.attendance.Absent {
		label := withTwinID(playerName(rooms.Player{Name: p.Name}), s.attendance.TwinID(p))
		rows = append(rows, progressRow{noSeat, label, notJoined})
	}
	return rows
}

// progressBody draws everyone's progress. The host sees first the players who may need help.
// Everyone else sees them in the order of the standings.
func (s assignment) progressBody(width, height int) []string {
	all := s.seat.Standings()
	r, open, rows := all.Room, all.Room.Phase != rooms.Finished, s.progressRows(all.Room)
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
			lines = append(wrapIn(s.look.Accent, join, width), s.look.Dim.On(due))
		default:
			lines = append(lines, layout.Spread(s.look.Accent.On(join), s.look.Dim.On(due), width))
		}
		if all.Host {
			lines = append(lines, s.dimmed(s.otherDoor("join "+r.Code))...)
		}
		if r.Entrants == 0 { // it lists everyone
			lines = append(lines, s.statusCounts(rows, width)...)
		}
	} else if r.Entrants == 0 {
		lines = s.dimmed(s.invite("results " + r.Code + " --csv"))
	}
	lines = append(lines, s.dimmed(phrase.OwnRank(r))...)
	if s.isTall() {
		lines = append(lines, "")
	}
	if len(rows) == 0 {
		return append(lines, s.look.Dim.On("Nobody has joined yet."))
	}
	return s.appendProgress(lines, all, rows, width, max(height-len(lines)-1, 1))
}

func (s assignment) statusCounts(rows []progressRow, width int) []string {
	counts := map[rooms.Status]int{}
	for _, row := range rows {
		if !row.Removed {
			counts[row.status]++
		}
	}
	var texts []string
	for _, status := range progressStatuses {
		if text := fmt.Sprint(counts[status], " ", status); counts[status] > 0 {
			texts = append(texts, statusInk(s.look, status).On(text))
		} else if status != notJoined {
			texts = append(texts, s.look.Dim.On(text))
		}
	}
	return layout.Pack(texts, "   ", width)
}

func statusInk(l *look.Look, status rooms.Status) look.Ink {
	return map[rooms.Status]look.Ink{
		rooms.Stuck: l.Bad, rooms.NotStarted: l.Warn, notJoined: l.Warn, rooms.Done: l.Good,
	}[status]
}

// progressNote explains the table, if there is space.
func (s assignment) progressNote() string {
	r := s.view.Room
	switch {
	case !s.isTall(), !r.RanksByAdjusted:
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

// compareByStatus orders the rows for the host, by joining within a status so that they stay put.
func compareByStatus(a, b progressRow) int {
	return cmp.Or(slices.Index(progressStatuses, a.status)-slices.Index(progressStatuses, b.status), a.Number-b.Number)
}

// appendProgress adds a heading and, in so many lines, the rows.
func (s assignment) appendProgress(lines []string, all arena.SeatView, rows []progressRow, width, height int) []string {
	const barWidth = 10
	r, l := all.Room, s.look
	across, columnWidth := columnsFor(len(rows), width, height)
	longest, longestStatus := len("Name"), 0
	for _, row := range rows {
		longest, longestStatus = max(longest, layout.Width(row.label)), max(longestStatus, len(row.status))
	}
	byStatus := all.Host && r.Phase != rooms.Finished
	rankWidth, statusWidth, keptInView := len(">999 "), 0, all.You
	if byStatus {
		rankWidth, statusWidth, keptInView = 0, 1+longestStatus, -1
		slices.SortStableFunc(rows, compareByStatus)
	}
	doneWidth := max(len(" Done"), len(fmt.Sprint(" ", r.Rounds, "/", r.Rounds)))
	spare, scoreWidth := columnWidth-columnGap-rankWidth-doneWidth-statusWidth, len(" Score")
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
		p := rows[place]
		ink, rank := look.Ink(""), phrase.If(p.status != notJoined, fmt.Sprint(p.Rank))
		if all.You >= 0 && p.Number == r.Players[all.You].Number {
			ink, rank = l.Accent, "▸"+rank
		}
		return columnCell(cell(ink, rank, layout.ClipName(p.label, nameWidth),
			progressBar(l, p.Work.Done, r.Rounds, barWidth), fmt.Sprint(p.Work.Done, "/", r.Rounds),
			fmt.Sprint(p.Work.Grade), phrase.RankedFigure(r, *p.Player),
			statusInk(l, p.status).On(string(p.status))), columnWidth)
	}
	lines = append(lines, headings(cell(l.Dim, "#", "Name", "", "Done", "Grade", "Score", ""), across, columnWidth))
	return append(lines, s.playerColumns(playerTable{len(rows), keptInView, across, true, draw}, height)...)
}
