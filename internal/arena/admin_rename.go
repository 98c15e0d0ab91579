package arena

import (
	"cmp"
	"context"
	"strings"

	"codebreaker/internal/names"
	"codebreaker/internal/store"
)

// Rename gives a player another name, also in the rooms where they go by the old
// one, which nobody can take again. It returns the name as stored: a guest's
// keeps its mark.
func (ad Admin) Rename(from, to string) (name string, err error) {
	a := ad.session.arena
	var rename store.Rename
	err = a.write(func(t *txn) (err error) {
		rename, name, err = t.beginRename(from, to)
		return err
	})
	if err == nil {
		err = a.finishRename(ad.jobContext(), rename)
	}
	return name, ad.audit("rename", from+" "+to, err)
}

// beginRename changes the account. Given a rename that was cut short, it returns that one.
func (t *txn) beginRename(from, to string) (rename store.Rename, name string, err error) {
	player, err := playerNamed(t.Tx, from)
	if err != nil {
		for _, begun := range t.Renames() {
			if !names.Same(begun.OldName, from) {
				continue
			}
			player, _ := t.Player(begun.Player)
			if chosen, _ := names.Chosen(to, player.Guest); chosen == player.Name {
				return begun, chosen, nil
			}
		}
		return rename, "", err
	}
	rename = store.Rename{Player: player.ID, OldName: player.Name}
	if chosen, err := names.Chosen(to, player.Guest); err == nil {
		t.RestoreName(chosen) // an admin can undo a mistake
	}
	if err := t.rename(&player, to); err != nil {
		return rename, "", err
	}
	t.UpdatePlayer(player)
	t.RelabelBans(rename.OldName, player.Name)
	if !names.Same(rename.OldName, player.Name) {
		t.RetireName(rename.OldName)
	}
	t.BeginRename(rename)
	return rename, player.Name, nil
}

// finishRename goes through the player's rooms. It can be repeated, on any node.
func (a *Arena) finishRename(ctx context.Context, rename store.Rename) error {
	_, err := listThenBatch(ctx, a, func(tx *store.Tx) []string { return tx.RoomCodes(rename.Player, true) }, func(t *txn, code string) int {
		if player, stored := t.Player(rename.Player); stored {
			t.lockRoom(code).followRename(player, rename.OldName)
		}
		return 1
	})
	if err != nil {
		return err
	}
	return a.update(func(t *txn) { t.FinishRename(rename) })
}

// finishRenames completes those that were cut short.
func (a *Arena) finishRenames(ctx context.Context) error {
	renames, err := fetch(a, (*store.Tx).Renames)
	for _, rename := range renames {
		if err == nil {
			err = a.finishRename(ctx, rename)
		}
	}
	return err
}

// followRename leaves alone a name that owes nothing to the account's, such as
// the one in a teacher's list.
func (r *roomTxn) followRename(player store.Player, oldName string) {
	r.rosterChanged() // the host's name is read with the roster
	e, _ := r.Entrant(r.Room.Code, player.ID)
	if strings.Contains(names.Fold(e.Name), names.Fold(cmp.Or(names.WithoutMark(oldName), oldName))) {
		e.Name = r.distinctName(player.Name, present(r.Entrants(r.Room.Code), player.ID))
		r.putEntrant(e)
	}
	r.save()
}
