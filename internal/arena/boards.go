package arena

import (
	"context"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/leaderboard"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
)

// ScoredGames is how many of a player's latest games make the average.
const ScoredGames = 20

// SkillGames is how many of a player's latest games make their skill.
const SkillGames = store.SkillGames

// BoardKey names a leaderboard. See [Session.DailyBoard] for a daily's.
type BoardKey = leaderboard.Key

// BoardRow is a player's line on a leaderboard.
type BoardRow = leaderboard.Row

// Board is the head of a leaderboard. It is shared and never changes.
type Board struct {
	Key     BoardKey
	Rows    []BoardRow
	Players int
	Memo    views.Memo
}

// Top is a leaderboard as one player sees it.
type Top struct {
	Board *Board
	Own   BoardRow // Rank is 0 if the player is not on the board
}

// Top returns a leaderboard's first rows, from memory.
func (s *Session) Top(key BoardKey, limit int) Top {
	return Top{Board: s.arena.board(key, limit), Own: s.ownRow(key)}
}

func (a *Arena) board(key BoardKey, limit int) *Board {
	rows, players := a.boards.Load().Top(key, limit)
	return &Board{Key: key, Rows: rows, Players: players}
}

func (s *Session) ownRow(key BoardKey) BoardRow {
	row, _ := s.arena.boards.Load().Find(key, s.playerID())
	return row
}

// Boards lists the leaderboards that have players, the busiest first. Dailies
// and skill boards are left out.
func (s *Session) Boards() []BoardKey {
	return slices.DeleteFunc(s.arena.boards.Load().Keys(), func(key BoardKey) bool { return key.Day != "" })
}

// score is what a finished game counts as.
func score(rules game.Rules, outcome game.Outcome, guesses int) int {
	if outcome == game.Won {
		return guesses
	}
	return rules.LossScore()
}

// rank puts the acting player's finished game on its board.
func updateStanding(t *transaction.Tx, g store.Game) {
	if !g.Ranked || g.Kind == kinds.Daily && len(t.Keys(g.Player)) == 0 {
		return
	}
	standing, _ := t.Standing(g.Player, g.Rules, g.Bot, g.Day)
	standing.Player, standing.Rules, standing.Bot, standing.Day = g.Player, g.Rules, g.Bot, g.Day
	countGame(&standing, g.Outcome, len(g.Guesses), g.Adjusted())
	standing.ReachedAt = t.Now()
	t.PutStanding(standing)
}

func entryOf(s store.Standing) leaderboard.Entry {
	entry := leaderboard.Entry{
		Key: BoardKey{Rules: s.Rules, Bots: s.Bot, Day: s.Day}, Player: s.Player, Name: s.Name, Guest: s.Guest,
		Games: s.Games, Wins: s.Wins, Counted: len(s.Recent), Reached: s.ReachedAt.UnixMicro(),
	}
	for _, score := range s.Recent {
		entry.Total += score
	}
	return entry
}

// appendEntries adds a standing's lines: the plain one, and the one by skill.
func appendEntries(entries []leaderboard.Entry, s store.Standing) []leaderboard.Entry {
	entry := entryOf(s)
	entries = append(entries, entry)
	if len(s.Adjusted) == 0 {
		return entries
	}
	entry.Key.Skill, entry.Adjusted = true, s.Adjusted
	return append(entries, entry)
}

func (a *Arena) reloadStandings(players ...int64) error {
	a.copies.swapping.RLock()
	defer a.copies.swapping.RUnlock()
	var locks []uint64
	for _, player := range players {
		locks = append(locks, uint64(player)%uint64(len(a.copies.players)))
	}
	slices.Sort(locks) // one order for everyone, so no deadlock
	for _, i := range slices.Compact(locks) {
		a.copies.players[i].Lock()
		defer a.copies.players[i].Unlock()
	}

	entries := map[int64][]leaderboard.Entry{}
	err := a.db.Read(func(tx *store.Tx) error {
		for _, standing := range tx.Standings(players...) {
			entries[standing.Player] = appendEntries(entries[standing.Player], standing)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, player := range players {
		a.copies.noteStandings(player, entries[player])
		if a.boards.Load().Set(player, entries[player]) {
			a.live.boardsChanged()
		}
	}
	return nil
}

func (c *copies) noteStandings(player int64, entries []leaderboard.Entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.overtaking != nil {
		c.overtaking[player] = entries
	}
}

// reloadBoards builds all boards beside the ones in use. That can take seconds,
// so games go on ending meanwhile, and their standings are carried over.
func (a *Arena) reloadBoards(ctx context.Context) error {
	c := &a.copies
	c.allBoards.Lock()
	defer c.allBoards.Unlock()
	c.swapping.Lock()
	c.overtaking = map[int64][]leaderboard.Entry{}
	c.swapping.Unlock()

	boards := leaderboard.New()
	err := a.store.Snapshot(ctx, func(tx *store.Tx) error {
		var entries []leaderboard.Entry
		tx.EachStanding(func(s store.Standing) {
			entries = appendEntries(entries[:0], s)
			for _, entry := range entries {
				boards.Add(entry)
			}
		})
		return nil
	})

	c.swapping.Lock()
	defer c.swapping.Unlock()
	overtaking := c.overtaking
	c.overtaking = nil
	if err != nil {
		return err
	}
	for player, entries := range overtaking {
		boards.Set(player, entries)
	}
	a.boards.Store(boards)
	a.live.boardsChanged()
	return nil
}
