package app_test

import (
	"testing"

	"codebreaker/internal/testing/apptest"
)

const (
	aGame = "mild --secret 1234"
	won   = "You won"
	// aRankedGame has too many codes for a test to hit the secret.
	aRankedGame = "mild --random --digits 12"
	aWrongGuess = "000000000000\n"
)

var (
	check        = apptest.Must
	wantContains = apptest.WantContains
)

// wantFailure checks the status, the causes on stderr and that stdout is empty.
func wantFailure(t *testing.T, result apptest.Result, status int, causes ...string) {
	t.Helper()
	if result.Status != status || result.Stdout != "" {
		t.Errorf("got %+v, want status %d and no output", result, status)
	}
	wantContains(t, result.Stderr, causes...)
}

func wantWin(t *testing.T, client *apptest.Client) {
	t.Helper()
	wantContains(t, client.Run(aGame, "1234\n").Stdout, won)
}
