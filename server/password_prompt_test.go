package server_test

import (
	"slices"
	"testing"

	"golang.org/x/crypto/ssh"

	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

func TestThePromptSaysThatTheLastPasswordWasWrong(t *testing.T) {
	t.Parallel()
	s := start(t, admission.Timeouts{}, "--password-file", apptest.WriteFile(t, "password", password))
	var asked []string
	tries := []string{"wrong", "wrong", password}
	enter(t, s, ssh.RetryableAuthMethod(ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		asked = append(asked, questions...)
		return tries[len(asked)-1 : len(asked)], nil
	}), len(tries)))
	if want := []string{"Password: ", "That was wrong. Password: ", "That was wrong. Password: "}; !slices.Equal(asked, want) {
		t.Errorf("asked %q, want %q", asked, want)
	}
}
