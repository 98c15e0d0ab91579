package store

import (
	"slices"
	"testing"
)

func TestEveryTableOfPlayersRowsHasAnOwner(t *testing.T) {
	owners := map[string]string{"waiters": "player"} // a wait ends with its connection, and is not exported
	for _, kind := range recordKinds {
		owners[kind.table] = kind.owner.column
	}
	type reference struct{ Table, Column string }
	references := read(t, open(t, newConfig(t, "sqlite")), func(tx *Tx) []reference {
		return all[reference](tx,
			`SELECT t.name, k."from" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE k."table" = 'players'
			UNION SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
			WHERE t.type = 'table' AND c.name = 'player' AND t.name <> 'changes'`)
	})
	if !slices.Contains(references, reference{"games", "player"}) {
		t.Fatalf("the schema was misread: %v", references)
	}
	for _, r := range references {
		if owners[r.Table] != r.Column {
			t.Errorf("%s needs a row in recordKinds whose owner has the column %s", r.Table, r.Column)
		}
	}
}
