package arena

import (
	"errors"
	"io/fs"

	"codebreaker/game"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/secretfile"
)

// Start describes a solo game. It is ranked if its secret turns out random and
// it is not for practice.
type Start struct {
	Rules    game.Rules
	Secret   game.Code // the player's own, already parsed; "" for none
	FromFile bool      // use the operator's secret file, if there is one and the variant takes it
	Practice bool
	New      bool // first give up the unfinished ranked game with these rules
}

// Start opens a solo game. A ranked one goes on with the player's unfinished
// game under the same rules, if there is one, and takes it over.
func (s *Session) Start(start Start) (*Play, error) {
	if err := CheckSecret(start.Rules, start.Secret); err != nil {
		return nil, err
	}
	g := s.newGame(start.Rules, start.Secret)
	if g.Secret == "" && start.FromFile && g.Rules.Variant.Traits().SecretFile {
		digits, err := s.arena.readSecretFile()
		if err != nil {
			s.arena.log.Error("cannot use the secret file", "error", err)
			return nil, problem.New(problem.SecretFile, "the server's secret file cannot be used, "+
				"and its log says why; %s --random works without it", g.Rules.Variant)
		}
		if digits != "" {
			g.Secret, _, err = g.Rules.ParseSecret(digits)
			return s.newPlay(g, true), err
		}
	}
	if g.Secret == "" {
		g.Secret, g.Ranked = codes.Secret(g.Rules), !start.Practice
	}
	return s.open(g, start.New)
}

// newGame is an unranked solo game that is not stored yet.
func (s *Session) newGame(rules game.Rules, secret game.Code) store.Game {
	return store.Game{
		ID: codes.GameID(), Kind: kinds.Solo, Rules: rules, Secret: secret, Bot: s.visitor.Bot, Outcome: game.Playing,
	}
}

// readSecretFile returns "" where a file that the operator did not name is absent.
func (a *Arena) readSecretFile() (string, error) {
	if a.config.SecretFile == "" {
		return "", nil
	}
	digits, err := secretfile.Read(a.config.SecretFile)
	if errors.Is(err, fs.ErrNotExist) && !a.config.SecretFileRequired {
		return "", nil
	}
	return digits, err
}

// open holds the fresh game, unless a stored one stands in its place.
func (s *Session) open(fresh store.Game, giveUpStored bool) (*Play, error) {
	stored, found, err := s.takeOver(giveUpStored, func(tx *store.Tx, player int64) (store.Game, bool, error) {
		return s.gameInPlaceOf(tx, player, fresh)
	})
	switch {
	case err != nil:
		return nil, err
	case found && !giveUpStored:
		return s.newPlay(stored, false), nil
	}
	return s.newPlay(fresh, false), nil
}

// gameInPlaceOf finds the stored game that rules out beginning g: a player has
// one unfinished ranked game for each set of rules, and one try at a daily.
func (s *Session) gameInPlaceOf(tx *store.Tx, player int64, g store.Game) (stored store.Game, found bool, err error) {
	switch {
	case g.Kind == kinds.Daily:
		return s.dailyTry(tx, player, g)
	case g.Ranked && player != 0:
		stored, found = tx.RankedGame(player, g.Rules, g.Bot)
	}
	return stored, found, nil
}

// gameFinder looks for one of a player's games, or refuses.
type gameFinder func(tx *store.Tx, player int64) (g store.Game, found bool, err error)

// takeOver claims the game that find names. It looks before it writes, since
// most of the time there is none.
func (s *Session) takeOver(quit bool, find gameFinder) (g store.Game, found bool, err error) {
	err = s.read(func(tx *store.Tx, player int64) (err error) {
		g, found, err = find(tx, player)
		return err
	})
	if err != nil || !found || g.Outcome != game.Playing {
		return g, found, err
	}
	if quit {
		s.adjusted.advance(g, giveUp)
	}
	s.play.Store(nil) // or the session would take the game from itself
	err = s.write(func(t *transaction.Tx) (err error) {
		if g, found, err = find(t.Tx, t.Actor.ID); err != nil || !found {
			return err
		}
		g = claimGame(t, g)
		if quit {
			g, err = s.storeMove(t, g, giveUp)
		}
		return err
	})
	return g, found, err
}

func checkRules(rules game.Rules) error {
	if err := rules.Validate(); err != nil {
		return problem.New(problem.Usage, "%v", err)
	}
	return nil
}

// CheckSecret checks rules, and a secret under them. It accepts "", which asks for a random one.
func CheckSecret(rules game.Rules, secret game.Code) error {
	if err := checkRules(rules); err != nil || secret == "" {
		return err
	}
	if parsed, err := rules.ParseGuess(string(secret)); err != nil || parsed != secret {
		return problem.New(problem.Usage, "that is not a code under these rules")
	}
	return nil
}
