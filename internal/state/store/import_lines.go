package store

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// longestLine is many times the longest record, a game of 99 guesses.
const longestLine = 64 << 10

// lineReader reads JSON Lines, however an editor or a shell saved them again.
type lineReader struct {
	scanner *bufio.Scanner
	number  int // of the line last read
}

func newLineReader(from io.Reader) *lineReader {
	scanner := bufio.NewScanner(transform.NewReader(from, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(make([]byte, longestLine), longestLine)
	scanner.Split(scanLines)
	return &lineReader{scanner: scanner}
}

// scanLines is bufio.ScanLines, but a lone CR ends a line too.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 && data[end] == '\r' && end+1 < len(data) && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// next returns nil at the end of the file.
func (l *lineReader) next() (record, error) {
	for l.scanner.Scan() {
		l.number++
		// A stray byte order mark, and the end-of-file mark of DOS, are blanks too.
		if line := bytes.Trim(l.scanner.Bytes(), " \t\r\ufeff\x1a"); len(line) > 0 {
			r, err := parseRecord(line)
			if err != nil && l.scanner.Err() != nil {
				err = l.scanner.Err() // the line is what had come when reading failed
			}
			return r, err
		}
	}
	err := l.scanner.Err()
	if err != nil {
		l.number++
	}
	if errors.Is(err, bufio.ErrTooLong) {
		err = fmt.Errorf("the line is longer than %d KiB", longestLine>>10)
	}
	return nil, err
}

// record is the fields of a line that have not been taken yet.
type record map[string]json.RawMessage

// parseRecord goes field by field, since json.Unmarshal lets a repeated one pass.
func parseRecord(line []byte) (record, error) {
	switch {
	case bytes.HasPrefix(line, []byte("\x1f\x8b")):
		return nil, errors.New("it is compressed; pipe it through gunzip")
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		return nil, errors.New("the text is neither UTF-8 nor UTF-16 with a byte order mark")
	case line[0] != '{':
		return nil, errors.New("bad JSON: each line must be one object")
	}
	decoder := json.NewDecoder(bytes.NewReader(line))
	if !json.Valid(line) {
		err := decoder.Decode(new(any))
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, errors.New("bad JSON: the line is cut short")
		} else if err == nil {
			err = errors.New("there is more after the object")
		}
		return nil, fmt.Errorf("bad JSON: %w", err)
	}

	r := record{}
	_, err := decoder.Token() // the brace
	for err == nil && decoder.More() {
		key, _ := decoder.Token() // a failure shows in Decode too
		name, _ := key.(string)
		if r[name] != nil {
			return nil, fmt.Errorf("field %.40q is there twice", name)
		}
		var value json.RawMessage
		err = decoder.Decode(&value)
		r[name] = value
	}
	return r, err
}

// take moves a field out of the record, into target.
func (r record) take(name string, target any) error {
	value := r[name]
	delete(r, name)
	switch {
	case value == nil:
		return fmt.Errorf("missing field %q", name)
	case string(value) == "null" && !slices.Contains(nullable, name):
		return fmt.Errorf("field %q must not be null", name)
	}
	err := json.Unmarshal(value, target)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("found %.40s where %s belongs", mismatch.Value, jsonName(mismatch.Type))
	}
	if err != nil {
		return fmt.Errorf("field %q: %w", name, err)
	}
	return nil
}

func jsonName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.Int, reflect.Int64:
		return "a whole number"
	case reflect.Slice:
		return "an array"
	case reflect.Map:
		return "an object"
	}
	return "a string"
}

// nullable are the times that may be unset.
var nullable = []string{"ended_at", "ends_at", "seen_at", "due_at", "own_due_at"}
