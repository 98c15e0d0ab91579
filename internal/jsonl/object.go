package jsonl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"codebreaker/internal/console"
	"codebreaker/internal/phrase"
)

// Object is a JSON object whose fields keep their order: a name, then its value,
// as in log/slog. An Object in the place of a name adds all of its own fields.
type Object []any

// MarshalJSON implements [json.Marshaler].
func (o Object) MarshalJSON() ([]byte, error) {
	text := bytes.NewBufferString("{")
	err := o.encode(text, newEncoder(text))
	return append(bytes.TrimSuffix(text.Bytes(), []byte(",")), '}'), err
}

func (o Object) encode(text *bytes.Buffer, encoder *json.Encoder) (err error) {
	for len(o) > 0 && err == nil {
		if fields, ok := o[0].(Object); ok {
			o, err = o[1:], fields.encode(text, encoder)
			continue
		}
		fmt.Fprintf(text, "%q:", o[0])
		o, err = o[2:], encoder.Encode(o[1])
		text.WriteByte(',')
	}
	return err
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// Emit writes the fields of an [Object] as one line.
func Emit(c *console.Console, fields ...any) {
	var line strings.Builder
	if err := newEncoder(&line).Encode(Object(fields)); err != nil {
		panic(err) // only a bug could give it a NaN or a channel
	}
	if c.Mode().ASCII {
		fmt.Fprint(c.Out, escapeToASCII(line.String()))
	} else {
		fmt.Fprint(c.Out, line.String())
	}
}

// escapeToASCII loses nothing, as other characters occur only in strings.
func escapeToASCII(line string) string {
	var text strings.Builder
	for _, unit := range utf16.Encode([]rune(line)) {
		if unit > unicode.MaxASCII {
			fmt.Fprintf(&text, `\u%04x`, unit)
		} else {
			text.WriteByte(byte(unit))
		}
	}
	return text.String()
}

// Optional is a field that is left out when its value is zero or nil.
func Optional[T any](name string, value T) Object {
	if reflect.ValueOf(&value).Elem().IsZero() {
		return nil
	}
	return Object{name, value}
}

// List makes an object of each item, and gives [] rather than null for none.
func List[T any](items []T, convert func(T) Object) []Object {
	objects := make([]Object, len(items))
	for i, item := range items {
		objects[i] = convert(item)
	}
	return objects
}

// OrNull makes null of an empty string.
func OrNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// Seconds is a length of time, cut to the millisecond.
func Seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

// Time is RFC 3339 in UTC, and "" for the zero time.
func Time(t time.Time) string { return phrase.If(!t.IsZero(), t.UTC().Format(time.RFC3339)) }
