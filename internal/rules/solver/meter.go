package solver

import "math"

// A step is about a nanosecond of work on a current server core.
const (
	million            = 1_000_000
	stepsBetweenPauses = 250_000
)

// meter counts the steps of one request. Every long loop spends from it and
// unwinds when it says no, so the meter is also how work is paced and stopped.
type meter struct {
	spent, limit int64
	nextPause    int64
	pause        func() error // may rest; an error ends the work
	err          error
}

func newMeter(pause func() error) *meter {
	return &meter{limit: math.MaxInt64, pause: pause}
}

// spend reports whether the work may go on.
func (m *meter) spend(steps int) bool {
	m.spent += int64(steps)
	if m.spent >= m.nextPause {
		m.takePause()
	}
	return m.ok()
}

func (m *meter) ok() bool { return m.spent <= m.limit && m.err == nil }

func (m *meter) takePause() {
	m.nextPause = m.spent + stepsBetweenPauses
	if m.err == nil {
		m.err = m.pause()
	}
}

// within gives work a budget, inside any that is in force, and reports whether
// the budget was enough.
func (m *meter) within(steps int64, work func()) (finished bool) {
	outer := m.limit
	m.limit = min(outer, m.spent+steps)
	work()
	finished = m.ok()
	m.limit = outer
	return finished
}
