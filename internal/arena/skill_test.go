package arena

import (
	"fmt"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/standings"
	"codebreaker/internal/state/transaction"
)

var bySkill = leaderboard.Key{Rules: mastermind}

// wantSkill checks a player's row against their latest games, worked out afresh.
func (w *world) wantSkill(s *Session, games int) {
	w.Helper()
	var adjusted []skill.Thousandths
	for _, g := range must(s.History(games)) {
		adjusted = append(adjusted, skill.Adjusted(g.Rules, g.Rows))
	}
	equal(w, "games in the history", len(adjusted), games)
	equal(w, "skill", s.Top(bySkill, 0).Own.Skill, skill.Summarize(adjusted))
}

func TestSkillCoversTheLastFiftyGames(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		w.playRanked(alice, 11, 11, 9)
		w.wantSkill(alice, 3)
		for i := range leaderboard.SkillGames {
			w.playRanked(alice, 1+i%2)
		}
		w.wantSkill(alice, leaderboard.SkillGames)
		row := alice.Top(bySkill, 0).Own
		equal(w, "the plain fields", fmt.Sprint(row.Average, row.Games, row.Wins, row.Provisional), "1.5 53 51 false")
		w.restart()
		equal(w, "after a restart", w.enter("alice").Top(bySkill, 0).Own, row)
	})
}

func TestEveryEndingKeepsTheLuckOfItsRows(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		w.ok(w.begin(alice, 1).Quit())
		w.begin(alice, 2)
		must(alice.Start(Start{Rules: mastermind, New: true}))

		race := must(alice.OpenRace(rooms.RaceOptions{Rules: mild}))
		w.ok(race.Start())
		race.Acknowledge(race.View())
		w.ok(race.Guess(miss(race.secret())))
		race.Close()

		w.finish(must(w.enter("bob").Daily(game.Mild)), 0)
		daily := must(alice.Daily(game.Mild))
		var secret game.Code
		w.ok(w.db.Write(func(t *transaction.Tx) error {
			secret = t.DailySecret(daily.held.Day, mild, "0000")
			return nil
		}))
		w.ok(daily.Guess(miss(secret)))
		w.ok(daily.Guess(miss(secret)))
		equal(w, "shown in mid-game", daily.View().Adjusted, nil)
		w.clock.Advance(2 * day)

		games := must(alice.History(10))
		equal(w, "games", len(games), 4)
		for _, g := range games {
			want := skill.Adjusted(g.Rules, g.Rows)
			if g.Day != "" { // a daily that is not solved counts as on its leaderboard
				want = 11_000
			}
			equal(w, fmt.Sprint(g.Kind, " ", g.Outcome), *g.Adjusted, want)
		}
	})
}

func TestVoidClearsTheSkillBoard(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		w.playRanked(alice, 4, 5)
		must(w.admin().Void("alice", true))
		equal(w, "players", alice.Top(bySkill, 5).Leaderboard.Players, 0)
		w.playRanked(alice, 6)
		w.playRanked(alice, 1)
		w.wantSkill(alice, 2)
	})
}

func TestRebuiltStandingsAreTheSame(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		for i := range leaderboard.AverageGames + 2 {
			w.playRanked(alice, 1+i%3)
		}
		w.playRanked(w.bot("alice"), 11)
		w.finish(must(alice.Daily(game.Mild)), 1)
		rows := func() (text string) {
			for _, key := range []leaderboard.Key{bySkill, {Rules: mastermind, Bots: true},
				alice.DailyLeaderboard(game.Mild, false)} {
				row := alice.Top(key, 0).Own
				equal(w, "the rank", row.Rank, 1)
				text += fmt.Sprintln(row)
			}
			return text
		}
		before := rows()
		w.ok(standings.Rebuild(w.Context(), w.db, alice.playerID()))
		equal(w, "the rows", rows(), before)
	})
}

func TestTheSkillBoardIsLiveOnAnotherNode(t *testing.T) {
	onEachStore(t, func(w *world) {
		other := *w
		if w.store.Shared() {
			other.start()
			defer other.shutDown()
		}
		fan, alice := other.guest("fan"), w.enter("alice")
		fan.Follow(bySkill, 5, nil)
		w.playRanked(alice, 4)
		w.playRanked(alice, 1)
		w.await(fan, "both games", func() bool {
			rows := fan.Live().Leaderboard.Rows
			return len(rows) == 1 && rows[0] == alice.Top(bySkill, 0).Own
		})
	})
}

func TestAnIdlePlayerIsProvisionalOnEveryNode(t *testing.T) {
	onEachStore(t, func(w *world) {
		w.playRanked(w.enter("alice"), 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)
		w.clock.Advance(day)
		w.playRanked(w.enter("bob"), 11, 11, 11, 11, 11, 11, 11, 11, 11, 11)
		other := *w
		if w.store.Shared() {
			other.start()
			defer other.shutDown()
		}
		fan := other.guest("fan")
		fan.Follow(bySkill, 5, nil)
		leads := func(name string) {
			w.Helper()
			w.await(fan, name+" in the lead", func() bool { return fan.Live().Leaderboard.Rows[0].Name == name })
			rows := w.guest("reader").Top(bySkill, 5).Leaderboard.Rows
			equal(w, "the leader, and whether the other is provisional",
				fmt.Sprint(rows[0].Name, " ", rows[1].Provisional), fmt.Sprint(name, " ", name == "bob"))
		}
		w.clock.Advance(29*day - time.Minute)
		leads("alice")
		w.clock.Advance(2 * time.Minute)
		leads("bob")
		w.playRanked(w.enter("alice"), 1)
		leads("alice")
	})
}
