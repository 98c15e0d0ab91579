package classes

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/tools/problem"
)

// mostClasses bounds a teacher's list of classes, which is read with their account.
const mostClasses = 200

// checkMayTeach wants a key, since a guest's account is lost with its code, and pruned when unused.
func checkMayTeach(tx *store.Tx, player store.Player, withoutKey string) error {
	switch {
	case player.IsPupil():
		return refused("a pupil's account cannot teach a class")
	case len(tx.Keys(player.ID)) == 0:
		return refused("a teacher needs an SSH key, and %s", withoutKey)
	case len(player.Teaching) >= mostClasses:
		return refused("%s teaches %d classes, which is the limit; class CLASS delete removes one",
			player.Name, mostClasses)
	}
	return nil
}

// AddTeacher makes an account a co-teacher, and returns its name.
func AddTeacher(s *arena.Session, code, account string) (name string, err error) {
	err = change(s, "teacher", code, func(t *transaction.Tx, class store.Class) error {
		player, err := arena.PlayerNamed(t.Tx, account)
		if err != nil {
			return problem.New(problem.NotFound,
				"%s; your colleague first takes a name, with the command: name NAME", problem.Message(err))
		}
		if err := checkMayTeach(t.Tx, player, player.Name+" has none"); err != nil {
			return err
		}
		name = player.Name
		t.AddTeacher(class.Code, player.ID)
		return nil
	})
	return name, err
}

// RemoveTeacher drops any teacher but the last, and returns the account's name.
func RemoveTeacher(s *arena.Session, code, account string) (name string, err error) {
	err = change(s, "teacher --remove", code, func(t *transaction.Tx, class store.Class) error {
		player, err := arena.PlayerNamed(t.Tx, account)
		switch {
		case err != nil:
			return err
		case !player.Teaches(class.Code):
			return problem.New(problem.NotFound, "%s is not a teacher of this class", player.Name)
		case len(t.TeacherNames(class.Code)) == 1:
			return refused("%s is the class's only teacher; add another first, or delete the class", player.Name)
		}
		name = player.Name
		t.DeleteTeacher(class.Code, player.ID)
		return nil
	})
	return name, err
}
