package store

// privacy is the one record of whether the store's server is private. A store
// that has always been open has none.
type privacy struct {
	id      int
	private bool
}

func (p *privacy) fields() []any { return []any{&p.id, &p.private} }

// IsPrivate reports whether the store was last served to members only. Format 2
// has no record of that, but there a key that gave the password shows it.
func (tx *Tx) IsPrivate() bool {
	if record, found := one(tx, (*privacy).fields, `SELECT id, private FROM privacy`); found {
		return record.private
	}
	return tx.exists(`SELECT 1 FROM admitted_keys LIMIT 1`)
}

// SetPrivate notes whether the store is served to members only.
func (tx *Tx) SetPrivate(private bool) {
	tx.exec(`INSERT INTO privacy (id, private) VALUES (1, $1)
		ON CONFLICT (id) DO UPDATE SET private = excluded.private`, private)
}

func (im *importer) checkPrivacy(p privacy) { im.require(p.id == 1, "the id of privacy must be 1") }
