package classes

import (
	"context"

	"codebreaker/internal/arena"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/rules/roster"
	"codebreaker/internal/state/jobs"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// changePupil is change, for the pupil with a name or an id, whose account it locks.
func changePupil(s *arena.Session, action, code, who string,
	fn func(*transaction.Tx, *Pupil, store.Player) error,
) (Pupil, error) {
	var pupil Pupil
	err := change(s, action, code, func(t *transaction.Tx, class store.Class) (err error) {
		if pupil, err = rooms.PupilNamed(t.Pupils(class.Code), who); err != nil {
			return err
		}
		player, found := t.Player(pupil.Player)
		if !found {
			return problem.New(problem.NotFound, "that pupil has just been erased")
		}
		return fn(t, &pupil, player)
	})
	return pupil, err
}

// NewCode replaces a pupil's sign-in code. Whoever found the old one may have linked a key with it,
// so the pupil's keys are unlinked, and all of their sessions end.
func NewCode(s *arena.Session, code, who string) (Card, error) {
	signIn := codes.SignIn()
	pupil, err := changePupil(s, "code", code, who, func(t *transaction.Tx, _ *Pupil, player store.Player) error {
		player.CodeHash = codes.Hash(signIn)
		t.UpdatePlayer(player)
		arena.UnlinkKeys(t, player.ID)
		return nil
	})
	return Card{pupil, signIn}, err
}

// Rename changes a pupil's name in the class and in all of its rooms.
func Rename(s *arena.Session, code, who, name string) (Pupil, error) {
	name, err := roster.Name(names.GivenFirst(name))
	if err != nil {
		return Pupil{}, err
	}
	if name == "" {
		return Pupil{}, problem.New(problem.Usage, "the new name is empty")
	}
	var job store.Job
	pupil, err := changePupil(s, "rename", code, who, func(t *transaction.Tx, p *Pupil, _ store.Player) error {
		for _, other := range t.Pupils(p.Class) {
			if other.Player != p.Player && (other.ID == "" || p.ID == "") &&
				names.PupilKey(other.Name) == names.PupilKey(name) {
				return problem.New(problem.NameTaken,
					"%s is in this class already; two pupils may share a name only if both have ids",
					typed.Quote(other.Name))
			}
		}
		p.Name = name
		t.UpdatePupil(*p)
		job = t.AddJob(store.Job{Kind: store.RenamePupilJob, Player: p.Player})
		return nil
	})
	if err != nil {
		return pupil, err
	}
	return pupil, arena.CoreOf(s).Node().Jobs.Finish(job, "the pupil has the new name")
}

func renameInRooms(ctx context.Context, j jobs.Job) error { return j.InRooms(ctx, j.Rooms.FollowPupil) }

// Remove erases a pupil's account, which is nothing outside its class.
func Remove(s *arena.Session, code, who string) (Pupil, error) {
	var job store.Job
	pupil, err := changePupil(s, "remove", code, who, func(t *transaction.Tx, p *Pupil, _ store.Player) error {
		job = arena.BeginErasure(t, p.Player)
		return nil
	})
	if err != nil {
		return pupil, err
	}
	return pupil, arena.CoreOf(s).Node().Jobs.FinishErasure(job)
}
