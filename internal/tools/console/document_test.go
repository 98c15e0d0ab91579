package console

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"codebreaker/internal/tools/problem"
)

func TestADocumentIsWholeOrRefused(t *testing.T) {
	full := strings.Repeat("Ada\t1\n", 200)
	for _, mode := range []Mode{{}, {Terminal: true}} {
		read := func(ctx context.Context, limit int) ([]byte, error) {
			return New(strings.NewReader(full), io.Discard, io.Discard, mode).Document(ctx, limit)
		}
		if text, err := read(t.Context(), len(full)); string(text) != full || err != nil {
			t.Errorf("%+v, at the limit: %d bytes, %v", mode, len(text), err)
		}
		if text, err := read(t.Context(), len(full)-1); text != nil || problem.CodeOf(err) != problem.Invalid {
			t.Errorf("%+v, over the limit: %d bytes, %v", mode, len(text), err)
		}
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		if text, err := read(ended, len(full)); text != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("%+v, cut short: %d bytes, %v", mode, len(text), err)
		}
	}
}
