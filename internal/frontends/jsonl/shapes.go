package jsonl

import (
	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/views"
)

// Rules is the object in a field called rules.
func Rules(r game.Rules) Object {
	return Object{"length", r.Length, "symbols", r.Alphabet(), "repeats", !r.NoRepeats, "limit", r.Limit}
}

// Game is a variant and its rules.
func Game(r game.Rules) Object { return Object{"variant", r.Variant, "rules", Rules(r)} }

// Origin is the day of a daily, or the room and round of a room's game.
func Origin(g views.Game) Object {
	return Object{Optional("day", g.Day), Optional("room", g.Room), Optional("round", g.Round)}
}

// Row is a guess, unless it is hidden, and its clues.
func Row(rules game.Rules, r game.Row) Object {
	row := append(make(Object, 0, 6), Optional("guess", r.Guess)...)
	for _, clue := range rules.Clues() {
		row = append(row, clue.Name, clue.Of(r.Feedback))
	}
	return row
}

// Rows has a Row for each guess.
func Rows(rules game.Rules, rows []game.Row) []Object {
	return List(rows, func(r game.Row) Object { return Row(rules, r) })
}

// Count is the number of codes still possible.
func Count(c solver.Count) Object { return Object{"remaining", c.Codes, "exact", c.Exact} }

// Achieves is what a hint is good for.
func Achieves(h solver.Hint) Object {
	return Object{"probe", h.Probe, "expected", Rounded(h.Expected), Optional("worst", h.Worst)}
}

// LeaderboardRow is a row of a leaderboard.
func LeaderboardRow(key leaderboard.Key, r leaderboard.Row) Object {
	row := Object{"rank", r.Rank, "name", r.Name, "average", r.Average, "games", r.Games, "wins", r.Wins,
		"provisional", r.Provisional}
	if key.Day != "" {
		return append(row, Adjusted(&r.Skill.Mean))
	}
	return append(row, Skill(r.Skill))
}

// Tally sums up a player's games.
func Tally(t views.Tally, s views.Streak) Object {
	return Object{
		"games", t.Games, "wins", t.Wins, "average", t.Average, "histogram", Array(t.Histogram),
		"streak", s.Current, "best_streak", s.Best,
	}
}

// Room says what a room is and how to join it.
func Room(session *arena.Session, room *rooms.Room) Object {
	invitation := session.Invitation("join " + room.Code)
	return Object{
		"room", room.Code, "kind", room.Kind, Game(room.Rules), "join", invitation.Line(true),
		Optional("url", invitation.URL()), Optional("title", room.Title), Optional("class", room.Class),
	}
}

// standings has the latest round's rows, once its guesses may be shown.
func standings(room *rooms.Room) []Object {
	return List(room.Players, func(p rooms.Player) Object { return Standing(room, p) })
}

// Standing is a row of a room's standings.
func Standing(room *rooms.Room, p rooms.Player) Object {
	var rows []Object
	if room.GuessesShown {
		rows = Rows(room.Rules, p.Rows)
	}
	standing := Object{
		"rank", p.Rank, "name", p.Name, "solved", p.Solved, "guesses", p.Guesses, "seconds", Seconds(p.Time),
		"seat", p.Number, Optional("rows", rows), Optional("own_name", p.OwnName),
		Optional("computer", p.Computer), Optional("removed", p.Removed), Optional("renamed", p.Renamed),
		Optional("secret", p.Secret),
	}
	if room.RanksByAdjusted {
		standing = append(standing, Skill(p.Skill))
	}
	if room.PlayedAlone {
		standing = append(standing, "played", p.Work.Done, "grade", p.Work.Grade, "attempt", p.Work.Attempt,
			Optional("deadline", Time(p.Work.OwnDue)), Optional("entrants", room.Entrants))
	}
	return standing
}

// Adjusted is a game's adjusted guesses, left out while they may not be shown.
func Adjusted(adjusted *skill.Thousandths) Object {
	if adjusted == nil {
		return nil
	}
	return Object{"adjusted", adjusted.Guesses()}
}

// Skill is a mean of adjusted guesses and its margin. Each is null where there
// are too few games for it.
func Skill(s skill.Summary) Object {
	var mean, margin any
	if s.Games > 0 {
		mean = s.Mean.Guesses()
	}
	if s.HasMargin() {
		margin = s.Margin.Guesses()
	}
	return Object{"adjusted", mean, "margin", margin}
}
