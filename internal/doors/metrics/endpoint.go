package metrics

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"codebreaker/internal/arena"
)

const httpTimeout = 10 * time.Second

// Serve answers /metrics, /healthz and /readyz until the caller closes the server. Once ctx ends
// the node is draining: still healthy, but no longer ready.
func (m *Metrics) Serve(ctx context.Context, listener net.Listener, a *arena.Arena, log *slog.Logger) *http.Server {
	m.registry.MustRegister(prometheus.NewGaugeFunc(
		prometheus.GaugeOpts{Name: "codebreaker_solver_queue", Help: "Solver jobs that are waiting."},
		func() float64 { return float64(a.SolverQueue()) },
	))

	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		switch {
		case ctx.Err() != nil:
			http.Error(w, "draining", http.StatusServiceUnavailable)
		case a.Ready() != nil:
			http.Error(w, "the store is unavailable", http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(w, "ok")
		}
	})
	server := &http.Server{
		Handler:      mux,
		ReadTimeout:  httpTimeout,
		WriteTimeout: httpTimeout,
		IdleTimeout:  2 * time.Minute, // longer than a scrape interval
		ErrorLog:     slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	go func() { _ = server.Serve(listener) }() // it returns only after Close
	return server
}
