package store

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

// asReleased makes the schema with none of the checks at start-up.
func asReleased(t *testing.T, options string, names ...string) Config {
	config := Config{Location: pgtest.Database(t, options)}
	db := direct(t, config)
	must(t, migrate(t.Context(), db, 0, "", slog.New(slog.DiscardHandler)))
	for i, name := range names {
		_, err := db.Exec(`INSERT INTO players (id, name, guest, code_hash, settings, created_at)
		VALUES ($1, $2, false, '', '{}', 1)`, i+1, name)
		must(t, err)
	}
	return config
}

func TestATurkishDatabaseKeepsItsTwinsAndGetsNoMore(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	config := asReleased(t, pgtest.Turkish, "Ivan", "ivan", "Iris")
	config.Log = slog.New(slog.NewTextHandler(&log, nil))
	s := open(t, config)
	for typed, want := range map[string]string{"Ivan": "Ivan", "ivan": "ivan", "iris": "Iris", "IRIS": "Iris"} {
		found := read(t, s, func(tx *Tx) Player { p, _ := tx.PlayerByName(typed); return p })
		if taken := read(t, s, func(tx *Tx) bool { return tx.NameTaken(typed, 0) }); found.Name != want || !taken {
			t.Errorf("%s finds %q, want %q; taken: %v", typed, found.Name, want, taken)
		}
	}
	write(t, s, func(tx *Tx) { tx.UpdatePlayer(Player{ID: 2, Name: "other"}) })
	must(t, s.Close())
	if !strings.Contains(log.String(), "(ivan) is duplicated") {
		t.Errorf("the log does not name the twins:\n%s", &log)
	}

	err := open(t, config).Write(func(tx *Tx) error { addPlayer(tx, "ivan"); return nil })
	wantError(t, err, "players_by_ascii_name")
}

func TestOnlyANewDatabaseIsRefusedForItsEncoding(t *testing.T) {
	t.Parallel()
	const latin1 = `TEMPLATE template0 ENCODING 'LATIN1'`
	_, err := Open(t.Context(), Config{Location: pgtest.Database(t, latin1)})
	wantError(t, err, "its encoding is LATIN1")

	for _, config := range []Config{asReleased(t, latin1, "Мария"),
		{Location: pgtest.Database(t, `TEMPLATE template0 ENCODING 'SQL_ASCII'`)}} {
		s := open(t, config)
		write(t, s, func(tx *Tx) {
			if !tx.NameTaken("Мария", 0) {
				addPlayer(tx, "Мария")
			}
			addPlayer(tx, "Zoë")
		})
		wantPlayers(t, s, "Zoë", "Мария")
	}
}

func TestALongReadOutlastsTheDatabasesTimeouts(t *testing.T) {
	t.Parallel()
	config := newConfig(t, "postgres")
	s := open(t, config)
	e := s.engine.(*postgres)
	e.db.SetMaxOpenConns(1)
	_, err := e.db.Exec(`SET statement_timeout = '300ms'`)
	must(t, err)
	must(t, s.Snapshot(t.Context(), func(tx *Tx) error { tx.exec(`SELECT pg_sleep(0.4)`); return nil }))
}

func TestAFailedPollLosesNothingAndReloadsNothing(t *testing.T) {
	t.Parallel()
	config := newConfig(t, "postgres")
	s := open(t, config)
	e := s.engine.(*postgres)
	e.stop() // the test polls
	e.workers.Wait()
	heard := follow(s)
	last, err := e.position(t.Context())
	must(t, err)

	write(t, open(t, config), func(tx *Tx) { tx.Announce(saying("meanwhile")) })
	execDirect(t, config, `ALTER TABLE changes RENAME TO away`)
	wantError(t, e.catchUp(t.Context(), &last), "changes")
	execDirect(t, config, `ALTER TABLE away RENAME TO changes`)
	_, err = direct(t, config).Exec(`SELECT pg_terminate_backend($1)`, last.backend)
	must(t, err)
	first := last.backend
	poll.Until(t, "a poll on a new connection",
		func() bool { return e.catchUp(t.Context(), &last) == nil && last.backend != first })
	if said := heard.said(); !slices.Equal(said, []string{"meanwhile"}) || len(e.missed) > 0 {
		t.Errorf("heard %q, and asked for %d reloads", said, len(e.missed))
	}
}

func TestNodeRereadsEverythingAfterRecoveryWithoutARestart(t *testing.T) {
	t.Parallel()
	server := pgtest.New(t)
	s := open(t, Config{Location: server.Database(t)})
	heard := follow(s)
	server.CrashBackend(t,
		read(t, s, func(tx *Tx) int { pid, _ := one[int](tx, `SELECT pg_backend_pid()`); return pid }))
	heard.await(t, Change{Topic: AnythingChanged})
}

func TestTheFeedOutlivesAPanicInItsFollower(t *testing.T) {
	t.Parallel()
	config := newConfig(t, "postgres")
	here, there := open(t, config), open(t, config)
	panicking := make(chan *listener)
	there.Follow(func([]Change) {
		panicking <- follow(there)
		panic("a bug")
	})
	write(t, here, func(tx *Tx) { tx.Announce(saying("first")) })
	heard := <-panicking
	write(t, here, func(tx *Tx) { tx.Announce(saying("second")) })
	heard.await(t, saying("second"))
}

func TestTheURLCanKeepTheEncodingThatNamesWereStoredIn(t *testing.T) {
	t.Parallel()
	config := newConfig(t, "postgres")
	config.Location += "&client_encoding=LATIN1"
	s := open(t, config)
	execDirect(t, config, `INSERT INTO players (id, name, guest, code_hash, settings, created_at)
	VALUES (1, 'Мария', false, '', '{}', 1)`)
	wantPlayers(t, s, "Мария")
}
