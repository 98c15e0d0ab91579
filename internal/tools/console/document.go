package console

import (
	"context"

	"codebreaker/internal/tools/problem"
)

// Document reads all of the input as a file, up to a limit in bytes. From a pipe the bytes come as
// they are. On a terminal, lines are typed or pasted, with their tabs, until Ctrl+D.
func (c *Console) Document(ctx context.Context, limit int) (text []byte, err error) {
	if c.mode.Terminal {
		text, err = c.typedLines(ctx, limit)
	} else {
		text, err = c.pipedBytes(ctx, limit)
	}
	if len(text) > limit {
		return nil, problem.New(problem.Invalid, "the input is larger than %d MiB", limit>>20)
	}
	return text, err
}

func (c *Console) typedLines(ctx context.Context, limit int) (text []byte, _ error) {
	c.editor.keepsTabs = true
	defer func() { c.editor.keepsTabs = false }()
	for len(text) <= limit {
		switch input, err := c.Wait(ctx, nil); {
		case err != nil:
			return nil, err
		case input.Kind == Line:
			text = append(text, input.Text+"\n"...)
		case input.Kind == LongLine:
			return nil, problem.New(problem.Invalid,
				"a line is longer than %d bytes; send the file with < in place of pasting it", MaxLine)
		case input.Kind == Interrupt && c.editor.cancelled:
			return nil, problem.New(problem.Refused, "cancelled, so nothing has changed")
		default:
			return text, nil
		}
	}
	return text, nil
}

func (c *Console) pipedBytes(ctx context.Context, limit int) (text []byte, _ error) {
	c.startReading(ctx)
	if err := c.Flush(); err != nil {
		return nil, err
	}
	readAhead(c, limit+1, ctx.Done())
	if ctx.Err() != nil { // which also ends the input, and half a file must not pass for a whole one
		return nil, context.Cause(ctx)
	}
	text, c.unread = c.unread, nil
	return text, nil
}
