package arena

import (
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// txn is a write under way in this arena.
type txn struct {
	*transaction.Tx
	arena    *Arena
	forecast forecast // the acting session's
}

func (a *Arena) txn(t *transaction.Tx) *txn { return &txn{Tx: t, arena: a} }

func (a *Arena) read(fn func(*store.Tx) error) error { return a.db.Read(fn) }

func (a *Arena) update(change func(*txn)) error {
	return a.db.Update(func(t *transaction.Tx) { change(&txn{Tx: t, arena: a}) })
}

func (a *Arena) write(fn func(*txn) error) error {
	return a.db.Write(func(t *transaction.Tx) error { return fn(&txn{Tx: t, arena: a}) })
}
