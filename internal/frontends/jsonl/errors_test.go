package jsonl

import (
	"errors"
	"io"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/problem"
)

// The transcripts of package dispatch pin every other shape. These are the
// errors that a test cannot provoke through a healthy server.
func TestRareErrors(t *testing.T) {
	var out strings.Builder
	c := console.New(nil, &out, io.Discard, console.Mode{})
	v := voice{Console: c}
	for _, code := range []problem.Code{problem.OutOfStep, problem.Busy, problem.RateLimited} {
		v.Declined(views.Game{Outcome: game.Playing}, problem.New(code, "why"))
	}
	Error(c, errors.New("open /var/lib/secret"))
	const want = `{"event":"error","code":"out_of_step","message":"why","retry":true}
{"event":"error","code":"busy","message":"why","retry":true}
{"event":"error","code":"rate_limited","message":"why","retry":true}
{"event":"error","code":"internal","message":"something went wrong on the server"}
`
	if err := c.Flush(); err != nil || out.String() != want {
		t.Errorf("got %v and\n%s", err, &out)
	}
}
