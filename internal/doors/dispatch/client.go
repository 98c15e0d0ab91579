// Package dispatch runs one request on one terminal or pipe: it reads the
// command line, signs the player in, picks the front end and reports how it
// ended.
package dispatch

import (
	"io"

	"codebreaker/internal/arena"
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
}

// Terminal is a client's PTY.
type Terminal struct {
	Term    string
	Size    painter.Size
	Resized <-chan painter.Size // only the full screen reads it
}

// Result is how a request ended.
type Result struct {
	Command string // the canonical word alone, safe in a log and as a metric's label
	Player  string // the name of whoever got in
	Status  int    // the exit status
	Err     error  // what went wrong; it never holds a secret or a sign-in code
}
