package painter

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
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
	content string
	lines   []line
}

func (s *screen) resize(size Size) {
	s.size = size
	s.invalidate() // terminals crop or reflow as they please
}

// invalidate makes the next frame a full one.
func (s *screen) invalidate() { s.known = false }

// paint shows a frame with one write, or none if nothing has changed.
func (s *screen) paint(content string) error {
	b := frameBuffers.Get().(*frameBuffer)
	defer frameBuffers.Put(b)
	return s.paintWith(b, content)
}

func (s *screen) paintWith(b *frameBuffer, content string) error {
	// Wrapping is off during a frame, so that neither the last column nor a
	// character wider than expected can scroll the screen.
	b.out, b.profile = append(b.out[:0], ansi.ResetModeAutoWrap...), s.profile

	if !s.entered {
		b.out = append(b.out, enterScreen...)
	}
	if !s.known {
		b.out = append(b.out, clearScreen...)
		s.lines = slices.Delete(s.lines, 0, len(s.lines))
	}
	s.paintChange(b, content)
	s.entered, s.known, s.content = true, true, content
	if len(b.out) == len(ansi.ResetModeAutoWrap) {
		return nil
	}
	b.out = append(b.out, ansi.SetModeAutoWrap...)
	_, err := s.out.Write(b.out)
	return err
}

// change is all that decides the bytes between two frames.
type change struct {
	from, to string
	known    bool
	size     Size
	profile  colorprofile.Profile
}

// paintChange repeats the frameBuffer's last change if this one is the same, as it is
// for a room's spectators, who all go from one frame to the next together.
func (s *screen) paintChange(b *frameBuffer, content string) {
	next := change{s.content, content, s.known, s.size, s.profile}
	if next == b.last {
		b.out = append(b.out, b.lastOut...)
		s.lines = replaced(s.lines, b.lastLines)
		return
	}
	start := len(b.out)
	s.paintLines(b, content)
	b.setStyle(style{})
	b.last, b.lastOut, b.lastLines = next, append(b.lastOut[:0], b.out[start:]...), replaced(b.lastLines, s.lines)
}

// replaced leaves no old line behind, as one would keep its whole frame alive.
func replaced(old, next []line) []line { return slices.Replace(old, 0, len(old), next...) }

func (s *screen) paintLines(b *frameBuffer, content string) {
	height := min(strings.Count(content, "\n")+1, s.size.Height)
	if missing := height - len(s.lines); missing > 0 {
		s.lines = append(s.lines, make([]line, missing)...)
	}
	var carried style
	for row, old := range s.lines {
		var next line
		if row < height {
			next.text, content, _ = strings.Cut(content, "\n")
			next.start, next.end = carried, old.end
		}
		if next.text != old.text || next.start != old.start {
			b.old, _ = old.appendCells(b.old[:0], s.size.Width)
			b.next, next.end = next.appendCells(b.next[:0], s.size.Width)
			b.paintRow(row)
		}
		// Also when it is the same, or the old text would keep its whole frame alive.
		s.lines[row], carried = next, next.end
	}
	s.lines = slices.Delete(s.lines, height, len(s.lines))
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

// frameBuffer is the scratch space for one frame. Programs share a few, so an idle
// one holds no buffer.
type frameBuffer struct {
	out       []byte
	profile   colorprofile.Profile
	style     style // the terminal's, after out
	old, next []cell

	last      change
	lastOut   []byte
	lastLines []line
}

var frameBuffers = sync.Pool{New: func() any { return new(frameBuffer) }}

// shortGap is the most unchanged cells that are written again, not jumped over.
const shortGap = 4

// paintRow turns the cells in b.old into those in b.next.
func (b *frameBuffer) paintRow(row int) {
	certain := min(certainColumns(b.old), certainColumns(b.next))
	cursor := -1
	for column := range min(certain, len(b.next)) {
		if b.next[column] == cellAt(b.old, column) {
			continue
		}
		if cursor < 0 || column-cursor > shortGap {
			b.moveTo(row, column)
			cursor = column
		}
		b.write(b.next[cursor : column+1])
		cursor = column + 1
	}

	// From the first uncertain column on, erase and write everything in one run.
	from := min(certain, len(b.next))
	if slices.Equal(b.old[min(from, len(b.old)):], b.next[from:]) {
		return
	}
	if cursor != from {
		b.moveTo(row, from)
	}
	if from < len(b.old) {
		b.setStyle(style{})
		b.out = append(b.out, ansi.EraseLineRight...)
	}
	b.write(b.next[from:])
}

// certainColumns counts the columns in which a cell's index is its column.
func certainColumns(cells []cell) int {
	if index := slices.IndexFunc(cells, func(c cell) bool { return !c.oneColumn }); index >= 0 {
		return index
	}
	return maxWidth
}

func cellAt(cells []cell, column int) cell {
	if column < len(cells) {
		return cells[column]
	}
	return blank
}

func (b *frameBuffer) write(cells []cell) {
	for _, c := range cells {
		b.setStyle(c.style)
		b.out = append(b.out, c.text...)
	}
}

func (b *frameBuffer) setStyle(next style) {
	if next != b.style {
		next = next.within(b.profile)
		b.out, b.style = b.style.appendChange(b.out, next), next
	}
}

func (b *frameBuffer) moveTo(row, column int) {
	b.out = strconv.AppendInt(append(b.out, "\x1b["...), int64(row+1), 10)
	b.out = strconv.AppendInt(append(b.out, ';'), int64(column+1), 10)
	b.out = append(b.out, 'H')
}
