package store

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"codebreaker/internal/testing/poll"
)

// inFiles finds the words that fit a pattern in a SQLite database's files.
func inFiles(t *testing.T, config Config, pattern string) map[string]bool {
	files, err := os.ReadDir(filepath.Dir(config.File))
	must(t, err)
	found := map[string]bool{}
	for _, file := range files {
		text := readFile(t, filepath.Join(filepath.Dir(config.File), file.Name()))
		for _, word := range regexp.MustCompile(pattern).FindAllString(text, -1) {
			found[word] = true
		}
	}
	return found
}

// There are enough players for rows to move between pages, which leaves copies
// that secure_delete does not clear.
func TestErasedPlayersLeaveTheFiles(t *testing.T) {
	config, random := newConfig(t, "sqlite"), rand.New(rand.NewPCG(1, 2))
	s := open(t, config)
	const players = 4000
	var leaving []int64
	write(t, s, func(tx *Tx) {
		for i := range players {
			name := fmt.Sprintf("p%08x-%s", random.Uint32(), []string{"stay", "gone"}[i%2])
			p := Player{ID: 1 + random.Int64N(largestID), Name: name}
			tx.exec(`INSERT INTO players (id, name, guest, code_hash, settings, created_at)
			VALUES ($1, $2, FALSE, '', '{}', 1)`,
				p.ID, p.Name)
			tx.AddKey(p.ID, fmt.Sprintf("SHA256:%08x%s", random.Uint32(), name))
			if i%2 == 1 {
				leaving = append(leaving, p.ID)
			}
		}
	})
	// A reader holds the log, as an export does, and the wipe waits for it.
	must(t, s.Snapshot(t.Context(), func(tx *Tx) error {
		tx.exists(`SELECT 1 FROM players LIMIT 1`)
		write(t, s, func(tx *Tx) {
			for _, id := range leaving {
				tx.DeletePlayer(id)
			}
		})
		wantError(t, s.engine.(*sqlite).wipe(t.Context()), "still using the log")
		if s.engine.(*sqlite).unwiped.Load() {
			t.Error("each try at the log would read all the pages again")
		}
		return nil
	}))
	poll.Until(t, "the names to leave the files", func() bool { return len(inFiles(t, config, `-gone`)) == 0 })
	if kept := len(inFiles(t, config, `p[0-9a-f]{8}-stay`)); kept != players/2 {
		t.Errorf("%d other players are in the files", kept)
	}
	if verdict := read(t, s,
		func(tx *Tx) string { return scalar[string](tx, `PRAGMA integrity_check`) }); verdict != "ok" {
		t.Error(verdict)
	}
}

func TestAnErasureDeletesTheNewsThatNamesThePlayer(t *testing.T) {
	s := open(t, newConfig(t, "postgres"))
	var id int64
	write(t, s, func(tx *Tx) {
		id = addPlayer(tx, "Alice")
		tx.AddKey(id, "SHA256:Hers")
		tx.Announce(Change{Topic: Kick, Subject: "alice"})
		tx.Announce(Change{Topic: Kick, Subject: "bob"})
	})
	write(t, s, func(tx *Tx) { tx.DeletePlayer(id) })
	left := read(t, s, func(tx *Tx) []string {
		return all[string](tx, `SELECT subject FROM changes WHERE subject <> ''`)
	})
	if len(left) != 1 || left[0] != "bob" {
		t.Errorf("the changes name %q", left)
	}
}

func TestAnErasedNameLeavesThePlannersStatistics(t *testing.T) {
	config := newConfig(t, "postgres")
	s := open(t, config)
	var id int64
	write(t, s, func(tx *Tx) {
		id = addPlayer(tx, "Zebulon")
		addPlayer(tx, "Alice")
		addPlayer(tx, "Bob")
	})
	execDirect(t, config, `ANALYZE players`)
	sampled := func(tx *Tx) bool {
		return tx.exists(`SELECT 1 FROM pg_stats WHERE schemaname = current_schema()
			AND histogram_bounds::text ILIKE '%zebulon%' LIMIT 1`)
	}
	if !read(t, s, sampled) {
		t.Fatal("the name was never in the statistics")
	}
	write(t, s, func(tx *Tx) { tx.BeginErasure(id) })
	poll.Until(t, "the name to leave the statistics", func() bool { return !read(t, s, sampled) })
}
