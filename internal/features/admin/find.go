package admin

import (
	"strings"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// Alias is a name that a player has as an account, in a room or in a class.
type Alias = store.Alias

// Found is the first of the names that hold a text, and how many more there are.
type Found struct {
	Aliases []Alias
	More    int
}

// Find searches every name, whatever its capitals and accents. The text is not logged,
// since it may be a pupil's name.
func (c Commands) Find(text string) (found Found, err error) {
	const most = 500
	loosely := func(name string) string { return typed.Loosely(names.Fold(name)) }
	part := loosely(text)
	if part == "" {
		return found, problem.New(problem.Usage, "give part of a name, with at least one letter or digit")
	}
	err = c.node.DB.Read(func(tx *store.Tx) error {
		found = Found{}
		tx.EachAlias(func(a Alias) {
			switch {
			case !strings.Contains(loosely(a.Name), part):
			case len(found.Aliases) < most:
				found.Aliases = append(found.Aliases, a)
			default:
				found.More++
			}
		})
		return nil
	})
	return found, c.core.Audit("find", "", err)
}
