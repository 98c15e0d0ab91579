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
	out      string
	pen, end style // the terminal's style afterwards, and the one that the new line ends in
}

func (c rowChange) paint() paintedRow {
	b := rowBuffers.Get().(*rowBuffer)
	defer rowBuffers.Put(b)
	var end style
	b.out, b.profile, b.style = b.out[:0], c.profile, c.pen
	b.old, _ = c.from.appendCells(b.old[:0], c.width)
	b.next, end = c.to.appendCells(b.next[:0], c.width)
	b.paintRow(c.row)
	return paintedRow{string(b.out), b.style, end}
}

// rowBuffer is the scratch space for one row.
type rowBuffer struct {
	out       []byte
	profile   colorprofile.Profile
	style     style // the terminal's, after out
	old, next []cell
}

var rowBuffers = sync.Pool{New: func() any { return new(rowBuffer) }}

// shortGap is the most unchanged cells that are written again, not jumped over.
const shortGap = 4

// paintRow turns the cells in b.old into those in b.next.
func (b *rowBuffer) paintRow(row int) {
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

func (b *rowBuffer) write(cells []cell) {
	for _, c := range cells {
		b.setStyle(c.style)
		b.out = append(b.out, c.text...)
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
	b.out = strconv.AppendInt(append(b.out, ';'), int64(column+1), 10)
	b.out = append(b.out, 'H')
}
