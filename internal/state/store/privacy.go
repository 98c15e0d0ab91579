package store

// privacy is the one record of whether the store's server is private. A store
// that has always been open has none.
type privacy struct {
	ID      int
	Private bool
}

// IsPrivate reports whether the store was last served to members only. Format 2
// has no record of that, but there a key that gave the password shows it.
func (tx *Tx) IsPrivate() bool {
	if record, found := one[privacy](tx, `SELECT id, private FROM privacy`); found {
		return record.Private
	}
	return tx.exists(`SELECT 1 FROM admitted_keys LIMIT 1`)
}

// SetPrivate notes whether the store is served to members only.
func (tx *Tx) SetPrivate(private bool) { tx.put("privacy", &privacy{1, private}, "id") }

func (im *importer) checkPrivacy(p privacy) { im.require(p.ID == 1, "the id of privacy must be 1") }
