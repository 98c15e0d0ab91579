package jsonl

import "codebreaker/internal/arena"

func (*voice) NextGame(int) {}

func (v *voice) Summary(run *arena.Run) {
	v.event("summary", "games", run.Games, "wins", run.Wins, "average", run.Average(), Skill(run.Skill()))
}
