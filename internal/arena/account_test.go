package arena

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"codebreaker/game"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/state/transaction"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/problem"
)

func TestFirstNames(t *testing.T) {
	onEachStore(t, func(w *world) {
		w.playRanked(w.enter("alice"), 1)
		for user, want := range map[string]string{
			"ALICE": "ALICE2", "josé": "jose", "a\x1b[2Jb": "a2Jb", "007bond": "bond", "x": "x2", "李": "player",
			"guest-bob": "bob", "guest": "player", strings.Repeat("n", 30): strings.Repeat("n", 20),
			"guest-1guest-bob": "bob", "Guest--guest-_guest": "player",
		} {
			equal(w, "name for "+user, must(w.try(Visitor{User: user, Key: "SHA256:new"})).Identity().Name, want)
		}
		equal(w, "a guest's name", w.guest("bob").Identity().Name, "guest-bob")

		for i := range 8 {
			v := Visitor{User: "root", Key: fmt.Sprint("SHA256:", i)}
			promised := must(w.try(v)).Identity().Name
			s := must(w.try(v))
			w.playRanked(s, 1)
			equal(w, "the name promised", s.Identity().Name, promised)
		}
	})
}

func TestRename(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice, guest := w.enter("alice"), w.guest("guest")
		w.playRanked(alice, 1)
		w.fails(problem.NameTaken, w.enter("bob").Rename("Alice"))
		for _, bad := range []string{"", "a", "1st", "a b", "é\x00", "Guest-x", "guest", strings.Repeat("a", 21)} {
			w.fails(problem.Usage, alice.Rename(bad))
		}
		w.ok(alice.Rename("ALICE"))
		equal(w, "board", w.namesOn(ranked), "ALICE ")
		w.ok(guest.Rename("alice"))
		equal(w, "a guest's new name", guest.Identity().Name, "guest-alice")
	})
}

func TestGuestComesBackByCodeAndLinksAKey(t *testing.T) {
	onEachStore(t, func(w *world) {
		guest := w.guest("gus")
		equal(w, "code before a guess", guest.GuestCode(), "")
		w.playRanked(guest, 2)
		code := guest.GuestCode()

		back := must(w.try(Visitor{Code: strings.ToUpper(code)}))
		equal(w, "name", back.Identity().Name, "guest-gus")
		equal(w, "code shown again", back.GuestCode(), "")
		w.fails(problem.Refused, back.Link(code))

		busy := w.enter("busy")
		w.begin(busy, 1)
		w.fails(problem.Refused, busy.Link(code))
		w.ok(w.enter("laptop").Link(code))
		equal(w, "linked", w.enter("laptop").Identity(), Identity{Name: "gus", Key: "SHA256:laptop", Stored: true})
		equal(w, "board", w.namesOn(ranked), "gus ")

		equal(w, "still signed in by the code", back.Identity().Stored, false)
		w.fails(problem.WrongCode, errorOf(w.try(Visitor{Code: code})))
	})
}

func TestGuestIsShownOnlyACodeThatWorks(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice, guest := w.enter("alice"), w.guest("gus")
		room := must(alice.OpenRace(rooms.RaceOptions{Rules: mild})).View().Room.Code
		w.fails(problem.NameTaken, errorOf(guest.Join(room, "alice")))
		w.ok(guest.SignIn(must(alice.NewCode())))
		equal(w, "the code from a join that was refused", guest.GuestCode(), "")

		guest = w.guest("gus")
		w.begin(guest, 1)
		code := must(guest.NewCode())
		equal(w, "a code made here", guest.GuestCode(), code)
		must(must(w.try(Visitor{Code: code})).NewCode())
		equal(w, "a code replaced elsewhere", guest.GuestCode(), "")
	})
}

func TestANewCodeSignsOutThoseWhoUsedTheOldOne(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice := w.enter("alice")
		old := must(alice.NewCode())
		finder, own := must(w.try(Visitor{Code: old})), must(w.try(Visitor{Code: old}))
		byKeyToo := must(w.try(Visitor{Key: alice.Identity().Key, Code: old}))
		found := w.begin(finder, 1)

		code := must(own.NewCode())
		w.fails(problem.SignedOut, found.Guess("1234"))
		equal(w, "still signed in by the old code", finder.Identity().Stored, false)
		equal(w, "the code of the session that made it", own.GivenCode(), code)
		for _, s := range []*Session{alice, own, byKeyToo} {
			equal(w, "the name", s.Identity().Name, "alice")
		}
	})
}

func TestANewCodeSignsOutTheSessionThatAGuestLeftOpen(t *testing.T) {
	onEachStore(t, func(w *world) {
		school := w.guest("gus")
		leftOpen := w.begin(school, 1)
		home := must(w.try(Visitor{Code: school.GuestCode()}))
		must(home.NewCode())
		w.fails(problem.SignedOut, leftOpen.Guess("1234"))
		equal(w, "still signed in at school", school.Identity().Stored, false)
		equal(w, "the name at home", home.Identity().Name, "guest-gus")
	})
}

func TestUnlinkAndForget(t *testing.T) {
	onEachStore(t, func(w *world) {
		alice, phone := w.enter("alice"), w.enter("phone")
		w.playRanked(alice, 1)
		w.finish(must(alice.Daily(game.Mild)), 10)
		w.fails(problem.Refused, alice.Unlink("SHA256:alice"))
		w.fails(problem.NotFound, alice.Unlink("SHA256:phone"))
		w.ok(phone.Link(must(alice.NewCode())))
		equal(w, "keys", len(must(alice.Keys())), 2)

		onPhone := w.begin(phone, 1)
		w.ok(alice.Unlink("phone"))
		w.fails(problem.SignedOut, onPhone.Guess("1234"))
		w.ok(alice.Forget())
		equal(w, "stored", alice.Identity().Stored, false)
		equal(w, "boards", len(w.leaderboards.Keys()), 0)

		for _, name := range []string{"alice", "phone"} {
			w.fails(problem.Refused, errorOf(w.enter(name).Daily(game.Mild)))
			must(w.enter(name).Daily(game.Mastermind))
		}
		w.clock.Advance(day)
		must(w.enter("alice").Daily(game.Mild))
	})
}

func TestSettingsLast(t *testing.T) {
	onEachStore(t, func(w *world) {
		rules := mastermind
		rules.NoRepeats = true
		want := views.Settings{ASCII: true, Theme: "light"}.WithRules(rules)
		w.ok(w.enter("alice").SaveSettings(want))
		w.restart()
		s := w.enter("alice")
		equal(w, "saved", fmt.Sprint(s.Settings()), fmt.Sprint(want))
		equal(w, "the rules", [2]game.Rules{s.Settings().Rules(game.Mastermind), s.Settings().Rules(game.Mild)},
			[2]game.Rules{rules, mild})
		w.ok(s.SaveSettings(views.Settings{}))
		equal(w, "reset", s.Settings().IsZero(), true)
	})
}

func TestAllowancesOfAnAddress(t *testing.T) {
	withLimits(t, Limits{NewPlayers: 2, NewGames: 4, NewRooms: 1, WrongSignIns: 2}, func(w *world) {
		from := func(address, code string) (*Session, error) {
			return w.try(Visitor{Address: netip.MustParseAddr(address), Code: code})
		}
		guess := func(s *Session) error { return must(s.Start(Start{Rules: mild, Secret: "1234"})).Guess("1234") }

		first := must(from("2001:db8::1", ""))
		w.ok(guess(first))
		w.ok(guess(must(from("2001:db8::2", ""))))
		w.fails(problem.RateLimited, guess(must(from("2001:db8::3", ""))))
		w.ok(guess(must(from("2001:db8:0:1::1", ""))))
		w.ok(guess(first))
		w.fails(problem.RateLimited, guess(first))
		must(first.OpenChallenge(mild, ""))
		w.fails(problem.RateLimited, errorOf(first.OpenChallenge(mild, "")))
		for range 5 {
			w.ok(guess(must(from("127.0.0.1", ""))))
		}

		w.fails(problem.WrongCode, errorOf(from("127.0.0.1", "wrong")))
		must(from("127.0.0.1", first.GuestCode()))
		w.fails(problem.WrongCode, errorOf(from("127.0.0.1", "wrong")))
		w.fails(problem.RateLimited, errorOf(from("127.0.0.1", first.GuestCode())))
		w.clock.Advance(3 * time.Second)
		must(from("127.0.0.1", first.GuestCode()))
		w.ok(guess(first))
	})
}

func TestAGuestKeepsTheCodeThroughAFailedLookup(t *testing.T) {
	onEachStore(t, func(w *world) {
		guest := w.guest("visitor")
		w.begin(guest, 1)
		code := guest.GuestCode()
		w.fails(problem.Unavailable, guest.arena.db.Write(func(t *transaction.Tx) error {
			t.AddKey(-1, "nobody's") // fails, and so does every query after it
			t.Actor = guest.findPlayer(t.Tx)
			return guest.enroll(t)
		}))
		equal(w, "that the code is the same", code != "" && guest.GuestCode() == code, true)
	})
}

func TestResumeNamesTheRoomThatAPlayerIsIn(t *testing.T) {
	onEachStore(t, func(w *world) {
		seat := must(w.enter("alice").OpenRace(rooms.RaceOptions{Rules: game.Default(game.Mild), Rounds: 1,
			RoundTime: time.Minute}))
		defer seat.Close()
		_, err := w.enter("alice").ResumeGame("")
		w.fails(problem.NotFound, err)
		equal(w, err.Error(), strings.HasSuffix(err.Error(), "join "+seat.View().Room.Code), true)
	})
}
