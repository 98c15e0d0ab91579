package arena

import (
	"fmt"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/skill"
	"codebreaker/internal/store"
)

var bySkill = BoardKey{Rules: mastermind, Skill: true}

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

// unadjustedRows counts the player's games and standings that are stored without a value.
func (w *world) unadjustedRows(s *Session) (count int) {
	w.ok(w.read(func(tx *store.Tx) error {
		for _, g := range tx.GamesAfter("", 1000) {
			if g.Player == s.who().player.ID && !g.HasAdjusted() {
				count++
			}
		}
		for _, standing := range tx.Standings(s.who().player.ID) {
			if lacksAdjusted(standing) {
				count++
			}
		}
		return nil
	}))
	return count
}

// finishAsVersion1 stores a ranked game and counts it, with no adjusted guesses.
func (w *world) finishAsVersion1(s *Session, id int) {
	w.clock.Advance(time.Second)
	w.ok(w.write(func(t *txn) error {
		g := store.Game{
			ID: fmt.Sprintf("%012d", id), Player: s.who().player.ID, Kind: "solo", Rules: mastermind, Secret: "1122", Ranked: true,
			Guesses: []string{"1122"}, Outcome: game.Won, StartedAt: t.Now(), PlayedAt: t.Now(),
		}
		t.AddGame(g)
		t.AddMove(g)
		standing, _ := t.Standing(g.Player, g.Rules, false, "")
		countGame(&standing, g.Outcome, 1)
		t.PutStanding(standing)
		return nil
	}))
}

func TestSkillCoversTheLastFiftyGames(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		w.playRanked(alice, 11, 11, 9)
		w.wantSkill(alice, 3)
		for i := range SkillGames {
			w.playRanked(alice, 1+i%2)
		}
		w.wantSkill(alice, SkillGames)
		row := alice.Top(bySkill, 0).Own
		equal(w, "the plain fields", fmt.Sprint(row.Average, row.Games, row.Wins, row.Provisional), "1.5 53 51 false")
		equal(w, "rows without a value", w.unadjustedRows(alice), 0)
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

		race := must(alice.OpenRace(RaceOptions{Rules: mild}))
		w.ok(race.Start())
		race.Acknowledge(race.View())
		w.ok(race.Guess(miss(race.secret())))
		race.Close()

		w.finish(must(w.enter("bob").Daily(game.Mild)), 0)
		daily := must(alice.Daily(game.Mild))
		var secret game.Code
		w.ok(w.write(func(t *txn) error {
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
			equal(w, fmt.Sprint(g.Kind, " ", g.Outcome), *g.Adjusted, skill.Adjusted(g.Rules, g.Rows))
		}
		equal(w, "rows without a value", w.unadjustedRows(alice), 0)
	})
}

func TestAResultFromVersion1CountsAtOnce(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		w.playRanked(alice, 4)
		w.finishAsVersion1(alice, 1)
		w.wantSkill(alice, 2)
		w.playRanked(alice, 3)
		w.wantSkill(alice, 3)
		equal(w, "the old game", *must(alice.History(2))[1].Adjusted, 4428)
		for began := time.Now(); w.unadjustedRows(alice) > 1; time.Sleep(time.Millisecond) { // storing it wakes nobody
			equal(w, "the standing is stored in time", time.Since(began) < time.Minute, true)
		}
		w.playRanked(alice, 5)
		w.wantSkill(alice, 4)
	})
}

func TestALateFillLeavesANewerStandingAlone(t *testing.T) {
	onEachStore(t, func(w *world) {
		w.Close() // stops the back-fill, whose part this plays
		alice := w.enter("alice")
		w.playRanked(alice, 4)
		w.finishAsVersion1(alice, 1)
		var late store.Standing
		w.ok(w.read(func(tx *store.Tx) error {
			late = withAdjusted(tx, tx.Standings(alice.who().player.ID)[0])
			return nil
		}))
		w.finishAsVersion1(alice, 2)
		w.ok(w.write(func(t *txn) error {
			t.FillStanding(late)
			return nil
		}))
		w.restart()
		w.wantSkill(w.enter("alice"), 3)
	})
}

func TestVoidClearsTheSkillBoard(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		w.playRanked(alice, 4, 5)
		must(w.admin().Void("alice", true))
		equal(w, "players", alice.Top(bySkill, 5).Board.Players, 0)
		w.playRanked(alice, 6)
		w.finishAsVersion1(alice, 1)
		w.wantSkill(alice, 2)
	})
}

func TestRebuiltStandingsAreTheSame(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		for i := range ScoredGames + 2 {
			w.playRanked(alice, 1+i%3)
		}
		w.playRanked(w.bot("alice"), 11)
		w.finish(must(alice.Daily(game.Mild)), 1)
		rows := func() (text string) {
			for _, key := range []BoardKey{bySkill, {Rules: mastermind}, {Rules: mastermind, Bots: true, Skill: true}, alice.DailyBoard(game.Mild, false)} {
				row := alice.Top(key, 0).Own
				equal(w, "the rank", row.Rank, 1)
				text += fmt.Sprintln(row)
			}
			return text
		}
		before := rows()
		w.ok(alice.write(func(t *txn) error {
			t.rebuildStandings(t.player.ID)
			return nil
		}))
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
		w.finishAsVersion1(alice, 1)
		w.await(fan, "both games", func() bool {
			rows := fan.Live().Board.Rows
			return len(rows) == 1 && rows[0] == alice.Top(bySkill, 0).Own
		})
	})
}

func TestTheBackfillReachesEveryBoardOfAPlayer(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		var boards []BoardKey
		for rules := mastermind; len(boards) < 2*standingsInABatch+1; rules.Limit++ {
			w.finish(must(alice.Start(Start{Rules: rules})), 0)
			boards = append(boards, BoardKey{Rules: rules, Skill: true})
		}
		w.ok(alice.write(func(t *txn) error {
			t.rebuildStandings(t.player.ID)
			return nil
		}))
		for _, key := range boards {
			alice.Follow(key, 1, nil)
			w.await(alice, "a row", func() bool { return alice.Live().Own.Skill.Games == 1 })
		}
	})
}
