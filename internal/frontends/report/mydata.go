package report

import (
	"codebreaker/internal/features/mydata"
	"codebreaker/internal/frontends/command"
)

func init() { reports[command.MyData] = myData }

// myData prints the same lines with and without --json.
func myData(c *Call) error {
	lines := func(yield func([]byte) bool) {
		for record, err := range mydata.Records(c.Session) {
			if c.fail(err); err != nil || !yield(record.JSON) {
				return
			}
		}
	}
	nothing := true
	for line := range paced(c, lines) {
		_, err := c.Verbatim.Write(line)
		c.fail(err)
		nothing = false
	}
	if nothing && c.failure == nil {
		c.Aside("Nothing is stored about you.")
	}
	return c.failure
}
