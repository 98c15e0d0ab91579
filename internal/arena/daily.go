package arena

import (
	"fmt"
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/days"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/views"
)

const day = 24 * time.Hour

// Daily opens today's puzzle: fresh, resumed, or already over if the player has
// had the one try. Its secret is drawn by the day's first guess.
func (s *Session) Daily(variant game.Variant) (*Play, error) {
	rules := game.Default(variant)
	if err := checkRules(rules); err != nil {
		return nil, err
	}
	g := s.newGame(rules, "")
	g.Kind, g.Ranked, g.Day = kinds.Daily, true, days.Of(s.Now())
	return s.open(g, false)
}

// dailyTry finds the player's try at the daily that g is for, or says why there
// can be none on this connection.
func (s *Session) dailyTry(tx *store.Tx, player int64, g store.Game) (stored store.Game, found bool, err error) {
	stored, found = tx.DailyGame(player, g.Day, g.Rules)
	switch {
	case found && stored.Outcome == game.Playing && stored.Bot && !g.Bot:
		err = refused("you began this daily with --json, so it resumes only with --json")
	case found && stored.Outcome == game.Playing && !stored.Bot && g.Bot:
		err = refused("you began this daily without --json, so it resumes only without it")
	case found:
	case dailyClosed(g, tx.Now()):
		err = refused("the daily of %s is over; open today's", g.Day)
	case tx.DailySpent(s.visitor.Key, player, g.Day, g.Rules) || s.keyHasPlayed(tx, g):
		err = refused("this key has had its one try at this daily; the next comes at midnight UTC")
	}
	return stored, found, err
}

// keyHasPlayed finds a try by the key's own player, for one who is signed in with a code.
func (s *Session) keyHasPlayed(tx *store.Tx, g store.Game) bool {
	_, found := tx.DailyGame(tx.KeyOwner(s.visitor.Key), g.Day, g.Rules)
	return found
}

// DailyLeaderboard names today's leaderboard for a variant, as this player may read it.
func (s *Session) DailyLeaderboard(variant game.Variant, bots bool) leaderboard.Key {
	key := leaderboard.Key{Rules: game.Default(variant), Bots: bots, Day: days.Of(s.Now())}
	_ = s.read(func(tx *store.Tx, player int64) error { // logged, and the rounded figures do meanwhile
		own, played := tx.DailyGame(player, key.Day, key.Rules)
		key.Exact = played && views.MaySeeSecret(own, views.Round{})
		return nil
	})
	return key
}

// DailyInfo is how a player stands with one variant's daily.
type DailyInfo struct {
	Variant game.Variant
	Day     string       // today
	Next    time.Time    // when the next one opens
	Outcome game.Outcome // of today's; "" if not begun
	Guesses int          // made today
	Streak  views.Streak
	Tally   views.Tally // of all the player's dailies in this variant

	Calendar []DailyDay // from the Monday three weeks before this week's, up to today
}

// DailyInfo reads how the player stands with a variant's daily.
func (s *Session) DailyInfo(variant game.Variant) (info DailyInfo, err error) {
	err = s.readGames(func(tx *store.Tx, player int64) error {
		info = dailyInfos(tx, player, variant)[0]
		info.Tally = views.TallyOf(tx.ResultCounts(player, kinds.Daily), variant)
		return nil
	})
	return info, err
}

// dailyInfos leaves out the Tally, which takes another query.
func dailyInfos(tx *store.Tx, player int64, variants ...game.Variant) (infos []DailyInfo) {
	var results []store.DailyResult
	if player != 0 {
		results = tx.DailyResults(player)
	}
	for _, variant := range variants {
		info := DailyInfo{Variant: variant, Day: days.Of(tx.Now()), Next: tx.Now().Truncate(day).Add(day)}
		if player != 0 {
			today, _ := tx.DailyGame(player, info.Day, game.Default(variant))
			info.Outcome, info.Guesses = today.Outcome, len(today.Guesses)
			info.Streak = views.StreakOf(results, tx.Now(), variant)
		}
		info.Calendar = calendarOf(results, tx.Now(), variant)
		infos = append(infos, info)
	}
	return infos
}

// Share is a finished daily as lines of text to pass on. It shows how many
// places each guess had right, and never a guess or a digit sum.
func (s *Session) Share(view views.Game, ascii bool) string {
	right, near, wrong := "🟩", "🟨", "⬛"
	if ascii {
		right, near, wrong = "#", "o", "."
	}
	result := "X"
	if view.Outcome == game.Won {
		result = fmt.Sprint(len(view.Rows))
	}
	lines := []string{fmt.Sprintf("Codebreaker %s %s %s/%d",
		view.Rules.Variant.Title(), view.Day, result, view.Rules.Limit)}
	for _, row := range view.Rows {
		placed, misplaced := view.Rules.Matches(row.Feedback)
		lines = append(lines, strings.Repeat(right, placed)+strings.Repeat(near, misplaced)+
			strings.Repeat(wrong, view.Rules.Length-placed-misplaced))
	}
	invitation := s.Invitation("daily " + string(view.Rules.Variant))
	return strings.TrimSpace(strings.Join(append(lines, invitation.Line(true), invitation.URL()), "\n"))
}
