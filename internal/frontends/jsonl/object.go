package jsonl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf16"

	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/console"
)

// Object is a JSON object whose fields keep their order: a name, then its value,
// as in log/slog. An Object in the place of a name adds all of its own fields.
// A value is an Object, an []Object, or anything that encoding/json takes.
type Object []any

// writer encodes a line in one pass. A json.Marshaler would have each level
// scanned again, and a full room gets a line for every player at every guess.
type writer struct {
	bytes.Buffer
	encoder *json.Encoder
}

var writers = sync.Pool{New: func() any {
	w := new(writer)
	w.encoder = json.NewEncoder(w)
	w.encoder.SetEscapeHTML(false)
	return w
}}

// Emit writes the fields of an [Object] as one line.
func Emit(c *console.Console, fields ...any) {
	w := writers.Get().(*writer)
	defer writers.Put(w)
	w.Reset()
	w.value(Object(fields))
	w.WriteByte('\n')
	if c.Mode().ASCII {
		fmt.Fprint(c.Out, escapeToASCII(w.String()))
	} else {
		_, _ = w.WriteTo(c.Out) // the console keeps a failed write for Flush
	}
}

func (w *writer) value(value any) {
	switch value := value.(type) {
	case int:
		w.Write(strconv.AppendInt(w.AvailableBuffer(), int64(value), 10))
	case Object:
		w.WriteByte('{')
		w.fields(value)
		w.close('}')
	case []Object:
		w.WriteByte('[')
		for _, object := range value {
			w.value(object)
			w.WriteByte(',')
		}
		w.close(']')
	default:
		if err := w.encoder.Encode(value); err != nil {
			panic(err) // only a bug could give it a NaN or a channel
		}
		w.Truncate(w.Len() - 1) // Encode ends a line
	}
}

func (w *writer) fields(o Object) {
	for len(o) > 0 {
		if fields, ok := o[0].(Object); ok {
			w.fields(fields)
			o = o[1:]
			continue
		}
		w.WriteString(`"` + o[0].(string) + `":`)
		w.value(o[1])
		w.WriteByte(',')
		o = o[2:]
	}
}

// close writes a bracket in place of the last comma.
func (w *writer) close(bracket byte) {
	w.Truncate(len(bytes.TrimSuffix(w.Bytes(), []byte(","))))
	w.WriteByte(bracket)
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
func Optional(name string, value any) Object {
	if reflect.ValueOf(value).IsZero() {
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

// Array gives [] rather than null for no items.
func Array[T any](items []T) []T { return append([]T{}, items...) }

// OrNull makes null of an empty string.
func OrNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// Rounded keeps the last bits of a sum, which differ between processors, out of the output.
func Rounded(x float64) float64 {
	x = math.Round(x*1e4) / 1e4
	if x == 0 {
		return 0 // never -0
	}
	return x
}

// Seconds is a length of time, cut to the millisecond.
func Seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

// Time is RFC 3339 in UTC, and "" for the zero time.
func Time(t time.Time) string { return phrase.If(!t.IsZero(), t.UTC().Format(time.RFC3339)) }
