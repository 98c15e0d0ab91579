package console

import (
	"context"
	"io"

	"codebreaker/internal/tools/problem"
)

// Document reads all of the input as a file, up to a limit in bytes. From a pipe the bytes come as
// they are. On a terminal, lines are typed or pasted, with their tabs, until Ctrl+D.
func (c *Console) Document(ctx context.Context, limit int) (text []byte, err error) {
	c.editor.keepsTabs = true
	defer func() { c.editor.keepsTabs = false }()
	for len(text) <= limit {
		var more []byte
		if c.mode.Terminal {
			more, err = c.typedLine(ctx)
		} else {
			more, err = c.chunk(ctx)
		}
		if text = append(text, more...); err == io.EOF { //nolint:errorlint // never wrapped
			return text, nil
		} else if err != nil {
			return nil, err
		}
	}
	return nil, problem.New(problem.Invalid, "the input is larger than %d MiB", limit>>20)
}

func (c *Console) typedLine(ctx context.Context) ([]byte, error) {
	switch input, err := c.Wait(ctx, nil); {
	case err != nil:
		return nil, err
	case input.Kind == Line:
		return []byte(input.Text + "\n"), nil
	case input.Kind == LongLine:
		return nil, problem.New(problem.Invalid,
			"a line is longer than %d bytes; send the file with < in place of pasting it", MaxLine)
	case input.Kind == Interrupt && c.editor.cancelled:
		return nil, problem.New(problem.Refused, "cancelled, so nothing has changed")
	}
	return nil, io.EOF
}

func (c *Console) chunk(ctx context.Context) ([]byte, error) {
	c.startReading(ctx)
	if err := c.Flush(); err != nil {
		return nil, err
	}
	if len(c.unread) == 0 && !c.ended {
		select {
		case <-ctx.Done():
		case c.unread = <-c.chunks:
			c.ended = c.unread == nil
		}
	}
	chunk := c.unread
	c.unread = nil
	switch {
	case ctx.Err() != nil: // which also ends the input, and half a file must not pass for a whole one
		return nil, context.Cause(ctx)
	case c.ended:
		return chunk, io.EOF
	}
	return chunk, nil
}
