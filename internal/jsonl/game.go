package jsonl

import (
	"fmt"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/dialogue"
	"codebreaker/internal/problem"
)

type feedbackEvent struct {
	Event string `json:"event"`
	row
	GuessesLeft int `json:"guesses_left"`
	*count
	RuledOutBy int `json:"ruled_out_by,omitzero"`
}

type count struct {
	Remaining int64 `json:"remaining"`
	Exact     bool  `json:"exact"`
}

func countOf(c arena.Count) count { return count{Remaining: c.Codes, Exact: c.Exact} }

func feedbackOf(view arena.GameView, turn int) feedbackEvent {
	return feedbackEvent{Event: "feedback", row: rowOf(view.Rules, view.Rows[turn]), GuessesLeft: view.Rules.Limit - turn - 1}
}

func (v *voice) Start(view arena.GameView) {
	history := make([]feedbackEvent, len(view.Rows))
	for turn := range history {
		history[turn] = feedbackOf(view, turn)
	}
	v.emit(struct {
		Event       string          `json:"event"`
		Game        string          `json:"game"`
		Variant     game.Variant    `json:"variant"`
		Rules       rules           `json:"rules"`
		GuessesLeft int             `json:"guesses_left"`
		Ranked      bool            `json:"ranked"`
		History     []feedbackEvent `json:"history"`
		Day         string          `json:"day,omitzero"`
		Room        string          `json:"room,omitzero"`
		Round       int             `json:"round,omitzero"`
	}{"start", view.ID, view.Rules.Variant, rulesOf(view.Rules), view.GuessesLeft, view.Ranked, history, view.Day, view.Room, view.Round})
}

func (*voice) Prompt(arena.GameView) {}

func (v *voice) Feedback(view arena.GameView, turn int, advice *dialogue.Advice) {
	event := feedbackOf(view, turn)
	if advice != nil && v.request.Practice {
		if event.RuledOutBy = advice.RuledOutBy; advice.Remaining != nil {
			event.count = new(countOf(*advice.Remaining))
		}
	}
	v.emit(event)
	// A terminal shows stderr among the events, where it would stop a parser.
	if advice != nil && !v.request.Practice && !v.Mode().Terminal {
		fmt.Fprint(v.Err, advice.Lines())
	}
}

func (v *voice) Hint(hint arena.Hint, _ game.Rules) {
	v.emit(struct {
		Event string    `json:"event"`
		Guess game.Code `json:"guess"`
		count
	}{"hint", hint.Guess, countOf(hint.Remaining)})
}

func (v *voice) Declined(view arena.GameView, err error) {
	code, message := problem.CodeOf(err), problem.Message(err)
	switch code {
	case problem.Invalid:
		code = ""
	case problem.Refused, problem.NotFound:
	default:
		v.emit(errorEvent{Event: "error", Code: code, Message: message, Retry: true})
		return
	}
	if view.Outcome != game.Playing {
		view.GuessesLeft = 0
	}
	v.emit(struct {
		Event       string       `json:"event"`
		Reason      string       `json:"reason"`
		GuessesLeft int          `json:"guesses_left"`
		Code        problem.Code `json:"code,omitzero"`
	}{"invalid", message, view.GuessesLeft, code})
}

type daily struct {
	Day string `json:"day"`
	tally
	Board []boardRow `json:"board"`
	Next  string     `json:"next"`
	Share string     `json:"share"`
}

func (v *voice) End(view arena.GameView, ending dialogue.Ending) {
	var summary *daily
	if d := ending.Daily; d != nil {
		summary = &daily{view.Day, tallyOf(d.Tally, d.Streak), boardOf(ending.Top), stamp(d.Next), d.Share}
	}
	v.emit(struct {
		Event   string       `json:"event"`
		Outcome game.Outcome `json:"outcome"`
		Guesses int          `json:"guesses"`
		Secret  game.Code    `json:"secret,omitzero"`
		Daily   *daily       `json:"daily,omitzero"`
	}{"end", view.Outcome, len(view.Rows), view.Secret, summary})
}

func (v *voice) Suspended(view arena.GameView) {
	v.emit(struct {
		Event string `json:"event"`
		Game  string `json:"game"`
	}{"suspended", view.ID})
}
