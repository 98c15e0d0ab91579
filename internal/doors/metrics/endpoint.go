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

// Endpoint is the HTTP server for /metrics, /healthz and /readyz.
type Endpoint struct {
	server   *http.Server
	listener net.Listener
}

// Listen serves on address until Close. Once ctx ends the server is draining:
// still healthy, but no longer ready.
func (m *Metrics) Listen(ctx context.Context, address string, a *arena.Arena, log *slog.Logger) (*Endpoint, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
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
	return &Endpoint{server: server, listener: listener}, nil
}

// Addr is the address that was bound.
func (e *Endpoint) Addr() net.Addr { return e.listener.Addr() }

// Close stops serving at once.
func (e *Endpoint) Close() error { return e.server.Close() }
