package server

import (
	"errors"
	"io"
	"slices"
	"testing"
	"testing/synctest"
)

// sentWrites passes on each write, and fails once it is full.
type sentWrites chan string

func (s sentWrites) Write(p []byte) (int, error) {
	select {
	case s <- string(p):
		return len(p), nil
	default:
		return 0, io.ErrClosedPipe
	}
}

func TestABatchTakesOneWriteUnlessItWaitsForTheClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sent := make(sentWrites, 2)
		b := &batch{socket: sent}
		write := func(packets ...string) {
			for _, packet := range packets {
				_, _ = b.Write([]byte(packet))
			}
		}
		var got []string
		err := b.together(func() { write("a", "b") })
		got = append(got, <-sent)
		err = errors.Join(err, b.together(func() {
			write("c", "d")
			got = append(got, <-sent) // as when the client's window is used up
			write("e")
		}))
		write("f")
		if got = append(got, <-sent, <-sent); err != nil || !slices.Equal(got, []string{"ab", "cd", "e", "f"}) {
			t.Errorf("sent %q, with error %v", got, err)
		}

		write("g", "h")
		if err := b.together(func() { write("i") }); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("a failed write gave %v", err)
		}
	})
}
