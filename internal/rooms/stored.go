package rooms

import "codebreaker/internal/store"

// Stored is a player's game in a round, secret and all, so not for a front end.
// It is zero before the round has begun.
func (st *State) Stored(player int64, round int) store.Game {
	if round < 1 || round > st.Playable() {
		return store.Game{}
	}
	if g := st.record(player).game(round); g != nil {
		return g.stored
	}
	return st.at(round).FreshGame(player, false)
}
