package arena

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/kinds"
	"codebreaker/internal/problem"
	"codebreaker/internal/store"
)

// Kind says what a game or a room is part of.
type Kind = kinds.Kind

// The kinds. A room is a Race or a Challenge.
const (
	Solo      = kinds.Solo
	Daily     = kinds.Daily
	Race      = kinds.Race
	Challenge = kinds.Challenge
)

// GameView is a game as its own player may see it.
type GameView struct {
	ID          string
	Kind        Kind
	Rules       game.Rules
	Rows        []game.Row // shared, so not to be changed
	Outcome     game.Outcome
	GuessesLeft int
	Secret      game.Code // "" until it may be shown
	Ranked      bool      // counts on the leaderboard named by Board
	Assisted    bool      // hints, codes remaining and the coach are on offer
	Resumed     bool      // began on an earlier connection
	FromFile    bool      // was just started from the operator's secret file
	Bot         bool
	Voided      bool   // struck by the operator
	Day         string // of a daily, as YYYY-MM-DD
	Room        string
	Round       int
	PlayedAt    time.Time // the last move, or the end; zero before the first guess
}

// Board names the leaderboard for this game's rules, or for its daily.
func (v GameView) Board() BoardKey { return BoardKey{Rules: v.Rules, Bots: v.Bot, Day: v.Day} }

// viewOf holds the secret back until a solo game or a daily is over. A room
// reveals its own.
func viewOf(g store.Game) GameView {
	view := GameView{
		ID: g.ID, Kind: g.Kind, Rules: g.Rules, Outcome: g.Outcome, GuessesLeft: g.Rules.Limit - len(g.Guesses),
		Ranked: g.Ranked, Assisted: g.Kind == Solo && !g.Ranked, Bot: g.Bot, Voided: g.Voided,
		Day: g.Day, Room: g.Room, Round: g.Round, PlayedAt: g.PlayedAt,
	}
	for _, guess := range g.Guesses {
		view.Rows = append(view.Rows, game.Row{Guess: game.Code(guess), Feedback: g.Rules.Score(g.Secret, game.Code(guess))})
	}
	if g.Outcome != game.Playing && (g.Kind == Solo || g.Kind == Daily && len(g.Guesses) > 0) {
		view.Secret = g.Secret
	}
	return view
}

func checkRules(rules game.Rules) error {
	if err := rules.Validate(); err != nil {
		return problem.New(problem.Usage, "%v", err)
	}
	return nil
}

func parseGuess(rules game.Rules, text string) (game.Code, error) {
	guess, err := rules.ParseGuess(text)
	if err != nil {
		return "", problem.New(problem.Invalid, "%v", err)
	}
	return guess, nil
}

// checkSecret accepts "" too, which asks for a random one.
func checkSecret(rules game.Rules, secret game.Code) error {
	if err := checkRules(rules); err != nil || secret == "" {
		return err
	}
	if parsed, err := rules.ParseGuess(string(secret)); err != nil || parsed != secret {
		return problem.New(problem.Usage, "the secret is not a code under these rules")
	}
	return nil
}
