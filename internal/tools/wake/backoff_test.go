package wake

import (
	"fmt"
	"io"
	"testing"
	"time"
)

func TestBackoffDoublesUpToALimitAndStartsAgainAfterASuccess(t *testing.T) {
	var b Backoff
	var pauses []time.Duration
	for _, err := range []error{io.EOF, io.EOF, io.EOF, io.EOF, io.EOF, io.EOF, nil, io.EOF} {
		pauses = append(pauses, b.Next(err))
	}
	if got, want := fmt.Sprint(pauses), "[500ms 1s 2s 4s 8s 8s 0s 500ms]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
