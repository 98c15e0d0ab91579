package report

import (
	"cmp"
	"iter"
	"slices"

	"codebreaker/internal/frontends/line"
)

const (
	// rowsAtOnce is how many rows are made without waiting for a turn. Most reports have no more.
	rowsAtOnce = 64
	// rowsInTurn is how many rows are made before others get their turn.
	rowsInTurn = 256
)

// paced is how a report goes through rows that may be many. After the first few,
// it makes them in turns that are shared with other clients, and sends each turn's
// output before it takes the next. So a client who reads slowly holds neither a
// turn nor the report's text. The rows stop early once the call has failed.
func paced[T any](c *Call, rows iter.Seq[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		next, stop := iter.Pull(rows)
		defer stop()
		more := c.failure == nil
		some := func(most int) {
			for made := 0; more && made < most; made++ {
				row, found := next()
				more = found && yield(row)
			}
		}
		turn := func() { c.Hold(func() { some(rowsInTurn) }) }
		for some(rowsAtOnce); more && c.failure == nil; {
			c.fail(c.Flush())
			if c.failure == nil {
				c.fail(c.Session.InTurn(turn))
			}
		}
	}
}

// printTable writes rows as a table, at the pace of [paced].
func printTable[T any](c *Call, aligns string, heading []string, rows []T, cells func(T) []string) {
	line.PrintRows(c.Out, aligns, heading, paced(c, slices.Values(rows)), cells)
}

// emitEach writes a line of JSON for each row, at the pace of [paced].
func emitEach[T any](c *Call, rows []T, json func(T) object) {
	for row := range paced(c, slices.Values(rows)) {
		c.emit(json(row))
	}
}

// fail notes what cut a report short, unless err is nil.
func (c *Call) fail(err error) { c.failure = cmp.Or(c.failure, err) }

// inTurn makes a fetch that may be large wait for its turn, as rows do.
func inTurn[T any](fetch func(*Call) (T, error)) func(*Call) (T, error) {
	return func(c *Call) (result T, err error) {
		stopped := c.Session.InTurn(func() { result, err = fetch(c) })
		return result, cmp.Or(stopped, err)
	}
}
