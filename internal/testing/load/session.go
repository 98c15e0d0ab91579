package main

import (
	"io"
	"regexp"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"
)

// session is one command on a client's connection. Its user reads the output.
type session struct {
	*ssh.Session
	client *client
	input  io.Writer
	output io.Reader
}

// open returns a new session, with no command yet.
func (c *client) open() session {
	opened, err := c.conn.NewSession()
	c.must(err)
	input, err := opened.StdinPipe()
	c.must(err)
	output, err := opened.StdoutPipe()
	c.must(err)
	return session{opened, c, input, output}
}

// begin starts a command beside the client's own session.
func (c *client) begin(command string) session {
	s := c.open()
	c.must(s.Start(command))
	return s
}

// write has no error, as a failure ends the output too.
func (s session) write(text string) { _, _ = io.WriteString(s.input, text) }

// closeAfter ends a session whose output might never come.
func (s session) closeAfter(d time.Duration) *time.Timer {
	return time.AfterFunc(d, func() { s.Close() })
}

// readUntil reads on until what it has read matches, and returns that.
func (s session) readUntil(pattern *regexp.Regexp) (seen []byte) {
	for buffer := make([]byte, 4<<10); !pattern.Match(seen); {
		n, err := s.output.Read(buffer)
		if seen = append(seen, buffer[:n]...); err != nil {
			s.client.fatalf("%s: a command ended without %s, after %q", s.client.name, pattern, seen)
		}
	}
	return seen
}

// run runs a command that prints and exits, with this input.
func (c *client) run(command, input string) (output []byte, took time.Duration) {
	began := time.Now()
	s, err := c.conn.NewSession()
	c.must(err)
	s.Stdin = strings.NewReader(input)
	output, err = s.Output(command)
	s.Close()
	c.must(err)
	return output, time.Since(began)
}
