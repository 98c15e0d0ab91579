// Package views holds the values that front ends draw. They hold a secret only
// once it may be shown.
package views

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/store"
)

// Game is a game as its own player may see it.
type Game struct {
	ID            string
	Kind          kinds.Kind
	Rules         game.Rules
	Rows          []game.Row // shared, so not to be changed
	Outcome       game.Outcome
	GuessesLeft   int
	Secret        game.Code          // "" until it may be shown
	Adjusted      *skill.Thousandths // nil without a guess, and until the secret may be shown
	Ranked        bool               // counts on the one that Leaderboard names
	Assisted      bool               // hints, codes remaining and the coach are on offer
	Resumed       bool               // began on an earlier connection
	FromFile      bool               // was just started from the operator's secret file
	Anothers      bool               // is shown to the host of its room, or an admin
	MayPass       bool               // giving up would store nothing; set only for a seat
	RoomClosed    bool               // its round ended with the room, before the deadline; set only for a seat
	Bot           bool
	Voided        bool   // by an admin
	Day           string // of a daily, as YYYY-MM-DD
	Room          string
	Round         int
	kinds.Choices           // of its room
	PlayedAlone   bool      // see [store.Room.PlayedAlone]
	PlayedAt      time.Time // the last move, or the end; zero before the first guess
	Place         Place     // in its room; set only in a history
}

// Place is where a player came in a room. It is zero while there is none to give.
type Place struct {
	Rank, Of int
	Tied     bool
}

// CutShort reports whether time ran out on the game, so that its player may
// have been about to guess.
func (g Game) CutShort() bool { return g.Outcome == game.Lost && g.GuessesLeft > 0 }

// LateGuessTime is how long a front end holds the next round back after one was
// cut short, so that a guess which was on its way arrives between the two.
const LateGuessTime = 300 * time.Millisecond

// Leaderboard names the leaderboard for this game's rules, or for its daily.
func (g Game) Leaderboard() leaderboard.Key {
	return leaderboard.Key{Rules: g.Rules, Bots: g.Bot, Day: g.Day, Exact: g.Day != "" && g.Secret != ""}
}

// Round is how a viewer stands with a round in a room. It is zero outside rooms.
type Round struct {
	Room   store.Room
	Over   bool
	Setter bool // the viewer chose the secret
}

// RoundOf reads the round that a game is in.
func RoundOf(tx *store.Tx, g store.Game) (round Round) {
	if g.Room != "" {
		round.Room, _ = tx.Room(g.Room)
		round.Over = tx.RoundOver(g.Room, g.Round)
	}
	return round
}

// MaySeeSecret alone decides whether someone may see a secret, and whatever
// follows from it: others' guesses, and a review. own is the viewer's game,
// which is zero for one who has not played.
func MaySeeSecret(own store.Game, round Round) bool {
	finished := own.Outcome != game.Playing
	switch {
	case round.Over || round.Setter:
		return true
	case own.Kind == kinds.Daily: // one given up before any guess is still open
		return finished && len(own.Guesses) > 0
	case !round.Room.SharedSecret:
		return finished && own.ID != ""
	}
	// On a shared clock everyone waits for the round's end. Quitting never shows
	// a shared secret, or it would be the quick way to learn it.
	return !round.Room.SharedClock && own.ID != "" && (own.Outcome == game.Won || len(own.Guesses) == own.Rules.Limit)
}

// OfGame shows a stored game to its player.
func OfGame(g store.Game, round Round) Game {
	view := Game{
		ID: g.ID, Kind: g.Kind, Rules: g.Rules, Outcome: g.Outcome, GuessesLeft: g.Rules.Limit - len(g.Guesses),
		Ranked: g.Ranked, Assisted: g.Kind == kinds.Solo && !g.Ranked, Bot: g.Bot, Voided: g.Voided,
		Day: g.Day, Room: g.Room, Round: g.Round, PlayedAt: g.PlayedAt, Rows: g.Rows(),
		Choices: round.Room.Choices, PlayedAlone: g.Room != "" && round.Room.PlayedAlone(),
	}
	if g.Outcome != game.Playing && MaySeeSecret(g, round) {
		view.Secret = g.Secret
		if len(g.Guesses) > 0 {
			view.Adjusted = new(g.Adjusted())
			if view.RanksByAdjusted || g.Kind == kinds.Daily {
				*view.Adjusted = Graded(g.Rules, g.Outcome, *view.Adjusted)
			}
		}
	}
	return view
}

// Graded is what a game counts as in a daily, or a room that ranks by adjusted guesses. An
// unsolved one counts as much as one that was never played, and none counts more,
// so that trying can never rank below staying away.
func Graded(rules game.Rules, outcome game.Outcome, adjusted skill.Thousandths) skill.Thousandths {
	unsolved := skill.Thousandths(1000 * rules.LossScore())
	if outcome != game.Won {
		return unsolved
	}
	return min(adjusted, unsolved)
}

// OfFinished shows games in a list. One in a room comes without a secret that only its round's end reveals.
func OfFinished(tx *store.Tx, finished []store.Game) (games []Game) {
	for _, g := range finished {
		round := RoundOf(tx, g)
		view := OfGame(g, Round{Room: round.Room})
		if view.Secret == "" && round.Over {
			view.Adjusted = OfGame(g, round).Adjusted
		}
		games = append(games, view)
	}
	return games
}
