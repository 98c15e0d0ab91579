package arena

import (
	"context"
	"strconv"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/throttle"
	"codebreaker/internal/tools/typed"
)

// The solver's answers. The methods that return them can take a while, and stop
// when their context ends, which should be the session's or one made from it.
type (
	// Count is a number of codes, or an estimate of it.
	Count = solver.Count
	// Hint is a next guess, and how many codes are still possible.
	Hint = solver.Hint
	// List is the codes still possible, named if there are FewCodes at most.
	List = solver.List
	// Step is one guess, reviewed.
	Step = solver.Step
)

// FewCodes is the most codes that a List names.
const FewCodes = solver.FewCodes

var errNoList = refused("ranked games and rooms do not list the codes left; start a game with --practice to see them")

var errNoHints = refused("ranked games and rooms have no hints; start a game with --practice to get them")

// asking tells the solver whose request it is, so that it can queue fairly.
// Guests who have no account yet count as one player for each address.
func (s *Session) asking(ctx context.Context) context.Context {
	player := s.visitor.Key
	if id := s.who().player.ID; id != 0 {
		player = strconv.FormatInt(id, 10)
	}
	return solver.WithAsker(ctx, solver.Asker{Player: player, Network: throttle.NetworkOf(s.visitor.Address)})
}

// Hint suggests a guess, if the game is Assisted.
func (p *Play) Hint(ctx context.Context) (Hint, error) {
	view := p.View()
	switch {
	case !view.Assisted:
		return Hint{}, errNoHints
	case view.Outcome != game.Playing:
		return Hint{}, errGameOver
	}
	return p.session.arena.solver.Hint(p.session.asking(ctx), view.Rules, view.Rows)
}

// Hint always refuses, as rooms have none.
func (*Seat) Hint(context.Context) (Hint, error) { return Hint{}, errNoHints }

// Remaining counts the codes still possible, if the game is Assisted.
func (p *Play) Remaining(ctx context.Context) (Count, error) {
	view := p.View()
	if !view.Assisted {
		return Count{}, errNoHints
	}
	return p.session.arena.solver.Remaining(p.session.asking(ctx), view.Rules, view.Rows)
}

// List names the codes still possible, if the game is Assisted and they are few.
func (p *Play) List(ctx context.Context) (List, error) {
	view := p.View()
	if !view.Assisted {
		return List{}, errNoList
	}
	return p.session.List(ctx, view.Rules, view.Rows)
}

// List always refuses, as Hint does.
func (*Seat) List(context.Context) (List, error) { return List{}, errNoList }

// Coach names the first row, counting from 0, that shows that guess cannot be
// the secret. A row that is the guess itself counts. It is instant, and silent
// unless the game is Assisted.
func (p *Play) Coach(guess game.Code) (row int, ruledOut bool) {
	view := p.View()
	guess, err := view.Rules.ParseGuess(string(guess))
	if !view.Assisted || err != nil {
		return 0, false
	}
	return solver.RuledOutBy(view.Rules, view.Rows, guess)
}

// Review is a finished game, guess by guess.
type Review struct {
	Game  views.Game
	Steps []Step
	Par   int // see [Session.Par]
}

// Review goes through one of the player's finished games, or one in a room that they oversee; "" is the latest.
func (s *Session) Review(ctx context.Context, id string) (review Review, err error) {
	err = s.readGames(func(tx *store.Tx, player int64) (err error) {
		review.Game, err = s.reviewable(tx, player, id)
		return err
	})
	if err == nil {
		review.Steps, err = s.arena.solver.Review(s.asking(ctx), review.Game.Rules, review.Game.Rows)
	}
	if err == nil {
		review.Par, err = s.Par(ctx, review.Game)
	}
	if err != nil {
		return Review{}, err
	}
	return review, nil
}

func (s *Session) reviewable(tx *store.Tx, player int64, id string) (view views.Game, err error) {
	var g store.Game
	if id == "" {
		latest := tx.FinishedGames(player, 1)
		if len(latest) == 0 {
			return view, problem.New(problem.NotFound, "you have no finished game to review")
		}
		g = latest[0]
	} else if names.IsASCII(id) {
		g, _ = tx.Game(strings.ToLower(id))
	}
	view, may := views.OfGame(g, views.Round{Over: g.Room != "" && tx.RoundOver(g.Room, g.Round)}), g.ID != ""
	if g.Player != player && (g.Room != "" || !s.visitor.Admin) {
		view, may = s.overseenGame(tx, player, g)
	}
	switch {
	case !may:
		return view, problem.New(problem.NotFound, "you have no game %s; history lists yours", typed.Quote(id))
	case g.Outcome == game.Playing:
		return view, refused("that game is not finished, so it cannot be reviewed yet")
	}
	if view.Secret == "" {
		return view, refused("others can still play that round, so it cannot be reviewed yet")
	}
	return view, nil
}

// Par is the number of guesses that the solver takes on a game's secret. A view
// holds that only once it may be shown, so par tells nothing early.
func (s *Session) Par(ctx context.Context, view views.Game) (int, error) {
	if view.Secret == "" {
		return 0, refused("par shows only once the secret does")
	}
	return s.arena.solver.Par(s.asking(ctx), view.Rules, view.Secret)
}

// Solve suggests the next guess for a game that is played elsewhere.
func (s *Session) Solve(ctx context.Context, rules game.Rules, rows []game.Row) (Hint, error) {
	if err := checkRules(rules); err != nil {
		return Hint{}, err
	}
	return s.arena.solver.Hint(s.asking(ctx), rules, rows)
}

// List names the codes that fit the rows of a game played elsewhere, if they are few.
func (s *Session) List(ctx context.Context, rules game.Rules, rows []game.Row) (List, error) {
	if err := checkRules(rules); err != nil {
		return List{}, err
	}
	return s.arena.solver.List(s.asking(ctx), rules, rows)
}

// Crack shows the solver finding a secret.
func (s *Session) Crack(ctx context.Context, rules game.Rules, secret game.Code) ([]Step, error) {
	if err := checkSecret(rules, secret); err != nil {
		return nil, err
	}
	return s.arena.solver.Crack(s.asking(ctx), rules, secret)
}
