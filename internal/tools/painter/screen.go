package painter

import (
	"io"
	"sync"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"codebreaker/internal/tools/recent"
)

// These are all the modes that last from one frame to the next, and so all that
// a broken link can leave behind.
const (
	enterScreen = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor
	leaveScreen = ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor
	clearScreen = ansi.ResetStyle + ansi.CursorHomePosition + ansi.EraseEntireScreen
)

// screen knows what the terminal shows, and writes the difference to a new
// frame. Between frames the terminal's style is the default one.
type screen struct {
	out     io.Writer
	size    Size
	profile colorprofile.Profile

	entered bool
	known   bool // lines is what the terminal shows
	lines   []string
	ends    map[int]style // by row, for the few lines that end in a style
}

func (s *screen) resize(size Size) {
	s.size = size
	s.invalidate() // terminals crop or reflow as they please
}

// invalidate makes the next frame a full one.
func (s *screen) invalidate() { s.known = false }

// Programs share these, so an idle one holds no buffer, and a row that many
// screens start with is worked out once.
var (
	frameBuffers = sync.Pool{New: func() any { return new([]byte) }}
	paintedRows  = recent.New[rowChange, paintedRow](4096)
)

// paint shows a frame with one write, or none if nothing has changed.
func (s *screen) paint(lines []string) error { return s.paintWith(paintedRows, lines) }

func (s *screen) paintWith(painted recent.Cache[rowChange, paintedRow], lines []string) error {
	buffer := frameBuffers.Get().(*[]byte)
	defer frameBuffers.Put(buffer)
	// Wrapping is off during a frame, so that neither the last column nor a
	// character wider than expected can scroll the screen.
	out := (*buffer)[:0]
	out = append(out, ansi.ResetModeAutoWrap...)
	if !s.entered {
		out = append(out, enterScreen...)
	}
	if !s.known {
		out, s.lines, s.ends = append(out, clearScreen...), nil, nil
	}
	s.entered, s.known = true, true
	out = s.appendChanges(out, painted, lines[:min(len(lines), s.size.Height)])
	if len(out) == len(ansi.ResetModeAutoWrap) {
		return nil
	}
	out = append(out, ansi.SetModeAutoWrap...)
	*buffer = out
	_, err := s.out.Write(out)
	return err
}

func (s *screen) appendChanges(out []byte, painted recent.Cache[rowChange, paintedRow], lines []string) []byte {
	var pen, oldEnd, end style
	for row := range max(len(s.lines), len(lines)) {
		from, to := lineAt(s.lines, row, oldEnd), lineAt(lines, row, end)
		oldEnd, end = s.ends[row], s.ends[row]
		if from != to {
			change, spare := rowChange{from, to, row, s.size.Width, s.profile, pen}, out[len(out):]
			var result paintedRow
			if s.lines == nil { // a full frame, whose rows other screens have too
				result = painted.Get(change, func() paintedRow { return change.paint(spare).clone() })
			} else {
				result = change.paint(spare)
			}
			out, pen, end = append(out, result.out...), result.pen, result.end
			s.setEnd(row, end)
		}
	}
	s.lines = lines
	return pen.appendChange(out, style{})
}

func (s *screen) setEnd(row int, end style) {
	switch {
	case end == style{}:
		delete(s.ends, row)
	case s.ends == nil:
		s.ends = map[int]style{row: end}
	default:
		s.ends[row] = end
	}
}

func lineAt(lines []string, row int, start style) line {
	if row >= len(lines) {
		return line{}
	}
	return line{lines[row], start}
}

// restore undoes everything. A terminal without an alternate screen keeps the
// last frame, so the cursor first goes to an empty row below it.
func (s *screen) restore() error {
	if !s.entered {
		return nil
	}
	below := ansi.CursorPosition(1, min(len(s.lines)+1, s.size.Height))
	_, err := io.WriteString(s.out, ansi.ResetStyle+below+ansi.EraseLineRight+leaveScreen)
	return err
}
