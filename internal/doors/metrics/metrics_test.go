package metrics_test

import (
	"log/slog"
	"net"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"codebreaker/internal/arena"
	"codebreaker/internal/doors/metrics"
	"codebreaker/internal/state/store"
	"codebreaker/internal/testing/apptest"
)

func TestTheSeriesFollowWhatPlayersDo(t *testing.T) {
	s := apptest.Start(t, apptest.Options{Flags: []string{"--metrics-listen", "127.0.0.1:0"}})
	alice, bob := s.Player("alice"), s.Guest("bob")
	alice.Run("MasterMild --secret 1234", "0000\n1234\n")
	bob.Run("mastermind --secret 1122 --guesses 1", "1111\n")
	bob.Run("nonsense", "")
	bob.Run("admin status", "")
	bob.Close()
	s.Log.WaitFor("end=closed")

	for series, want := range map[string]float64{
		`codebreaker_open_connections`:                                             1,
		`codebreaker_connections_total`:                                            2,
		`codebreaker_disconnects_total{reason="closed"}`:                           1,
		`codebreaker_refusals_total{reason="not_admin"}`:                           1,
		`codebreaker_requests_total{command="mild",status="0"}`:                    1,
		`codebreaker_requests_total{command="unknown",status="2"}`:                 1,
		`codebreaker_games_total{kind="solo",outcome="won",variant="mild"}`:        1,
		`codebreaker_games_total{kind="solo",outcome="lost",variant="mastermind"}`: 1,
		`codebreaker_guess_seconds_count`:                                          3,
		`codebreaker_build_info{version="devel"}`:                                  1,
	} {
		if got := s.Metric(series); got != want {
			t.Errorf("%s is %v, want %v", series, got, want)
		}
	}
	for _, series := range []string{`codebreaker_store_seconds_sum{operation="write"}`, "go_goroutines"} {
		if s.Metric(series) <= 0 {
			t.Errorf("%s is missing", series)
		}
	}

	manual, err := os.ReadFile("../../../docs/reference/monitoring.md")
	apptest.Must(t, err)
	_, body := s.Get("/metrics")
	apptest.WantContains(t, body, "\ncodebreaker_solver_queue 0\n",
		`codebreaker_store_failures_total{operation="write"} 0`)
	for _, match := range regexp.MustCompile(`# TYPE (codebreaker_\w+)`).FindAllStringSubmatch(body, -1) {
		if !strings.Contains(string(manual), "`"+match[1]+"`") {
			t.Errorf("monitoring.md does not list %s", match[1])
		}
	}
}

func TestReadinessFollowsTheStoreAndHealthDoesNot(t *testing.T) {
	db, err := store.Open(t.Context(), store.Config{Location: "memory"})
	apptest.Must(t, err)
	world, err := arena.Open(t.Context(), arena.Config{Store: db})
	apptest.Must(t, err)
	defer world.Close()
	endpoint, err := net.Listen("tcp", "127.0.0.1:0")
	apptest.Must(t, err)
	defer metrics.New("test").Serve(t.Context(), endpoint, world, slog.New(slog.DiscardHandler)).Close()
	want := func(path string, status int) {
		t.Helper()
		response, err := http.Get("http://" + endpoint.Addr().String() + path)
		apptest.Must(t, err)
		response.Body.Close()
		if response.StatusCode != status {
			t.Errorf("%s: %s, want %d", path, response.Status, status)
		}
	}

	want("/readyz", http.StatusOK)
	want("/debug/pprof/", http.StatusNotFound)
	apptest.Must(t, db.Close())
	want("/readyz", http.StatusServiceUnavailable)
	want("/healthz", http.StatusOK)
}
