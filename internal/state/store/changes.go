package store

// Topic says what kind of thing has changed.
type Topic string

// Most topics only say what to read again, so getting one twice or out of
// order does no harm. Say and Kick are messages, to be acted on once.
const (
	PlayerChanged    Topic = "player"     // Player's name, keys or settings changed, or Player was erased
	KeyAdded         Topic = "key"        // the key Subject now has a player
	StandingsChanged Topic = "standings"  // Player's standings
	GameClaimed      Topic = "claim"      // Player's game Subject has reached claim Version
	RoomChanged      Topic = "room"       // room Subject has reached Version
	DeadlinesMoved   Topic = "deadlines"  // the deadlines of running rounds have moved
	WaitingChanged   Topic = "waiting"    // somebody has begun or ceased to wait for a game
	BansChanged      Topic = "bans"       // any ban
	AnythingChanged  Topic = "everything" // changes may have been missed
	TouchLost        Topic = "lost"       // other nodes' changes cannot be read for now; never stored
	Say              Topic = "say"        // show Subject to everyone
	Kick             Topic = "kick"       // disconnect the player named Subject
)

// Change is news of a committed write.
type Change struct {
	Topic   Topic
	Player  int64
	Subject string
	Version int64
	// Echo marks this node's own change, read back from a shared database. The
	// follower has had it already, unless the answer to its commit was lost.
	Echo bool
}

// Announce publishes a change to every node, if and when tx commits.
func (tx *Tx) Announce(change Change) { tx.changes = append(tx.changes, change) }

// Follow names the function that is told of changes: this node's from the
// goroutine that wrote them, and other nodes' from the store's own goroutines.
func (s *Store) Follow(follower func([]Change)) { s.follower.Store(&follower) }

func (s *Store) deliver(changes []Change) {
	if follower := s.follower.Load(); follower != nil && len(changes) > 0 {
		(*follower)(changes)
	}
}
