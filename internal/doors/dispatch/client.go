// Package dispatch runs one request on one terminal or pipe: it reads the
// command line, signs the player in, picks the front end and reports how it
// ended.
package dispatch

import (
	"cmp"
	"fmt"
	"io"
	"math"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/painter"
)

// Client is the other end of a request.
type Client struct {
	// Visitor has User, Key, Address and Admin from the caller. The rest comes
	// from the command line.
	Visitor arena.Visitor
	Command string // as it was sent

	// The raw streams. With a Terminal, Run ends lines with CRLF itself. A read
	// of In may still be pending when Run returns; closing In ends it.
	In       io.Reader
	Out, Err io.Writer

	Env      []string  // the client's variables, as NAME=value
	Terminal *Terminal // nil without a PTY
	Version  string

	// Entered, if set, is called once the visitor has been let in.
	Entered func(s *arena.Session)

	// Back is the place that a browser was at, if any; see [command.ParsePlace]. The menu tells Placed of each new one.
	Placed func(command string)
	Back   string
}

// Complain writes a line to stderr for a door, before Run or in place of it.
func (c *Client) Complain(text string) {
	fmt.Fprint(c.Err, "codebreaker: ", text, phrase.If(c.Terminal != nil, "\r"), "\n")
}

// Terminal is a client's window.
type Terminal struct {
	Term    string
	Size    painter.Size      // at the start
	Resized chan painter.Size // only the full screen reads it
	Page    painter.Page      // set if the terminal is a web page
	latest  painter.Size
}

// NewTerminal takes the value of TERM, and the size as Resize does.
func NewTerminal(term string, width, height uint32) *Terminal {
	t := &Terminal{Term: term, Resized: make(chan painter.Size, 1)}
	t.Resize(width, height)
	t.Size = <-t.Resized
	return t
}

// Resize is for one goroutine, and never waits: a size that nobody has read yet
// is replaced by the new one. A dimension of zero is unknown, and stays as it was.
func (t *Terminal) Resize(width, height uint32) {
	// This only makes them fit any int: the painter clamps the window.
	t.latest.Width = cmp.Or(int(min(width, math.MaxInt16)), t.latest.Width)
	t.latest.Height = cmp.Or(int(min(height, math.MaxInt16)), t.latest.Height)
	select {
	case <-t.Resized:
	default:
	}
	t.Resized <- t.latest
}

// Result is how a request ended.
type Result struct {
	Command string // the canonical word alone, safe in a log and as a metric's label
	Player  string // the name of whoever got in
	Status  int    // the exit status
	Err     error  // what went wrong; it never holds a secret or a sign-in code
}
