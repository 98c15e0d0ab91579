package tui

import (
	"slices"
	"strings"

	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/recent"
	"codebreaker/tui/internal/layout"
	"codebreaker/tui/internal/look"
)

const (
	minWidth, minHeight     = 40, 15
	usualWidth, usualHeight = 80, 24

	margins = 2

	// tallHeight is the lowest window that gets blank lines between the parts of a page.
	tallHeight = 20
	// frameHeight is the lines that the header, the status and the keys take in such a window.
	frameHeight = 4
	// With these, even the smallest window keeps a line for the body.
	maxNoticeLines, maxMessageLines, maxFooterLines = 3, 5, 10
)

// page is what a screen has to show. The frame around it is the same for all.
type page struct {
	titles []string // the longest that fits is shown; none leaves out the header
	corner string   // top right, in place of the player's name

	// body draws what fits in the space that the rest of the page leaves.
	body func(width, height int) []string

	note   string   // a line that is always there
	result []string // how the game ended, which no message covers
	status []string // shown while there is no message
	keys   []keyHint

	// framed is for a body with an edge of its own: it fits, and needs no gap under the title.
	framed bool

	// A page that can use more than the usual window says how much.
	wantWidth, wantHeight int
}

// keyHint is a key and what it does.
type keyHint struct{ key, does string }

var backHint, leaveHint, helpHint = keyHint{"esc", "back"}, keyHint{"q", "quit"}, keyHint{"?", "help"}

// hintIf is a hint that is left out unless it applies.
func hintIf(applies bool, key, does string) keyHint { return keyHint{phrase.If(applies, key), does} }

// innerWidth is the width of a page's body.
func (v *visit) innerWidth(want int) int {
	return min(v.width, max(usualWidth, want+margins)) - margins
}

func (v *visit) isTall() bool { return v.height >= tallHeight }

// draw frames a page and centers it in the window.
func (v *visit) draw(p page) []string {
	width := v.innerWidth(p.wantWidth)
	height := min(v.height, max(usualHeight, p.wantHeight))

	head := v.header(p, width)
	foot := v.footer(p, width)
	bodyHeight := max(height-len(head)-len(foot), 1)

	above, margin := (v.height-height)/2, layout.Spaces((v.width-width)/2)
	top := above + len(head)
	v.last.bodyTop, v.last.margin = top, margin
	if v.drawn.width != width || v.drawn.look != v.look {
		v.drawn = drawnPage{}
	}

	lines := make([]string, top+bodyHeight+len(foot))
	copy(lines[above:], head)
	copy(lines[top:top+bodyHeight], p.body(width, bodyHeight))
	copy(lines[top+bodyHeight:], foot)
	for y := above; y < len(lines); y++ {
		line := lines[y]
		if end, same := v.drawn.ending(y, margin, line); same && end == v.drawn.lines[y] {
			lines[y] = end
			continue
		}
		if inBody := y >= top && y < top+bodyHeight; !inBody || !p.framed {
			line = layout.Clip(line, width)
		}
		lines[y] = recent.Join(margin, v.look.Fit(line))
	}
	v.drawn = drawnPage{lines, width, v.look}
	return lines
}

// drawnPage is the page that was drawn last. A line that has not changed is reused from it.
type drawnPage struct {
	lines []string
	width int
	look  *look.Look
}

// ending reports whether line y ends with the pieces, and returns that end.
func (d drawnPage) ending(y int, pieces ...string) (end string, same bool) {
	if y >= len(d.lines) {
		return "", false
	}
	rest := d.lines[y]
	for _, piece := range slices.Backward(pieces) {
		if rest, same = strings.CutSuffix(rest, piece); !same {
			return "", false
		}
	}
	return d.lines[y][len(rest):], true
}

// bodyLine joins the pieces of a line of the body. Most lines are as they were, and take no new memory.
func (v *visit) bodyLine(y int, pieces ...string) string {
	if end, same := v.drawn.ending(v.last.bodyTop+y, pieces...); same {
		return end
	}
	// draw joins the margin to this line next. Joining it here too lets the two share one string.
	return recent.Join(append(append(make([]string, 0, 8), v.last.margin), pieces...)...)[len(v.last.margin):]
}

func (v *visit) header(p page, width int) []string {
	var lines []string
	if len(p.titles) > 0 {
		lines = append(lines, v.titleLine(p, width))
	}
	if v.notice != "" {
		notice := layout.Wrap("Notice: "+v.notice, width-2)
		for _, line := range notice[:min(len(notice), maxNoticeLines)] {
			lines = append(lines, v.look.WarnBadge.On(" "+layout.Left(line, width-1)))
		}
	} else if v.isTall() && !p.framed {
		lines = append(lines, "")
	}
	return lines
}

func (v *visit) titleLine(p page, width int) string {
	if width < 60 {
		space := width - layout.Width(p.corner) - 1
		return layout.Spread(v.look.Accent.On(layout.Clip(layout.First(space, p.titles...), space)), p.corner, width)
	}
	corner := p.corner
	if corner == "" {
		corner = v.look.Dim.On(phrase.OwnName(v.session))
	}
	brand := v.look.Badge.On(" CODEBREAKER ") + "  "
	title := layout.First(width-layout.Width(brand+p.corner)-2, p.titles...)
	return layout.Spread(brand+v.look.Strong.On(title), corner, width)
}

func (v *visit) footer(p page, width int) []string {
	status := p.status
	if v.message.text != "" {
		status = wrapIn(v.message.ink, v.message.text, width)
	}
	lines := slices.Concat(p.result, status[:min(len(status), maxMessageLines)])
	if len(lines) == 0 {
		lines = []string{""}
	}
	if p.note != "" {
		lines = append(lines, p.note)
	}
	if v.look.Browser {
		v.extras.hints = p.keys
	} else {
		lines = append(lines, v.keyLines(p.keys, width)...)
	}
	return lines[max(len(lines)-maxFooterLines, 0):]
}

type keyLinesKey struct {
	look  *look.Look
	width int
	hints [13]keyHint
}

// sharedKeyLines has the key lines in use, which are few and on every screen.
var sharedKeyLines = recent.New[keyLinesKey, []string](1024)

func (v *visit) keyLines(hints []keyHint, width int) []string {
	key := keyLinesKey{look: v.look, width: width}
	if copy(key.hints[:], hints) < len(hints) {
		return v.drawKeyLines(hints, width)
	}
	return sharedKeyLines.Get(key, func() []string { return v.drawKeyLines(hints, width) })
}

// drawKeyLines shows as many hints as fit. The last one says how to leave, so it is always kept.
func (v *visit) drawKeyLines(hints []keyHint, width int) []string {
	const gap = "  "
	most := 1
	if width < 70 {
		most = 2
	}
	var texts []string
	for _, hint := range hints {
		if hint.key != "" {
			texts = append(texts, v.look.Accent.On(hint.key)+" "+v.look.Dim.On(hint.does))
		}
	}
	for ; ; texts = slices.Delete(texts, len(texts)-2, len(texts)-1) {
		if lines := layout.Pack(texts, gap, width); len(lines) <= most {
			return lines
		}
	}
}
