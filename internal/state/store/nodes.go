package store

import "time"

// nodeTimeout is how long after its last heartbeat a node counts as running.
const nodeTimeout = 10 * time.Second

// Node is one server's summary of who is connected to it.
type Node struct {
	ID     string
	Online int
	Names  []string // the latest to arrive
}

// Connection is someone on a node.
type Connection struct {
	Node        string
	ID          int64
	Name        string
	Fingerprint string
	Address     string
	Activity    string
	Since       time.Time
	Person      string // the same for all of one player's connections
	Room        string // the room that the connection is in
}

// Heartbeat renews a node. It reports false if the node was not there, in which
// case neither are its connections.
func (tx *Tx) Heartbeat(n Node) (known bool) {
	known = tx.exec(`UPDATE nodes SET online = $2, names = $3, seen_at = $4 WHERE id = $1`,
		n.ID, n.Online, wordsColumn(n.Names), tx.now) == 1
	if !known {
		tx.exec(`INSERT INTO nodes (id, online, names, seen_at) VALUES ($1, $2, $3, $4)`,
			n.ID, n.Online, wordsColumn(n.Names), tx.now)
	}
	return known
}

// OtherNodes lists the running nodes but one.
func (tx *Tx) OtherNodes(except string) []Node {
	return all[Node](tx, `SELECT id, online, names FROM nodes WHERE id <> $1 AND seen_at > $2 ORDER BY id`,
		except, tx.now.Add(-nodeTimeout))
}

// DeleteNode forgets a node and its connections.
func (tx *Tx) DeleteNode(id string) { tx.exec(`DELETE FROM nodes WHERE id = $1`, id) }

// PruneNodes forgets the nodes that died, and changes that every node has read.
func (tx *Tx) PruneNodes() {
	tx.exec(`DELETE FROM nodes WHERE seen_at < $1`, tx.now.Add(-changesKept))
	tx.exec(`DELETE FROM changes WHERE created_at < $1`, tx.now.Add(-changesKept))
}

// PutConnection adds a connection or renames it.
func (tx *Tx) PutConnection(c Connection) { tx.put("connections", &c, "node, id") }

// DeleteConnection forgets a connection.
func (tx *Tx) DeleteConnection(node string, id int64) {
	tx.exec(`DELETE FROM connections WHERE node = $1 AND id = $2`, node, id)
}

// OtherConnections lists who is on the running nodes but one.
func (tx *Tx) OtherConnections(except string) []Connection {
	return all[Connection](tx, selectFrom[Connection]("connections")+`
		WHERE node IN (SELECT id FROM nodes WHERE id <> $1 AND seen_at > $2)`, except, tx.now.Add(-nodeTimeout))
}

// PlayersElsewhere counts who is on a running node, and not on this one.
func (tx *Tx) PlayersElsewhere(node string) int {
	return scalar[int](tx, `SELECT count(*) FROM (SELECT person FROM connections
			WHERE node IN (SELECT id FROM nodes WHERE id <> $1 AND seen_at > $2)
		EXCEPT SELECT person FROM connections WHERE node = $1) AS elsewhere`, node, tx.now.Add(-nodeTimeout))
}
