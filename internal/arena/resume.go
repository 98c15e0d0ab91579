package arena

import (
	"strings"

	"codebreaker/game"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// MostUnfinished is the most unfinished games that are counted or listed.
const MostUnfinished = 100

// UnfinishedGames lists the games outside rooms that can be resumed, the latest first.
func (s *Session) UnfinishedGames() (games []views.Game, err error) {
	err = s.readGames(func(tx *store.Tx, player int64) error {
		for _, g := range tx.UnfinishedGames(player, s.visitor.Bot, MostUnfinished) {
			games = append(games, views.OfGame(g, views.Round{}))
		}
		return nil
	})
	return games, err
}

// ResumeGame takes over one of the player's unfinished games outside rooms; "" is
// the one that was played last.
func (s *Session) ResumeGame(id string) (*Play, error) {
	if err := s.arena.endOverdueGames(s.playerID()); err != nil {
		return nil, err
	}
	stored, _, err := s.takeOver(false, func(tx *store.Tx, player int64) (g store.Game, found bool, err error) {
		if id == "" {
			g, err = s.latestUnfinished(tx, player)
		} else {
			g, err = s.unfinished(tx, player, id)
		}
		return g, err == nil, err
	})
	if err != nil {
		return nil, err
	}
	return s.newPlay(stored, false), nil
}

func (s *Session) latestUnfinished(tx *store.Tx, player int64) (store.Game, error) {
	if latest := tx.UnfinishedGames(player, s.visitor.Bot, 1); len(latest) > 0 {
		return latest[0], nil
	}
	switch others := tx.CountUnfinishedGames(player, !s.visitor.Bot, 1) > 0; {
	case others && !s.visitor.Bot:
		return store.Game{}, problem.New(problem.NotFound,
			"your unfinished game began with --json, so it resumes only with --json")
	case others:
		return store.Game{}, problem.New(problem.NotFound,
			"your unfinished game began without --json, so it resumes only without it")
	}
	if open := tx.OpenRooms(player); len(open) > 0 {
		return store.Game{}, problem.New(problem.NotFound,
			"you have no unfinished game outside a room; to go back to your room, use: join %s", open[0].Code)
	}
	return store.Game{}, problem.New(problem.NotFound, "you have no unfinished game to resume")
}

func (s *Session) unfinished(tx *store.Tx, player int64, id string) (g store.Game, err error) {
	switch g = typedGame(tx, id); {
	case g.ID == "" || g.Player != player:
		err = problem.New(problem.NotFound, "you have no game %s", typed.Quote(id))
	case g.Outcome != game.Playing:
		err = refused("that game is over; to play on from one of its rows as practice, add --from ROW")
	case g.Room != "":
		err = refused("that game is in a room; to go back to it, use: join %s", g.Room)
	case g.Bot != s.visitor.Bot:
		err = refused("a game begun with --json resumes only with --json, and the others only without")
	}
	return g, err
}

// typedGame finds a game by its id as someone typed it. It is zero if there is none.
func typedGame(tx *store.Tx, id string) (g store.Game) {
	if names.IsASCII(id) {
		g, _ = tx.Game(strings.ToLower(id))
	}
	return g
}

// PlayOn opens a practice game on the secret of a game that may be reviewed,
// with its guesses before a row, counted from 1, already made.
func (s *Session) PlayOn(id string, row int) (*Play, error) {
	past, err := CoreOf(s).Reviewable(id)
	if err != nil {
		return nil, err
	}
	if row < 1 || row > max(1, len(past.Rows)) {
		return nil, refused("that game has no row %d: its last is row %d", row, len(past.Rows))
	}
	fresh := s.newGame(past.Rules, past.Secret)
	if row == 1 {
		return s.newPlay(fresh, false), nil
	}
	var g store.Game
	err = s.write(func(t *transaction.Tx) (err error) {
		first, err := s.storeFirstMove(t, fresh, past.Rows[0].Guess)
		g = first.game
		for i := 1; i < row-1 && err == nil; i++ {
			g, err = s.storeMove(t, g, past.Rows[i].Guess)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.newPlay(g, false), nil
}
