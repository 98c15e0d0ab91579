package main

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

const kib, mib = 1 << 10, 1 << 20

// timings are the samples of one latency.
type timings []time.Duration

// percentile is in milliseconds, by nearest rank.
func (t timings) percentile(p int) float64 {
	if len(t) == 0 {
		return 0
	}
	slices.Sort(t)
	return milliseconds(t[(len(t)*p+99)/100-1])
}

// mean is in milliseconds.
func (t timings) mean() (ms float64) {
	for _, d := range t {
		ms += milliseconds(d) / float64(len(t))
	}
	return ms
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// table prints rows with their cells lined up.
type table struct {
	trial
	cells *tabwriter.Writer
}

func (b *bench) table(titleFormat string, args ...any) table {
	b.check()
	fmt.Fprintf(b.out, "\n"+titleFormat+"\n", args...)
	return table{b.trial, tabwriter.NewWriter(b.out, 0, 0, 2, ' ', 0)}
}

func (t table) row(cells ...any) {
	var line strings.Builder
	for _, cell := range cells {
		if number, ok := cell.(float64); ok {
			cell = figure(number)
		}
		fmt.Fprint(&line, "\t", cell)
	}
	fmt.Fprintln(t.cells, line.String())
}

// compare adds a row with a baseline's figure, the figure that is judged, and their ratio.
func (t table) compare(label string, base, value, most float64, baseline string) {
	t.row(label, base, value, ratio(value, base, most, baseline))
}

func (t table) print() {
	t.check()
	t.must(t.cells.Flush())
}

// figure keeps three digits, or all of those before the point.
func figure(number float64) string {
	if number >= 100 || number <= -100 {
		return fmt.Sprintf("%.0f", number)
	}
	return fmt.Sprintf("%.3g", number)
}

// verdict holds a value against the most that it may be.
func verdict(value, most float64, unit string) string {
	word := "MISSED"
	if value <= most {
		word = "met"
	}
	return fmt.Sprintf("%s: %s%s, at most %s", word, figure(value), unit, figure(most))
}

// ratio is the verdict on a value as a multiple of a baseline, which it names.
func ratio(value, base, most float64, baseline string) string {
	return verdict(value/base, most, " x "+baseline)
}
