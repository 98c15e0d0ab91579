// Package metrics counts what the server does, for Prometheus, and answers
// health checks. Every label is a word of the program's, never a client's.
package metrics

import (
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// Metrics are one server's series, and its arena's Meter. They are safe for
// concurrent use.
type Metrics struct {
	registry *prometheus.Registry

	connections prometheus.Gauge
	admitted    prometheus.Counter
	closed      *prometheus.CounterVec
	refusals    *prometheus.CounterVec
	requests    *prometheus.CounterVec

	games         *prometheus.CounterVec
	guesses       prometheus.Histogram
	store         *prometheus.HistogramVec
	storeFailures *prometheus.CounterVec
}

// New returns series that all start at zero.
func New(version string) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	counters := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	factory.NewGauge(prometheus.GaugeOpts{
		Name: "codebreaker_build_info", Help: "Always 1.", ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)

	m := &Metrics{
		registry: registry,
		connections: factory.NewGauge(prometheus.GaugeOpts{Name: "codebreaker_open_connections",
			Help: "Admitted connections that are open."}),
		admitted: factory.NewCounter(prometheus.CounterOpts{Name: "codebreaker_connections_total",
			Help: "Connections admitted."}),
		closed:   counters("codebreaker_disconnects_total", "Connections that have ended, admitted or not.", "reason"),
		refusals: counters("codebreaker_refusals_total", "Connections, channels and requests refused.", "reason"),
		requests: counters("codebreaker_requests_total", "Commands that have ended, by exit status.",
			"command", "status"),

		games: counters("codebreaker_games_total", "Games that have ended.", "kind", "variant", "outcome"),
		guesses: factory.NewHistogram(latency("codebreaker_guess_seconds",
			"Time from a guess to its stored feedback.")),
		store: factory.NewHistogramVec(latency("codebreaker_store_seconds", "Time in a store transaction."),
			[]string{"operation"}),
		storeFailures: counters("codebreaker_store_failures_total", "Store transactions that failed.", "operation"),
	}
	// An alert on an increase misses the failure with which a series appears.
	m.storeFailures.WithLabelValues("read")
	m.storeFailures.WithLabelValues("write")
	return m
}

// latency describes a histogram from a quarter of a millisecond to 8 seconds.
func latency(name, help string) prometheus.HistogramOpts {
	return prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(0.00025, 2, 16)}
}

// Connected counts an admitted connection, until gone is called.
func (m *Metrics) Connected() (gone func()) {
	m.admitted.Inc()
	m.connections.Inc()
	return m.connections.Dec
}

// Closed counts the end of a connection.
func (m *Metrics) Closed(reason string) { m.closed.WithLabelValues(reason).Inc() }

// Refused counts a refusal.
func (m *Metrics) Refused(reason string) { m.refusals.WithLabelValues(reason).Inc() }

// Requested counts a command, by its canonical word.
func (m *Metrics) Requested(command string, status int) {
	m.requests.WithLabelValues(command, strconv.Itoa(status)).Inc()
}

// GameEnded counts a finished game.
func (m *Metrics) GameEnded(kind, variant, outcome string) {
	m.games.WithLabelValues(kind, variant, outcome).Inc()
}

// GuessTook records the time from a guess to its stored feedback.
func (m *Metrics) GuessTook(took time.Duration) { m.guesses.Observe(took.Seconds()) }

// StoreTook records a read or a write.
func (m *Metrics) StoreTook(operation string, took time.Duration, failed bool) {
	m.store.WithLabelValues(operation).Observe(took.Seconds())
	if failed {
		m.storeFailures.WithLabelValues(operation).Inc()
	}
}
