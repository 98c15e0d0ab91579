package jsonl

import (
	"math"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/dialogue"
)

type boardRow struct {
	Rank        int     `json:"rank"`
	Name        string  `json:"name"`
	Average     float64 `json:"average"`
	Games       int     `json:"games"`
	Wins        int     `json:"wins"`
	Provisional bool    `json:"provisional"`
}

func boardRowOf(r arena.BoardRow) boardRow {
	return boardRow{r.Rank, r.Name, r.Average, r.Games, r.Wins, r.Provisional}
}

func boardOf(top arena.Top) []boardRow { return each(dialogue.Rows(top), boardRowOf) }

func (v *voice) Top(top arena.Top) {
	for _, r := range boardOf(top) {
		v.emit(r)
	}
}

type tally struct {
	Games      int     `json:"games"`
	Wins       int     `json:"wins"`
	Average    float64 `json:"average"`
	Histogram  []int   `json:"histogram"`
	Streak     int     `json:"streak"`
	BestStreak int     `json:"best_streak"`
}

func tallyOf(t arena.Tally, s arena.Streak) tally {
	return tally{t.Games, t.Wins, t.Average, append([]int{}, t.Histogram...), s.Current, s.Best}
}

func (v *voice) Stats(stats arena.Stats) {
	type variant struct {
		Variant game.Variant `json:"variant"`
		tally
	}
	type rank struct {
		Variant game.Variant `json:"variant"`
		Rules   rules        `json:"rules"`
		Bots    bool         `json:"bots"`
		Players int          `json:"players"`
		boardRow
	}
	v.emit(struct {
		Name  string `json:"name"`
		Guest bool   `json:"guest"`
		tally
		Variants []variant `json:"variants"`
		Boards   []rank    `json:"boards"`
	}{
		stats.Name, stats.Guest, tallyOf(stats.Tally, stats.Streak),
		each(stats.Variants, func(s arena.VariantStats) variant { return variant{s.Variant, tallyOf(s.Tally, s.Streak)} }),
		each(stats.Ranks, func(r arena.Rank) rank {
			return rank{r.Key.Rules.Variant, rulesOf(r.Key.Rules), r.Key.Bots, r.Players, boardRowOf(r.Row)}
		}),
	})
}

func (v *voice) History(games []arena.GameView) {
	for _, g := range games {
		v.emit(struct {
			Game    string       `json:"game"`
			Variant game.Variant `json:"variant"`
			Outcome game.Outcome `json:"outcome"`
			Guesses int          `json:"guesses"`
			Ranked  bool         `json:"ranked"`
			Kind    arena.Kind   `json:"kind"`
			Rules   rules        `json:"rules"`
			Bot     bool         `json:"bot"`
			Ended   string       `json:"ended"`
			Day     string       `json:"day,omitzero"`
			Room    string       `json:"room,omitzero"`
			Round   int          `json:"round,omitzero"`
			Voided  bool         `json:"voided,omitzero"`
		}{
			g.ID, g.Rules.Variant, g.Outcome, len(g.Rows), g.Ranked, g.Kind, rulesOf(g.Rules), g.Bot, stamp(g.PlayedAt),
			g.Day, g.Room, g.Round, g.Voided,
		})
	}
}

func (v *voice) Review(review arena.Review) { v.steps(review.Game.ID, review.Steps, review.Game.Rules) }

func (v *voice) Cracked(steps []arena.Step, rules game.Rules) { v.steps("", steps, rules) }

func (v *voice) steps(id string, steps []arena.Step, rules game.Rules) {
	for turn, s := range steps {
		v.emit(struct {
			Game string `json:"game,omitzero"`
			Turn int    `json:"turn"`
			row
			Before       int64     `json:"before"`
			After        int64     `json:"after"`
			Best         game.Code `json:"best"`
			Expected     float64   `json:"expected"`
			BestExpected float64   `json:"best_expected"`
			Skill        float64   `json:"skill"`
			Luck         float64   `json:"luck"`
			Exact        bool      `json:"exact"`
		}{
			id, turn + 1, rowOf(rules, s.Row), s.Before.Codes, s.After.Codes, s.Best,
			rounded(s.Expected), rounded(s.BestExpected), rounded(s.Skill), rounded(s.Luck), s.Exact,
		})
	}
}

// rounded keeps the last bits of a sum, which differ between processors, out of the output.
func rounded(x float64) float64 {
	if x = math.Round(x*1e4) / 1e4; x == 0 {
		return 0 // never -0
	}
	return x
}

func (v *voice) Solved(hint arena.Hint, _ game.Rules) {
	v.emit(struct {
		count
		Guess game.Code `json:"guess"`
	}{countOf(hint.Remaining), hint.Guess})
}
