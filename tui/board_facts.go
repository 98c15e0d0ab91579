package tui

import (
	"fmt"
	"strconv"

	"codebreaker/internal/frontends/phrase"
)

// facts is how a finished game went, and what it has changed.
func (s *board) facts() []fact {
	g, l := s.game, s.look
	if len(g.Rows) == 0 {
		return nil
	}
	guesses := fact{name: "Guesses", value: strconv.Itoa(len(g.Rows))}
	par := fact{name: "Par", value: "-"}
	if s.par > 0 {
		par.value, par.remark = strconv.Itoa(s.par), againstPar(l, g, s.par)
	}
	return append([]fact{guesses, par}, s.standingFacts()...)
}

func (s *board) standingFacts() (facts []fact) {
	now, l := s.live.Own, s.look
	if now.Rank == 0 {
		return nil
	}
	level := fact{name: "Skill", value: phrase.Guesses(now.Skill.Mean)}
	rank := fact{"Rank", strconv.Itoa(now.Rank), l.Dim.On("of " + strconv.Itoa(s.live.Leaderboard.Players))}
	if s.rankBefore.Rank > 0 {
		level.remark = skillChange(l, (now.Skill.Mean - s.rankBefore.Skill.Mean).Guesses())
		if up := s.rankBefore.Rank - now.Rank; up > 0 {
			rank.remark += l.Good.On(" up " + strconv.Itoa(up))
		} else if up < 0 {
			rank.remark += l.Warn.On(" down " + strconv.Itoa(-up))
		}
	}
	if s.game.Day == "" {
		facts = append(facts, level)
	}
	return append(facts, rank)
}

// factsInBrief gives the facts that the result line leaves out, for a window with no side panel.
func (s *board) factsInBrief() string {
	var par, moved string
	if s.par > 0 {
		par = fmt.Sprintf("Par %d.", s.par)
	}
	if now := s.live.Own; s.rankBefore.Rank > 0 && now.Games > s.rankBefore.Games && s.game.Day == "" {
		moved = fmt.Sprintf("Before: rank %d, skill %s.", s.rankBefore.Rank, phrase.Guesses(s.rankBefore.Skill.Mean))
	}
	return joinNonEmpty(" ", moved, par)
}

// nextKey is the likeliest thing to do after a game.
func (s *board) nextKey() keyHint {
	if s.sharable() {
		return keyHint{"s", "share it"}
	}
	return keyHint{"n", "new game"}
}
