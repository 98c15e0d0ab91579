package durability

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

func TestFileSizeLimit(t *testing.T) {
	t.Parallel()
	survive(t, apptest.Options{}, func(server *apptest.Server) (repair func()) {
		log, err := os.Stat(filepath.Join(server.DataDir, "codebreaker.db-wal"))
		must(t, err)
		// The next commit is cut off in the middle of its second page.
		var usual unix.Rlimit
		must(t, unix.Prlimit(server.PID, unix.RLIMIT_FSIZE, nil, &usual))
		must(t, unix.Prlimit(server.PID, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(log.Size()) + 6000, Max: usual.Max}, nil))
		return func() { must(t, unix.Prlimit(server.PID, unix.RLIMIT_FSIZE, &usual, nil)) }
	})
}

// smallDisk returns a data directory, and a way to fill its disk.
func smallDisk(t *testing.T) (dir string, fill func() (repair func())) {
	const size = 4 << 20
	dir = t.TempDir()
	if err := unix.Mount("tmpfs", dir, "tmpfs", 0, "size=4m,mode=0700"); err != nil {
		t.Skipf("this user may not mount a small disk: %v", err)
	}
	t.Cleanup(func() { must(t, unix.Unmount(dir, unix.MNT_DETACH)) })
	must(t, os.CopyFS(dir, os.DirFS(apptest.DataDir(t))))
	return dir, func() (repair func()) {
		ballast := filepath.Join(dir, "ballast")
		if err := os.WriteFile(ballast, make([]byte, size), 0o600); !errors.Is(err, unix.ENOSPC) {
			t.Fatalf("filling the disk gave %v", err)
		}
		return func() { must(t, os.Remove(ballast)) }
	}
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
	dir, fill := smallDisk(t)
	survive(t, apptest.Options{DataDir: dir}, func(*apptest.Server) (repair func()) { return fill() })
}

func TestTheOperatorIsToldOfAFullDisk(t *testing.T) {
	t.Parallel()
	dir, fill := smallDisk(t)
	key := apptest.NewKey()
	server := apptest.Start(t, apptest.Options{DataDir: dir, Admin: key})
	admin := server.Connect(apptest.Login{Key: key})
	repair := fill()
	wantContains(t, admin.Run("code", "").Stderr, "database")
	wantContains(t, admin.Output("admin status --json"), `"store_ok":false`)
	repair()
	wantContains(t, admin.Output("admin status --json"), `"store_ok":true`)

	server.Stop()
	fill()
	wantContains(t, apptest.Main("", "--listen", "127.0.0.1:0", "--data-dir", dir).Stderr, "free space")
}

// A mode would not do: it spares root, and files that are open already.
func TestReadOnlyFiles(t *testing.T) {
	t.Parallel()
	const immutable = 0x10 // FS_IMMUTABLE_FL, as `chattr +i` sets it
	survive(t, apptest.Options{}, func(server *apptest.Server) (repair func()) {
		log, err := os.Open(filepath.Join(server.DataDir, "codebreaker.db-wal"))
		must(t, err)
		t.Cleanup(func() { log.Close() })
		usual, err := unix.IoctlGetUint32(int(log.Fd()), unix.FS_IOC_GETFLAGS)
		if err == nil {
			err = unix.IoctlSetPointerInt(int(log.Fd()), unix.FS_IOC_SETFLAGS, int(usual|immutable))
		}
		if err != nil {
			t.Skipf("this user may not make a file immutable here: %v", err)
		}
		repair = func() { must(t, unix.IoctlSetPointerInt(int(log.Fd()), unix.FS_IOC_SETFLAGS, int(usual))) }
		t.Cleanup(repair)
		var disk unix.Statfs_t
		if must(t, unix.Statfs(server.DataDir, &disk)); disk.Type != unix.EXT4_SUPER_MAGIC {
			t.Skip("only ext4 is known to hold open files to the flag")
		}
		return repair
	})
}

func TestLockedDatabase(t *testing.T) {
	t.Parallel()
	survive(t, apptest.Options{}, func(server *apptest.Server) (repair func()) {
		other, err := sql.Open("sqlite", filepath.Join(server.DataDir, "codebreaker.db")+"?_txlock=immediate&_pragma=busy_timeout(60000)")
		must(t, err)
		t.Cleanup(func() { other.Close() })
		lock, err := other.Begin()
		must(t, err)
		return func() { must(t, errors.Join(lock.Rollback(), other.Close())) }
	})
}

func TestReadOnlyPostgres(t *testing.T) {
	t.Parallel()
	url := pgtest.New(t).Database(t)
	operator, err := sql.Open("pgx", url)
	must(t, err)
	defer operator.Close()
	// A new connection has the setting only once all the others have been told of it.
	operator.SetMaxIdleConns(0)
	readOnly := func(setting string) {
		for _, statement := range []string{`ALTER SYSTEM SET default_transaction_read_only = ` + setting, `SELECT pg_reload_conf()`} {
			_, err := operator.Exec(statement)
			must(t, err)
		}
		poll.Until(t, "the new setting", func() bool {
			var now string
			must(t, operator.QueryRow(`SHOW default_transaction_read_only`).Scan(&now))
			return now == setting
		})
	}
	survive(t, apptest.Options{Flags: []string{"--store", url}}, func(*apptest.Server) (repair func()) {
		readOnly("on")
		return func() { readOnly("off") }
	})
}

// survive breaks the store under a game in each front end, just as the winning
// guess is made, and then repairs it.
func survive(t *testing.T, options apptest.Options, sabotage func(*apptest.Server) (repair func())) {
	const (
		told          = "did not count"
		ranked        = "mild --digits 12"
		first, second = "000000000001", "000000000002" // right once in 10^12 games
	)
	server := apptest.StartBinary(t, options)
	storedGames := func() []record {
		flags := append([]string{"--data-dir", server.DataDir}, options.Flags...)
		if url := &flags[len(flags)-1]; strings.HasPrefix(*url, "postgres://") {
			*url += "&default_transaction_read_only=off" // export refuses a host that takes no writes
		}
		records := parseLines[record](t, export(t, flags...))
		return slices.DeleteFunc(records, func(r record) bool { return r.Type != "game" })
	}
	alice := server.Player("alice")
	const top = "top " + ranked + " --bots --json"
	board := func() []row { return parseLines[row](t, alice.Output(top)) }
	bot, err := startGame(alice, ranked+" --random")
	must(t, err)
	_, err = bot.send(first)
	must(t, err)
	secret := storedGames()[0].Secret
	pipe := server.Guest("bob").Start("mild --secret 1234") // not stored yet
	pipe.Stdout.Next("(10):")
	screen := server.Player("carol").Terminal("mastermind --secret 1122", apptest.PTY{})
	screen.WaitFor("Mastermind")

	repair := sabotage(server)
	pipe.Send("1234\n")
	screen.Send("1122\r")
	if reply, err := bot.send(secret); err != nil || reply.Event != "error" || reply.Code != "unavailable" {
		t.Fatalf("a guess that could not be stored got %+v, %v", reply, err)
	}
	pipe.Stderr.WaitFor(told)
	pipe.Stdout.Next("(10):")
	screen.WaitFor("database")
	if shown := pipe.Stdout.String() + screen.Stdout.String(); strings.Contains(shown, "You won") {
		t.Errorf("a guess that was not stored was shown:\n%s", shown)
	}
	// A node opens no connection to a read-only PostgreSQL, so a request that needs one is refused.
	during := alice.Run(top, "")
	refused := slices.Contains(options.Flags, "--store") && strings.Contains(during.Stdout, `"code":"unavailable"`)
	if !refused && (during.Status != 0 || during.Stdout != "") {
		t.Errorf("the board of the broken store is %+v", during)
	}
	if games := storedGames(); len(games) != 1 || len(games[0].Guesses) != 1 {
		t.Errorf("the broken store holds %+v", games)
	}
	server.Log.WaitFor("the store failed")

	repair()
	if rows := board(); len(rows) > 0 {
		t.Errorf("a guess that was not stored was ranked: %+v", rows)
	}
	for i, guess := range []string{second, secret} {
		if reply, err := bot.send(guess); err != nil || reply.Guess != guess || reply.GuessesLeft != 8-i {
			t.Fatalf("after the repair, %s got %+v, %v", guess, reply, err)
		}
	}
	pipe.Send("1234\n")
	pipe.Stdout.WaitFor("You won")
	screen.Send("\r") // the guess is still in its row
	screen.WaitFor("You won")

	server.Signal(os.Kill)
	server.Wait()
	server = server.Restart()
	alice = server.Connect(alice.Login)
	if rows := board(); !slices.Equal(rows, []row{{1, "alice", 3, 1, 1, true}}) {
		t.Errorf("the board is %+v", rows)
	}
	var stored []string
	for _, g := range storedGames() {
		stored = append(stored, g.Outcome+" "+strings.Join(g.Guesses, " "))
	}
	want := []string{"won " + first + " " + second + " " + secret, "won 1122", "won 1234"}
	if slices.Sort(stored); !slices.Equal(stored, want) {
		t.Errorf("the stored games are %q, want %q", stored, want)
	}
}
