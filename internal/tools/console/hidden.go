package console

import (
	"bytes"
	"context"
	"io"
)

// ReadHidden reads one line with no echo, ahead of any Console or screen. It reads nothing beyond the
// line, and rest is the input that follows. Its errors are those of Wait.
func ReadHidden(ctx context.Context, in io.Reader, terminal bool) (_ Input, rest io.Reader, _ error) {
	var input Input
	var err error
	c := New(in, io.Discard, io.Discard, Mode{Terminal: terminal})
	var last [1]byte
	done := make(chan struct{})
	go func() {
		defer close(done)
		for ok := false; !ok && err == nil; {
			if _, failure := io.ReadFull(in, last[:]); failure != nil {
				input, _ = c.editor.finish()
				return
			}
			if len(c.opening) < openingBytes {
				c.opening = append(c.opening, last[0])
			}
			c.editor.arrive()
			input, ok = c.editor.feed(last[0])
			err = c.checkEncoding()
		}
	}()
	select {
	case <-ctx.Done():
		return Input{}, in, context.Cause(ctx)
	case <-done:
	}
	return input, &afterLine{in: in, afterCR: last[0] == '\r'}, err
}

// afterLine drops the LF of a CRLF whose CR has been read.
type afterLine struct {
	in      io.Reader
	afterCR bool
}

func (r *afterLine) Read(p []byte) (int, error) {
	n, err := r.in.Read(p)
	if n > 0 && r.afterCR {
		r.afterCR = false
		if n = copy(p, bytes.TrimPrefix(p[:n], []byte("\n"))); n == 0 && err == nil {
			return r.in.Read(p)
		}
	}
	return n, err
}
