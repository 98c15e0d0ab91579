package app

import (
	"fmt"
	"io"
	"time"

	"codebreaker/internal/frontends/phrase"
)

// progress counts records, and shows the count on one line of a terminal.
type progress struct {
	terminal io.Writer // nil to show nothing
	verb     string
	records  int
	shownAt  time.Time
	width    int

	file io.Seeker // that is being read, if its size is known
	size int64
}

func newProgress(stderr io.Writer, verb string) *progress {
	p := &progress{verb: verb}
	if _, ok := terminalOf(stderr); ok {
		p.terminal = stderr
	}
	return p
}

func (p *progress) String() string { return p.verb + " " + phrase.Plural(p.records, "record") }

func (p *progress) update(records int) {
	p.records = records
	if p.terminal == nil || time.Since(p.shownAt) < time.Second/10 {
		return
	}
	line := p.String() + " so far"
	if p.size > 0 {
		if read, err := p.file.Seek(0, io.SeekCurrent); err == nil {
			line += fmt.Sprintf(" (%d%%)", 100*read/p.size)
		}
	}
	fmt.Fprintf(p.terminal, "\r%-*s", p.width, line)
	p.shownAt, p.width = time.Now(), max(p.width, len(line))
}

func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprintf(p.terminal, "\r%*s\r", p.width, "")
	}
}
