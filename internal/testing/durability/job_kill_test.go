package durability

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

func TestAVoidThatIsKilledIsFinishedAfterARestart(t *testing.T) {
	t.Parallel()
	const games = 500
	// The trigger stalls the void at its last game, so the kill cannot come too late.
	dir := dataDirWith(t, games, `INSERT INTO players (id, name, guest, code_hash, settings, created_at)
			VALUES (1, 'cheat', FALSE, '', '{}', 1);
		CREATE TRIGGER stall BEFORE UPDATE OF voided ON games WHEN (SELECT count(*) FROM games WHERE NOT voided) = 1
			BEGIN SELECT count(*) FROM games a, games b, games c, games d; END;`+insertGames("1", true, "won"))
	server := apptest.StartBinary(t, apptest.Options{DataDir: dir, Admin: loginOf(t, "operator").Key})
	db, err := sql.Open("sqlite", filepath.Join(dir, databaseFile)+"?_pragma=busy_timeout(10000)")
	must(t, err)
	defer db.Close()
	count := func(rows string) (n int) {
		must(t, db.QueryRow(`SELECT count(*) FROM `+rows).Scan(&n))
		return n
	}

	server.Connect(loginOf(t, "operator")).Start("admin void cheat")
	poll.Until(t, "the void to begin", func() bool { return count("games WHERE voided") > 0 })
	server.Signal(os.Kill)
	server.Wait()
	if voided, jobs := count("games WHERE voided"), count("jobs"); voided == games || jobs != 1 {
		t.Fatalf("the kill left %d of %d games voided, and %d jobs", voided, games, jobs)
	}
	_, err = db.Exec(`DROP TRIGGER stall`)
	must(t, err)

	server = server.Restart()
	server.Log.WaitFor("job finished")
	if voided, jobs := count("games WHERE voided"), count("jobs"); voided != games || jobs != 0 {
		t.Errorf("the restart left %d of %d games voided, and %d jobs", voided, games, jobs)
	}
	wantContains(t, server.Guest("onlooker").Output("stats cheat --json"), `"guest":false,"games":0,`, `"struck":500`)
}
