package leaderboard

// Loader builds all leaderboards at once. It sorts each a single time, which is
// faster than a Set for each player and leaves no gaps in the trees.
type Loader struct{ rankings *Rankings }

// NewLoader returns a Loader that has no entries.
func NewLoader() Loader { return Loader{New()} }

// Add takes an entry, which may lack its Name and Guest. A player may have one on each leaderboard.
func (l Loader) Add(e Entry) { l.rankings.add(e) }

// Complete fills in those two fields, and must be called once for each player, after their entries.
func (l Loader) Complete(player int64, name string, guest bool) {
	for s := l.rankings.players[player]; s != nil; s = s.next {
		s.name = name
		if guest && s.canIdle() {
			s.score |= behind
		}
		s.ranking.order.keys = append(s.ranking.order.keys, s.sortKey)
		if s.canIdle() {
			s.ranking.established.keys = append(s.ranking.established.keys, s.byAge())
		}
	}
}

// Rankings ends the loading.
func (l Loader) Rankings() *Rankings {
	for _, on := range l.rankings.byKey {
		on.order, on.established = treeOf(on.order.keys), treeOf(on.established.keys)
	}
	return l.rankings
}
