package mydata_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/mydata"
	"codebreaker/internal/state/store"
	"codebreaker/internal/state/transaction"
	. "codebreaker/internal/testing/arenatest" //nolint:revive // a rig for tests
)

func TestMain(m *testing.M) { Main(m) }

func TestBansAndAdmittedKeysAreTheirOwnersAlone(t *testing.T) {
	OnEachStore(t, func(w *World) {
		ann, bob, looker := w.Enter("ann"), w.Enter("bob"), w.Enter("looker")
		w.OK(ann.Rename("ann"))
		w.OK(bob.Rename("bob"))
		core, key := arena.CoreOf(ann), ann.Identity().Key
		w.OK(core.Node().DB.Update(func(t *transaction.Tx) {
			t.AdmitKey(key, "pepper", "digest")
			t.AdmitKey(looker.Identity().Key, "pepper", "digest")
			until := t.Now().Add(time.Hour)
			ended := store.Ban{Kind: store.BannedKey, Subject: key, Label: "ann", Reason: "rude", Until: until}
			t.AddBan(ended)
			ended.Kind, ended.Subject = store.BannedPlayer, strconv.FormatInt(core.Player().ID, 10)
			t.AddBan(ended)
		}))
		w.Clock.Advance(2 * time.Hour)
		counts := func(s *arena.Session) [3]int {
			var data string
			for record, err := range mydata.Records(s) {
				w.OK(err)
				data += string(record.JSON)
			}
			return [3]int{
				strings.Count(data, `"reason":"rude"`),
				strings.Count(data, `{"type":"admitted_key","fingerprint":"`+s.Identity().Key+`"`),
				strings.Count(data, "pepper") + strings.Count(data, "digest"),
			}
		}
		Equal(w, "ann's bans, admitted keys and secrets", counts(w.Enter("ann")), [3]int{2, 1, 0})
		Equal(w, "bob's", counts(w.Enter("bob")), [3]int{})
		Equal(w, "a looker's", counts(w.Enter("looker")), [3]int{0, 1, 0})
	})
}
