package web

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/coder/websocket"

	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/painter"
	"codebreaker/internal/tools/recent"
	"codebreaker/tui"
)

// shown is what a page has been sent. A frame holds only what differs from it:
//
//	{"rows": {"3": [RUN, ...], ...}, "controls": CONTROLS}
type shown struct {
	site, code string // the page's origin, and the sign-in code that it came with
	lines      []string
	width      int
	controls   tui.Controls
}

type controls struct {
	tui.Controls
	Pegs []painter.TextRun `json:"pegs,omitempty"`
	URL  string            `json:"url"` // for the address bar
}

type row struct {
	line  string
	width int
}

// encodedRows works out a row that many pages show once.
var encodedRows = recent.New[row, []byte](4096)

func (r row) encode() []byte {
	text, _ := json.Marshal(append([]painter.TextRun{}, painter.TextRuns(r.line, r.width)...)) // nothing in it can fail
	return text
}

// Show implements painter.Page.
func (t *tab) Show(model tea.Model, size painter.Size) error {
	s, lines := &t.shown, painter.LinesOf(model)
	lines = lines[:min(len(lines), size.Height)]
	frame := append(make([]byte, 0, 1024), `{"rows":{`...)
	changed := false
	for y := range max(len(lines), len(s.lines)) {
		next := row{lineAt(lines, y), size.Width}
		if next == (row{lineAt(s.lines, y), s.width}) {
			continue
		}
		if changed {
			frame = append(frame, ',')
		}
		frame = append(strconv.AppendInt(append(frame, '"'), int64(y), 10), `":`...)
		frame, changed = append(frame, encodedRows.Get(next, next.encode)...), true
	}
	frame, s.lines, s.width = append(frame, '}'), lines, size.Width

	if next := tui.ControlsOf(model); !reflect.DeepEqual(next, s.controls) {
		frame, s.controls, changed = append(append(frame, `,"controls":`...), s.encode(next)...), next, true
	}
	if !changed {
		return nil
	}
	return t.write(websocket.MessageText, append(frame, '}'))
}

// encode leaves out a sign-in code that the page's cookie already has.
func (s *shown) encode(next tui.Controls) []byte {
	words, _, _ := strings.Cut(next.Place, ";")
	c := controls{Controls: next, URL: cmp.Or(views.Invitation{Web: s.site, Words: words}.URL(), "/")}
	for _, peg := range next.Pegs {
		c.Pegs = append(c.Pegs, painter.TextRuns(peg, 1)...)
	}
	if c.Code == s.code {
		c.Code = ""
	}
	s.code = next.Code
	text, _ := json.Marshal(c) // nothing in it can fail
	return text
}

func lineAt(lines []string, y int) string {
	if y < len(lines) {
		return lines[y]
	}
	return ""
}
