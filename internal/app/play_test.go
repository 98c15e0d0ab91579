package app_test

import (
	"slices"
	"strings"
	"testing"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
)

func play(t *testing.T, env []string, stdin string, args ...string) apptest.Result {
	var stdout, stderr strings.Builder
	status := app.Run(t.Context(), app.Process{
		Args: append([]string{"play"},
			args...), Env: env, Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr,
	})
	return apptest.Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: status}
}

func TestPlayOnAPipeSaysWhatTheServerSays(t *testing.T) {
	client := apptest.Start(t, apptest.Options{}).Player("alice")
	env := []string{"HOME=" + t.TempDir()}
	for command, stdin := range map[string]string{
		aGame:                  "0000\ne3f\n1234\n",
		"mastermind":           "n\n1 1 2 2\n1 2 3 4\n77\n1122\n",
		"--pegs 2 --secret 12": "21\nq\n",
		"mastermind --pegs 99": "",
		"review nosuchgame":    "",
	} {
		local, remote := play(t, env, stdin, strings.Fields(command)...), client.Run(command, stdin)
		if local.Stdout != remote.Stdout || local.Status != remote.Status || local.Stdout+local.Stderr == "" {
			t.Errorf("%s:\nlocal:  %+v\nremote: %+v", command, local, remote)
		}
	}
}

func TestPlayRemembersItsPlayerInAFileOfItsOwn(t *testing.T) {
	s := apptest.Start(t, apptest.Options{}) // on the same directory
	env := []string{"USER=alice", "CODEBREAKER_STORE=postgres://127.0.0.1:1/the-servers"}
	play(t, env, aWrongGuess, append(strings.Fields(aRankedGame), "--json", "--data-dir", s.DataDir)...)

	env = []string{"USER=renamed", "CODEBREAKER_DATA_DIR=" + s.DataDir}
	wantContains(t, play(t, env, "", "resume", "--json").Stdout, `"guess":"000000000000"`)
	wantContains(t, play(t, env, "", "whoami", "--json").Stdout, `"name":"alice"`, `"guest":false`)
	wantFailure(t, s.Player("bob").Run("stats alice", ""), 1, "alice")
	if files := filesIn(t, s.DataDir); !slices.Contains(files, "play.db") || !slices.Contains(files, "codebreaker.db") {
		t.Errorf("the data directory holds %q", files)
	}
}

func TestPlayInMemoryWritesNothing(t *testing.T) {
	home := t.TempDir()
	secret := apptest.WriteFile(t, "secret", "0395\n")
	result := play(t, []string{"HOME=" + home}, "0395\n", "--store=memory", "mild", "--secret-file", secret)
	wantContains(t, result.Stdout, won)
	if files := filesIn(t, home); len(files) > 0 {
		t.Errorf("it wrote %q", files)
	}
	wantFailure(t, play(t, nil, "", "--store", "postgres://127.0.0.1:1/db"), 2, "sqlite or memory")
}
