package apptest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// previousRelease is the last release that has an older stored format.
const previousRelease = "1d2b55b"

// PreviousBinary returns the path of a build of the previous release. It is made
// from Git's history, unless APPTEST_PREVIOUS_BINARY names one.
func PreviousBinary(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("APPTEST_PREVIOUS_BINARY"); path != "" {
		return path
	}
	git, source := Need(t, "git"), t.TempDir()
	history, err := exec.Command(git, "rev-parse", "--path-format=absolute", "--git-common-dir").Output()
	if err != nil || exec.Command(git, "cat-file", "-e", previousRelease).Run() != nil {
		Missing(t, "Git's history with the release "+previousRelease)
	}
	for _, args := range [][]string{
		{git, "clone", "--quiet", "--shared", "--no-checkout", string(bytes.TrimSpace(history)), "."},
		{git, "checkout", "--quiet", previousRelease},
		{"go", "build", "-o", "previous", "."},
	} {
		step := exec.Command(args[0], args[1:]...)
		step.Dir = source
		if output, err := step.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", args, err, output)
		}
	}
	return filepath.Join(source, "previous")
}
