package console

import (
	"io"
	"strings"
	"testing"
)

func TestNothingIsWrittenDuringAHold(t *testing.T) {
	var out strings.Builder
	c := New(strings.NewReader(""), &out, io.Discard, Mode{})
	long := strings.Repeat("x", 40<<10)
	c.Hold(func() {
		c.Say("%s", long)
		c.Aside("aside")
		c.Say("%s", long)
	})
	if out.Len() > 0 {
		t.Errorf("%d bytes were written", out.Len())
	}
	if err := c.Flush(); err != nil || out.Len() != 2*len(long)+2 {
		t.Errorf("%d bytes were written afterwards: %v", out.Len(), err)
	}
}
