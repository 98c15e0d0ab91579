package store

import (
	"errors"
	"testing"
)

func TestOnlyTheDatabasesErrorsAreFailures(t *testing.T) {
	onEach(t, allEngines, func(t *testing.T, config Config) {
		s := open(t, config)
		for name, fail := range failures {
			for _, err := range []error{s.Read(fail), s.Write(fail)} {
				if _, got := errors.AsType[*Failure](err); got != (name == "no_such_table") {
					t.Errorf("%s: the error is a %T", name, err)
				}
			}
		}
	})
}

func TestNothingFollowsAFailedQuery(t *testing.T) {
	onEach(t, allEngines, func(t *testing.T, config Config) {
		s := open(t, config)
		conclude := func(tx *Tx) error {
			t.Errorf("the query failed, yet answered %v", tx.exists(`SELECT 1 FROM no_such_table`))
			return nil
		}
		wantError(t, s.Read(conclude), "no_such_table")
		wantError(t, s.Write(conclude), "no_such_table")
		wantError(t, s.Snapshot(t.Context(), conclude), "no_such_table")
	})
}
