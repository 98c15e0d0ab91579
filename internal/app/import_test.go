package app_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
)

// exportOfAGame exports beside a running server.
func exportOfAGame(t *testing.T) (export, dataDir string) {
	t.Helper()
	s := apptest.Start(t, apptest.Options{})
	wantWin(t, s.Player("alice"))
	result := apptest.Main("", "export", "--data-dir", s.DataDir)
	if result.Status != 0 {
		t.Fatalf("export: %+v", result)
	}
	wantContains(t, result.Stdout, `"name":"alice"`, `"outcome":"won"`, `{"type":"end","records":3}`)
	return result.Stdout, s.DataDir
}

func TestImportFromAFileOrStdinExportsTheSame(t *testing.T) {
	export, _ := exportOfAGame(t)
	for file, stdin := range map[string]string{apptest.WriteFile(t, "backup.jsonl", export): "", "-": export} {
		dir := filepath.Join(t.TempDir(), "new")
		if result := apptest.Main(stdin, "import", file, "--data-dir", dir); result != (apptest.Result{Stderr: "Imported 3 records into " + filepath.Join(dir, "codebreaker.db") + ".\n"}) {
			t.Errorf("import %s: %+v", file, result)
		}
		if again := apptest.Main("", "export", "--data-dir", dir).Stdout; again != export {
			t.Errorf("exported\n%s\nafter importing\n%s", again, export)
		}
		wantFailure(t, apptest.Main(export, "import", "-", "--data-dir", dir), 1, "not empty")
	}
}

func TestTransferMistakesAreNamed(t *testing.T) {
	export, served := exportOfAGame(t)
	absent := filepath.Join(t.TempDir(), "absent")
	for _, c := range []struct {
		args   []string
		status int
		cause  string
	}{
		{[]string{"export"}, 1, "does not exist"},
		{[]string{"export", "a.jsonl", "b.jsonl"}, 2, "takes one FILE"},
		{[]string{"export", served}, 2, "is a directory"},
		{[]string{"export", filepath.Join(served, "codebreaker.db")}, 2, "a database's own file"},
		{[]string{"export", "postgres://me:hunter2@127.0.0.1/games"}, 2, "goes after --store"},
		{[]string{"export", "--store", "memory"}, 2, "memory ends with its server"},
		{[]string{"import", "-", "--store", "memory"}, 2, "memory ends with its server"},
		{[]string{"import"}, 2, "takes one FILE"},
		{[]string{"import", "missing.jsonl"}, 1, "missing.jsonl"},
		{[]string{"import", served}, 1, "is a directory"},
		{[]string{"import", "postgres://me:hunter2@127.0.0.1/games"}, 2, "goes after --store"},
	} {
		wantFailure(t, apptest.Main(export, append(c.args, "--data-dir", absent)...), c.status, c.cause)
		if _, err := os.Stat(absent); err == nil {
			t.Fatalf("%q made the data directory", c.args)
		}
	}
	wantFailure(t, apptest.Main(export, "import", "-", "--data-dir", served), 1, "another codebreaker")

	bad := apptest.WriteFile(t, "bad.jsonl", strings.Replace(export, `"won"`, `"lost"`, 1))
	wantFailure(t, apptest.Main("", "import", bad, "--data-dir", absent), 1,
		"nothing was imported from "+bad+": line 4: the outcome")
	wantContains(t, apptest.Main("", "export", "--data-dir", absent).Stdout, `"records":0`)
}

func TestASignalEndsATransferWhosePipeIsStuck(t *testing.T) {
	export, dir := exportOfAGame(t)
	interrupt := func(p app.Process, stuck func()) {
		t.Helper()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var stderr strings.Builder
		p.Stderr = &stderr
		go func() { stuck(); cancel() }()
		status := app.Run(ctx, p)
		wantFailure(t, apptest.Result{Status: status, Stderr: stderr.String()}, 1, "interrupted")
	}

	reader, writer := io.Pipe()
	defer reader.Close()
	interrupt(app.Process{Args: []string{"export", "--data-dir", dir}, Stdout: writer},
		func() { _, _ = reader.Read(make([]byte, 1)) })

	silent, feeder := io.Pipe()
	defer feeder.Close()
	empty := t.TempDir()
	interrupt(app.Process{Args: []string{"import", "-", "--data-dir", empty}, Stdin: silent},
		func() { _, _ = io.WriteString(feeder, export[:len(export)-10]) })
	wantContains(t, apptest.Main("", "export", "--data-dir", empty).Stdout, `"records":0`)
}
