package presence

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/wake"
)

const heartbeatEvery = time.Second

// Share tells the other nodes who is here, and learns who is there, until ctx
// ends. changed is called when their crowd differs, and told if a node has gone.
func (r *Roster[S]) Share(ctx context.Context, s *store.Store, log *slog.Logger, changed func(nodeGone bool)) {
	var lastBeat time.Time
	var failing bool
	backoff := wake.Backoff{Longest: heartbeatEvery} // any longer, and a node that is back would look dead
	for ; ctx.Err() == nil; wake.After(ctx, heartbeatEvery/10) {
		n := r.takeNews()
		beat := time.Since(lastBeat) >= heartbeatEvery
		if len(n.present)+len(n.gone) == 0 && !beat {
			continue
		}
		if beat {
			lastBeat = time.Now()
		}
		var known bool
		var found others
		err := s.Write(func(tx *store.Tx) error {
			known = n.write(tx)
			if beat { // counting reads every node's connections
				found = readOthers(tx, r.node)
			}
			return nil
		})
		switch {
		case err != nil && !failing:
			log.Warn("the heartbeat failed; other nodes will stop counting this one's players", "error", err)
		case err == nil && failing:
			log.Info("the heartbeat works again")
		}
		failing = err != nil
		if failing || !known {
			r.shareAgain(n.gone)
		}
		if backoff.Failed(ctx, err) || !beat {
			continue
		}
		if last, differs := r.setOthers(found); differs {
			changed(slices.ContainsFunc(last.nodes, func(id string) bool { return !slices.Contains(found.nodes, id) }))
		}
	}
	_ = s.Write(func(tx *store.Tx) error { // failing that, the heartbeat lapses
		tx.DeleteNode(r.node)
		return nil
	})
}

func readOthers(tx *store.Tx, except string) others {
	found := others{players: tx.PlayersElsewhere(except)}
	for _, node := range tx.OtherNodes(except) {
		found.nodes, found.names = append(found.nodes, node.ID), append(found.names, node.Names...)
	}
	return found
}

func (r *Roster[S]) setOthers(next others) (last others, differs bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	last, r.others = r.others, next
	differs = last.players != next.players ||
		!slices.Equal(last.nodes, next.nodes) || !slices.Equal(last.names, next.names)
	r.stale = r.stale || differs
	return last, differs
}

// news is what a node has to tell the others.
type news struct {
	node    store.Node
	present []store.Connection
	gone    []int64
}

// write reports false if the node had been forgotten, with all its connections.
func (n news) write(tx *store.Tx) (known bool) {
	known = tx.Heartbeat(n.node)
	for _, c := range n.present {
		tx.PutConnection(c)
	}
	for _, id := range n.gone {
		tx.DeleteConnection(n.node.ID, id)
	}
	return known
}

// takeNews takes a batch small enough for one short transaction.
func (r *Roster[S]) takeNews() (n news) {
	const batch = 500
	r.mu.Lock()
	defer r.mu.Unlock()
	n.node = store.Node{ID: r.node, Online: len(r.windows), Names: r.latestNames()}
	for id, c := range r.unshared {
		if c != nil {
			n.present = append(n.present, *c)
		} else {
			n.gone = append(n.gone, id)
		}
		delete(r.unshared, id)
		if len(n.present)+len(n.gone) == batch {
			break
		}
	}
	return n
}

// shareAgain has the other nodes told again of everyone who is here, and of some who have left.
func (r *Roster[S]) shareAgain(gone []int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for e := r.arrivals.Front(); e != nil; e = e.Next() {
		c := &e.Value.(*entry).Connection
		r.unshared[c.ID] = c
	}
	for _, id := range gone {
		r.unshared[id] = nil
	}
}
