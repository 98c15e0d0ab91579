package jsonl

import (
	"fmt"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/dialogue"
	"codebreaker/internal/rules/days"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

func feedbackEvent(rules game.Rules, row game.Row, guessesLeft int) Object {
	return Object{"event", "feedback", Row(rules, row), "guesses_left", guessesLeft}
}

func turnEvent(view views.Game, turn int) Object {
	return feedbackEvent(view.Rules, view.Rows[turn], view.Rules.Limit-turn-1)
}

func history(view views.Game) []Object {
	events := make([]Object, len(view.Rows))
	for turn := range events {
		events[turn] = turnEvent(view, turn)
	}
	return events
}

func (v *voice) Start(view views.Game) {
	v.event("start", "game", view.ID, Game(view.Rules), "guesses_left", view.GuessesLeft,
		"ranked", view.Ranked, "history", history(view), Origin(view))
}

func (*voice) Prompt(views.Game) {}

func (v *voice) Feedback(view views.Game, turn int, advice *dialogue.Advice) {
	event := turnEvent(view, turn)
	if advice != nil && v.request.Practice {
		if advice.Remaining != nil {
			event = append(event, Count(*advice.Remaining))
		}
		event = append(event, Optional("ruled_out_by", advice.RuledOutBy),
			Optional("reason", advice.Reason), Optional("hinted", advice.Hinted))
	}
	Emit(v.Console, event)
	// A terminal shows stderr among the events, where it would stop a parser.
	if advice != nil && !v.request.Practice && !v.Mode().Terminal {
		fmt.Fprint(v.Err, advice.Lines())
	}
}

func (v *voice) Hint(hint solver.Hint, _ game.Rules) {
	v.event("hint", "guess", hint.Guess, Count(hint.Remaining), Achieves(hint))
}

func (v *voice) Board(view views.Game) {
	v.event("board", "history", history(view), "guesses_left", view.GuessesLeft)
}

func (v *voice) Codes(list solver.List) {
	v.event("codes", Count(list.Remaining), Optional("codes", list.Codes))
}

func (v *voice) Declined(view views.Game, err error) {
	code, message := problem.CodeOf(err), problem.Message(err)
	switch code {
	case problem.Invalid:
		code = ""
	case problem.Refused, problem.NotFound:
	default:
		v.event("error", "code", code, "message", message, "retry", true)
		return
	}
	if view.Outcome != game.Playing {
		view.GuessesLeft = 0
	}
	v.event("invalid", "reason", message, "guesses_left", view.GuessesLeft, Optional("code", code))
}

func (v *voice) End(view views.Game, ending dialogue.Ending) {
	var daily Object
	if d := ending.Daily; d != nil {
		rows := List(ending.Top.Rows(), func(r leaderboard.Row) Object { return LeaderboardRow(view.Leaderboard(), r) })
		daily = Object{"day", view.Day, Tally(d.Tally, d.Streak), "board", rows, "next", Time(d.Next), "share", d.Share,
			Optional("url", v.session.Invitation("daily "+string(view.Rules.Variant)).URL()),
			"others", dailyOthers(d.Others), "calendar", List(d.Calendar, dailyDay)}
	}
	v.event("end", "outcome", view.Outcome, "guesses", len(view.Rows),
		Optional("secret", view.Secret), Optional("daily", daily), Adjusted(view.Adjusted))
}

func dailyOthers(o arena.DailyOthers) Object {
	return Object{"players", o.Players, "solved", o.Solved, "average", o.Average, "beaten", o.Beaten}
}

func dailyDay(day arena.DailyDay) Object {
	return Object{"day", days.Of(day.Date), Optional("outcome", day.Outcome), Optional("guesses", day.Guesses)}
}

func (v *voice) Suspended(view views.Game) { v.event("suspended", "game", view.ID) }

func (*voice) NextGame(int) {}

func (v *voice) Summary(run *arena.Run) {
	v.event("summary", "games", run.Games, "wins", run.Wins, "average", run.Average(), Skill(run.Skill()))
}
