// Package textfile reads the operator's files of lines, however an editor or a
// shell saved them.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"codebreaker/internal/typed"
)

const maxSize = 16 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Line is a line without its end and its trailing blanks.
type Line struct {
	Number int // from 1
	Text   string
}

// Errorf names the line. The cause must not quote it, as it may be a password.
func (l Line) Errorf(format string, args ...any) error {
	return lineError{fmt.Errorf("line %d: "+format, append([]any{l.Number}, args...)...)}
}

type lineError struct{ error }

// CheckEncoding refuses a line whose letters are lost. It is left to each
// parser, since that does not matter in a comment.
func (l Line) CheckEncoding() error {
	if strings.ContainsRune(l.Text, utf8.RuneError) {
		return l.Errorf("this is not UTF-8; save the file as UTF-8")
	}
	return nil
}

// Read gives a file's lines to parse. An error starts with the path.
func Read[T any](path string, parse func([]Line) (T, error)) (value T, err error) {
	lines, err := readLines(path)
	if err == nil {
		value, err = parse(lines)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // or the path would be there twice
	}
	if _, ok := errors.AsType[lineError](err); ok {
		return value, fmt.Errorf("%s, %w", path, err)
	} else if err != nil {
		return value, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

func readLines(path string) (lines []Line, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, xunicode.BOMOverride(transform.Nop)), maxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxSize {
		return nil, fmt.Errorf("it is larger than %d MiB", maxSize>>20)
	}
	for text := range strings.Lines(lineEnds.Replace(string(data))) {
		// Files that were joined have a byte order mark in the middle.
		line := Line{Number: len(lines) + 1, Text: strings.TrimRightFunc(strings.TrimLeft(text, "\ufeff"), typed.IsBlank)}
		if strings.Contains(text, "\x00") {
			return nil, line.Errorf("this is not text in UTF-8; save the file as UTF-8")
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// Trim drops the blanks around text.
func Trim(text string) string { return strings.TrimFunc(text, typed.IsBlank) }

// Entries are the lines that are neither blank nor # comments, without their indent.
func Entries(lines []Line) (entries []Line) {
	for _, line := range lines {
		line.Text = Trim(line.Text)
		if line.Text != "" && line.Text[0] != '#' {
			entries = append(entries, line)
		}
	}
	return entries
}
