//go:build unix

package app_test

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/creack/pty"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
)

func TestTransfersShowProgressOnATerminal(t *testing.T) {
	export, _ := exportOfAGame(t)
	screen, tty, err := pty.Open()
	check(t, err)
	defer screen.Close()
	defer tty.Close()
	shown := apptest.NewOutput(t)
	go io.Copy(shown, screen) //nolint:errcheck // it ends with the terminal

	dir := t.TempDir()
	for _, args := range [][]string{{"import", apptest.WriteFile(t, "backup.jsonl", export)}, {"export"}} {
		if status := app.Run(t.Context(),
			app.Process{Args: append(args, "--data-dir", dir), Stdout: io.Discard, Stderr: tty}); status != 0 {
			t.Fatalf("%q ended with %d: %s", args, status, shown)
		}
	}
	wantContains(t, shown.Next("\rImported 3 records into "+filepath.Join(dir, "codebreaker.db")+".\r\n"),
		"\rImported 0 records so far (", "%)")
	wantContains(t, shown.Next("\rExported 3 records from "), "\rExported 1 record so far")
}
