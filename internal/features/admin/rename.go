package admin

import (
	"context"

	"codebreaker/internal/arena"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
)

// Rename gives a player another name, also in the rooms where they go by the old
// one, which nobody can take again. It returns the name as stored: a guest's
// keeps its mark.
func (c Commands) Rename(from, to string) (name string, err error) {
	var job store.Job
	err = c.node.DB.Write(func(t *transaction.Tx) (err error) {
		job, name, err = c.beginRename(t, from, to)
		return err
	})
	var target string // empty after a refusal, since what was typed may be a pupil's name
	if err == nil {
		target = job.Subject + " " + name
		err = c.node.Jobs.Finish(job, "the player is now "+name)
	}
	return name, c.core.Audit("rename", target, err)
}

// beginRename changes the account, and leaves the rooms to the job.
func (c Commands) beginRename(t *transaction.Tx, from, to string) (job store.Job, name string, err error) {
	player, err := arena.PlayerNamed(t.Tx, from)
	if err != nil {
		return job, "", err
	}
	oldName := player.Name
	if chosen, err := names.Chosen(to, player.Guest); err == nil {
		t.RestoreName(chosen) // an admin can undo a mistake
	}
	if err := c.node.Rename(t, &player, to); err != nil {
		return job, "", err
	}
	t.UpdatePlayer(player)
	t.RelabelBans(from, player.Name)
	if !names.Same(oldName, player.Name) {
		t.RetireName(oldName)
	}
	return t.AddJob(store.Job{Kind: store.RenameJob, Player: player.ID, Subject: oldName}), player.Name, nil
}

func renameInRooms(ctx context.Context, j jobs.Job) error {
	return j.InRooms(ctx, func(t *transaction.Tx, code string, id int64) {
		if player, stored := t.Player(id); stored {
			j.Rooms.FollowRename(t, code, player, j.Subject)
		}
	})
}
