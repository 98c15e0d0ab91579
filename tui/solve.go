package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
	"codebreaker/tui/internal/keys"
)

// newSolverForm asks for the rules of a game that is played elsewhere.
func newSolverForm(v *visit, back screen) *form {
	rules, crack := game.Default(defaultVariant), false
	f := &form{visit: v, back: back, title: "Solver", action: "start", rules: &rules}
	f.fields = func() []field {
		return append(ruleFields(&rules), switchField("Task",
			"Get the next guess for a board of your own, or see the solver find a code.",
			&crack, "help with my board", "crack my code"))
	}
	f.submit = func() (screen, error) {
		if crack {
			about := "The solver does not look at it, only at the feedback."
			return askSecret(v, f, rules, about, crackCode(v, f, rules)), nil
		}
		return &solve{visit: v, back: f, entry: newEntry(rules)}, nil
	}
	return f
}

func crackCode(v *visit, back screen, rules game.Rules) func(game.Code) (screen, error) {
	return func(code game.Code) (screen, error) {
		return &review{visit: v, back: back, title: "Solver", work: func(ctx context.Context) (hints.Review, error) {
			steps, err := hints.Crack(ctx, v.session, rules, code)
			cracked := views.Game{Rules: rules, Secret: code, Outcome: game.Lost}
			if len(steps) > 0 && steps[len(steps)-1].Guess == code {
				cracked.Outcome = game.Won
			}
			return hints.Review{Game: cracked, Steps: steps}, err
		}}, nil
	}
}

// solve is the screen that suggests guesses for a game that is played elsewhere.
type solve struct {
	*visit
	back  screen
	entry entry
	rows  []game.Row

	advice *hintMsg // for these rows; nil until the solver has answered
}

func (s *solve) Update(msg tea.Msg) (screen, error) {
	switch msg := msg.(type) {
	case shownMsg:
		s.askSolver()
	case hintMsg:
		s.advice = &msg
		s.entry.row.Offer(msg.value.Guess)
	case listMsg:
		return s.showList(s, s.entry.rules, msg, s.entry.row.Offer)
	}
	return s, nil
}

func (s *solve) askSolver() {
	if s.advice != nil {
		return
	}
	rules, rows := s.entry.rules, slices.Clone(s.rows)
	askAndWait(s.visit, func(ctx context.Context) (solver.Hint, error) {
		return hints.Solve(ctx, s.session, rules, rows)
	})
}

func (s *solve) full() bool { return len(s.rows) == s.entry.rules.Limit }

func (s *solve) Press(key tea.KeyPressMsg) (screen, error) {
	switch name := keys.Name(key); {
	case s.entry.noting:
		return s.pressOnBoard(key), nil
	case name == "u" && len(s.rows) == 0:
		s.warn("There is no row to undo.")
	case name == "u":
		s.rows, s.advice = s.rows[:len(s.rows)-1], nil
		s.askSolver()
	case name == "l":
		rules, rows := s.entry.rules, slices.Clone(s.rows)
		askAndWait(s.visit, func(ctx context.Context) (solver.List, error) {
			return hints.Fitting(ctx, s.session, rules, rows)
		})
	case !s.full() && name != "q" && name != "esc":
		return s.pressOnBoard(key), nil
	case !s.entry.scroll(name):
		return s.otherKey(key, s.back, "The board is full. Press u to undo a row.")
	}
	return s, nil
}

func (s *solve) pressOnBoard(key tea.KeyPressMsg) screen {
	switch s.entry.press(s.visit, key, s.rows) {
	case wantsGuess:
		return s.askFeedback(s.entry.row.Code())
	case wantsHint:
		s.advice = nil
		s.askSolver()
	case wantsHelp:
		return newHelp(s.visit, s, s.entry.rules.Variant)
	}
	return s
}

func (s *solve) askFeedback(guess game.Code) *prompt {
	rules := s.entry.rules
	return &prompt{
		visit: s.visit, back: s, title: "Solver", question: "What was the reply to " + string(guess) + "?",
		about: variants[rules.Variant].replyForm,
		answer: func(text string) (screen, error) {
			feedback, err := rules.ParseFeedback(text)
			if err != nil {
				return nil, problem.New(problem.Invalid, "that is no reply to a guess of %d: give %s, as shown above",
					rules.Length, plural(len(rules.Clues()), "number"))
			}
			s.rows, s.advice = append(s.rows, game.Row{Guess: guess, Feedback: feedback}), nil
			s.entry.row.Set("")
			return s, nil
		},
	}
}

func (s *solve) View() []string {
	parts := boardParts{entry: &s.entry, rows: s.rows, open: !s.full(), side: func(width, _ int) []string {
		return paragraphs(width,
			"Play the suggestion on your own board, or put in what you played. Then give the reply.")
	}}
	p := page{titles: rulesTitles(s.entry.rules, "solver"), status: s.wrapped(s.adviceText()), keys: s.keys()}
	return s.draw(boardPage(s.visit, parts, p))
}

func (s *solve) keys() []keyHint {
	if s.entry.noting {
		return s.entry.keys()
	}
	return []keyHint{placeHint(s.entry.rules), {"enter", "give the reply"}, {"u", "undo a row"},
		hintIf(s.advice != nil && fewCodes(s.advice.value.Remaining), "l", "list codes"),
		{"h", "hint"}, {"x", "notes"}, backHint}
}

func (s *solve) adviceText() string {
	switch {
	case s.advice == nil:
		return "Thinking…"
	case s.advice.err != nil:
		return errorText(s.advice.err)
	case s.advice.value.Remaining == solver.Count{Codes: 1, Exact: true}:
		return "The code is " + s.entry.rules.FormatCode(s.advice.value.Guess) + "."
	}
	return phrase.Sentence(codesLeft(s.advice.value.Remaining)) + " Try " +
		s.entry.rules.FormatCode(s.advice.value.Guess) + ". " + phrase.Achieves(s.advice.value)
}
