package store

import (
	"database/sql"
	"fmt"
	"testing"
)

func TestUnfinishedErasuresAndRenamesOfFormat2BecomeJobs(t *testing.T) {
	onEach(t, lastingEngines, func(t *testing.T, config Config) {
		driver, source := "pgx", config.Location
		if config.Location == "sqlite" {
			config.File = t.TempDir() + "/old.db"
			driver, source = "sqlite", config.File
		}
		db, err := sql.Open(driver, source)
		must(t, err)
		for _, file := range []string{"0001_first.sql", "0002_second.sql"} {
			statements, err := migrations.ReadFile("migrations/" + file)
			must(t, err)
			_, err = db.Exec(string(statements))
			must(t, err)
		}
		_, err = db.Exec(`CREATE TABLE schema_versions (version_id BIGINT NOT NULL, is_applied BOOLEAN NOT NULL);
			INSERT INTO schema_versions VALUES (1, TRUE), (2, TRUE);
			INSERT INTO players VALUES (7, '#7', FALSE, '', '{}', 1, 0), (8, 'kim', FALSE, '', '{}', 2, 0);
			INSERT INTO erasures VALUES (7);
			INSERT INTO renames VALUES (8, 'rude')`)
		must(t, err)
		must(t, db.Close())

		var got []string
		for _, j := range read(t, open(t, config), (*Tx).Jobs) {
			got = append(got, fmt.Sprintf("%s %d %s", j.Kind, j.Player, j.Subject))
		}
		if want := "[erase 7  rename 8 rude]"; fmt.Sprint(got) != want {
			t.Errorf("the jobs are %q, want %s", got, want)
		}
	})
}
