package jsonl

import (
	"io"
	"strings"
	"testing"

	"codebreaker/internal/tools/console"
)

func TestObjectsKeepTheirOrderAndNest(t *testing.T) {
	var out strings.Builder
	c := console.New(nil, &out, io.Discard, console.Mode{})
	Emit(c)
	Emit(c, Optional("none", 0), "z", "<a>,\n", Object{"y", OrNull(""), Object{}}, "x", Object{"in", []Object{{"a", 1}, {}}},
		Optional("nil", []int(nil)), Optional("empty", []int{}), Optional("zero", new(0)), Optional("last", ""))
	const want = "{}\n" + `{"z":"<a>,\n","y":null,"x":{"in":[{"a":1},{}]},"empty":[],"zero":0}` + "\n"
	if err := c.Flush(); err != nil || out.String() != want {
		t.Errorf("got %v and\n%s", err, &out)
	}
}
