package painter

import (
	"slices"
	"strconv"
	"sync"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// rowChange is all that decides the bytes from one row to the next.
type rowChange struct {
	from, to   line
	row, width int
	profile    colorprofile.Profile
	pen        style // the terminal's style beforehand
}

// paintedRow is the outcome of a rowChange.
type paintedRow struct {
	out      []byte
	pen, end style // the terminal's style afterwards, and the one that the new line ends in
}

func (r paintedRow) clone() paintedRow { return paintedRow{slices.Clone(r.out), r.pen, r.end} }

// paint may put its bytes in the capacity of spare.
func (c rowChange) paint(spare []byte) paintedRow {
	b := rowBuffers.Get().(*rowBuffer)
	defer rowBuffers.Put(b)
	var end style
	b.out, b.profile, b.style, b.characters = spare, c.profile, c.pen, b.characters[:0]
	b.skipped = skipShared(&c.from, &c.to)
	b.old, _ = b.appendCells(b.old[:0], c.from, c.width-b.skipped)
	b.next, end = b.appendCells(b.next[:0], c.to, c.width-b.skipped)
	b.paintRow(c.row)
	return paintedRow{b.out, b.style, end}
}

// rowBuffer is the scratch space for one row.
type rowBuffer struct {
	out       []byte
	profile   colorprofile.Profile
	style     style // the terminal's, after out
	skipped   int   // the columns before old and next
	old, next []cell
	characters
}

var rowBuffers = sync.Pool{New: func() any { return new(rowBuffer) }}

// shortGap is the most unchanged cells that are written again, not jumped over.
const shortGap = 4

// paintRow turns the cells in b.old into those in b.next.
func (b *rowBuffer) paintRow(row int) {
	certain := min(b.certainColumns(b.old), b.certainColumns(b.next))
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
func (all characters) certainColumns(cells []cell) int {
	for index, c := range cells {
		if c.code < 0 && !all[^c.code].oneColumn {
			return index
		}
	}
	return maxWidth
}

func cellAt(cells []cell, column int) cell {
	if column < len(cells) {
		return cells[column]
	}
	return blank
}

func (b *rowBuffer) write(cells []cell) {
	for _, c := range cells {
		b.setStyle(c.style)
		b.out = b.appendText(b.out, c.code)
	}
}

func (b *rowBuffer) setStyle(next style) {
	if next != b.style {
		next = next.within(b.profile)
		b.out, b.style = b.style.appendChange(b.out, next), next
	}
}

func (b *rowBuffer) moveTo(row, column int) {
	b.out = strconv.AppendInt(append(b.out, "\x1b["...), int64(row+1), 10)
	b.out = strconv.AppendInt(append(b.out, ';'), int64(b.skipped+column+1), 10)
	b.out = append(b.out, 'H')
}
