package store

// Alias is a name that a player has: the account's own, one in a room, or one in a class.
type Alias struct {
	Account     string
	Name        string
	Room, Class string // at most one is set
}

// EachAlias visits the accounts, then the pupils, then the seats that have a name of their own.
// The caller matches them, since neither engine folds every script in the same way.
func (tx *Tx) EachAlias(visit func(Alias)) {
	for _, query := range []string{
		`SELECT name, name, '', '' FROM players WHERE name NOT LIKE '` + erasedMark + `%' ORDER BY id`,
		`SELECT players.name, pupils.name, '', class FROM pupils JOIN players ON id = player ORDER BY class, number`,
		`SELECT players.name, entrants.name, room, '' FROM entrants JOIN players ON id = player
			WHERE entrants.name NOT IN ('', players.name) AND room` + notBeingDeleted + `ORDER BY joined_at DESC, room, seat`,
	} {
		each(tx, visit, query)
	}
}
