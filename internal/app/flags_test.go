package app_test

import (
	"fmt"
	"strings"
	"testing"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
)

func TestHelpNamesEveryFlagAndItsDefault(t *testing.T) {
	for _, args := range [][]string{{"help"}, {"--help"}, {"-h"}, {"serve", "--help"}, {"help", "serve"}} {
		result := apptest.Main("", args...)
		if result.Status != 0 || result.Stderr != "" {
			t.Errorf("%q: %+v", args, result)
		}
		wantContains(t, strings.Join(strings.Fields(result.Stdout), " "),
			"--listen", "(default :2222)", "--data-dir", "--store", `(default "sqlite")`, "--secret-file", `(default "secret.code")`,
			"--admin-keys", "--public-address", "--metrics-listen", "--log-format", "(default text)", "--log-level", "(default info)",
			"--max-connections", "(default 10000)", "--max-per-address", "(default 100)", "--idle-timeout", "(default 30m)",
			"--trusted-proxies", "CODEBREAKER_")
	}
	wantContains(t, apptest.Main("", "help").Stdout, "play [COMMAND ...]", "version")
	wantContains(t, apptest.Main("", "play", "--help").Stdout, "codebreaker play")
}

func TestVersionReportsTheBuild(t *testing.T) {
	var out strings.Builder
	status := app.Run(t.Context(), app.Process{Args: []string{"version"}, Stdout: &out, Version: "1.2.3"})
	if status != 0 || !strings.HasPrefix(out.String(), "codebreaker 1.2.3 (go1.") {
		t.Errorf("status %d, output %q", status, &out)
	}
	wantContains(t, apptest.Main("", "--version").Stdout, "codebreaker devel (go1.")
}

func TestMistakesInTheCommandLine(t *testing.T) {
	for line, causes := range map[string][]string{
		"sevre":                              {`"sevre"`, "serve"},
		"mastermind":                         {"codebreaker play"},
		"help nothing":                       {`"nothing"`},
		"serve now":                          {"takes no arguments"},
		"--data-dir here export":             {"goes first", "codebreaker export"},
		"--port 22":                          {"--port", "codebreaker help serve"},
		"-listen :22":                        {"two dashes"},
		"—listen :22":                        {"two dashes"},
		"export –store sqlite":               {"two dashes"},
		"сервер":                             {`"сервер"`},
		"se\x1b[2Jrve":                       {`"se\x1b[2Jrve"`},
		"--trusted-proxies прокси":           {`"прокси" is not`},
		"--listen":                           {"needs an argument"},
		"--listen 2222":                      {"--listen", "host:port"},
		"--listen :65536":                    {"--listen", "host:port"},
		"--metrics-listen localhost":         {"--metrics-listen", "host:port"},
		"--public-address ssh://host":        {"--public-address", "host:port"},
		"--public-address host;rm:22":        {"--public-address", "host:port"},
		"--log-format xml":                   {"json, logfmt, text"},
		"--log-level loud":                   {"debug, error, info, warn"},
		"--max-connections 0":                {"--max-connections", "1 or more"},
		"--max-per-address many":             {"--max-per-address", "1 or more"},
		"--idle-timeout 30":                  {"--idle-timeout", "30m"},
		"--idle-timeout=-1s":                 {"--idle-timeout", "30m"},
		"--trusted-proxies 10.0.0.0/33":      {"10.0.0.0/33", "10.0.0.0/8"},
		"play --data-dir":                    {"needs an argument"},
		"--listen 127.0.0.1:0 --store mysql": {"sqlite, memory or a postgres:// URL"},
		"--listen 127.0.0.1:0 --store postgres://127.0.0.1:port/db": {"cannot be parsed"},
	} {
		t.Run(line, func(t *testing.T) { wantFailure(t, apptest.Main("", strings.Fields(line)...), 2, causes...) })
	}
}

func TestAVariableSetsAFlagAndTheFlagWins(t *testing.T) {
	s := apptest.Start(t, apptest.Options{
		Env: []string{
			"CODEBREAKER_PUBLIC_ADDRESS=play.example.org:2200", "CODEBREAKER_STORE=memory", "CODEBREAKER_LOG_FORMAT=json",
			"CODEBREAKER_LISTEN=not even valid", "CODEBREAKER_METRICS_LISTEN=127.0.0.1:0",
		},
		Flags: []string{"--log-format", "logfmt", "--metrics-listen="},
	})
	wantContains(t, s.Stdout.String(), "ssh -p 2200 play.example.org")
	wantContains(t, s.Player("alice").Output("challenge"), "play.example.org")
	wantContains(t, s.Log.String(), "msg=started")
	if s.MetricsURL != "" {
		t.Error("an empty flag did not switch the metrics off")
	}
}

func TestFlagsTakeDigitsOfAnyScript(t *testing.T) {
	s := apptest.Start(t, apptest.Options{Flags: []string{
		"--store", "memory", "--listen", "۱۲۷.۰.۰.۱:۰", "--public-address", "ゲーム.example：２２００",
		"--max-per-address", "१", "--idle-timeout", "٣٠m", "--trusted-proxies", "１０.０.０.０/８،۱۲۷.۰.۰.۱",
	}})
	wantContains(t, s.Stdout.String(), "listening on 127.0.0.1:", "ssh -p 2200 ゲーム.example")
	wantWin(t, s.Connect(apptest.Login{From: "192.0.2.1"}))
	_, err := s.Dial(apptest.Login{From: "192.0.2.1"})
	wantContains(t, fmt.Sprint(err), "too many connections from your address")
}

func TestABadVariableIsNamed(t *testing.T) {
	var stderr strings.Builder
	status := app.Run(t.Context(), app.Process{Env: []string{"CODEBREAKER_MAX_CONNECTIONS=lots"}, Stderr: &stderr})
	wantFailure(t, apptest.Result{Status: status, Stderr: stderr.String()}, 2, "CODEBREAKER_MAX_CONNECTIONS",
		"1 or more")
}

func TestThePublicAddressInTheSSHLine(t *testing.T) {
	for address, want := range map[string]string{
		"example.org":        "ssh example.org\n",
		"example.org:22":     "ssh example.org\n",
		"[2001:db8::1]:2222": "ssh -p 2222 2001:db8::1\n",
		"2001:db8::1":        "ssh 2001:db8::1\n",
	} {
		s := apptest.Start(t, apptest.Options{Flags: []string{"--store", "memory", "--public-address", address}})
		wantContains(t, s.Stdout.String(), want)
	}
}
