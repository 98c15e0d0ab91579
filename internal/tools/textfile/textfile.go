// Package textfile reads users' files of lines, however an editor or a
// shell saved them.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"unicode/utf8"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"codebreaker/internal/tools/typed"
)

// Limit is the most that a file may hold, in bytes of UTF-8.
type Limit int

// The limits are far above what operators write.
const (
	Short Limit = 1 << 20  // a password, a secret or a welcome
	List  Limit = 16 << 20 // keys or words

	mostLines   = 500_000
	longestLine = 64 << 10 // bytes
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")

// documents are the formats that word processors save, by how they begin.
var documents = map[string]string{
	`{\rtf`:            "an RTF document",
	"PK\x03\x04":       "a document such as .docx, .odt or .xlsx, or a zip archive",
	"\xd0\xcf\x11\xe0": "a .doc or .xls document",
	"%PDF-":            "a PDF document",
	"<?xml":            "an XML document",
	"<!DOCTYPE":        "an HTML document",
	"<!doctype":        "an HTML document",
	"<html":            "an HTML document",
}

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
	switch {
	case strings.ContainsRune(l.Text, 0):
		return l.Errorf("this is not UTF-8 text, as it has a NUL byte; save the file as UTF-8")
	case strings.ContainsRune(l.Text, utf8.RuneError):
		return l.Errorf("this is not UTF-8; save the file as UTF-8")
	}
	return nil
}

// Read gives a file's lines to parse, and returns its value even beside an
// error. An error starts with the path.
func Read[T any](path string, limit Limit, parse func([]Line) (T, error)) (value T, err error) {
	lines, err := readLines(path, limit)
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

func readLines(path string, limit Limit) ([]Line, error) {
	// Without O_NONBLOCK, opening a pipe that has no writer would wait for ever.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Lines(file, limit)
}

// Lines reads a file that has no path, such as a client's input.
func Lines(file io.Reader, limit Limit) ([]Line, error) {
	text, err := readText(file, limit)
	if err != nil {
		return nil, err
	}
	count := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
	if count > mostLines {
		return nil, fmt.Errorf("it has more than %d lines", mostLines)
	}
	lines := make([]Line, 0, count)
	for text := range strings.Lines(text) {
		// Files that were joined have a byte order mark in the middle.
		text = strings.TrimRightFunc(strings.TrimLeft(text, "\ufeff"), typed.IsBlank)
		line := Line{Number: len(lines) + 1, Text: text}
		if len(text) > longestLine {
			return nil, line.Errorf("this is longer than %d KiB", longestLine>>10)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// readText returns UTF-8 in which \n ends each line.
func readText(file io.Reader, limit Limit) (string, error) {
	decoded := transform.NewReader(file, xunicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(decoded, int64(limit)+1))
	if err != nil {
		return "", err
	}
	text := string(data)
	for start, format := range documents {
		if strings.HasPrefix(text, start) {
			return "", fmt.Errorf("it is %s; save it as plain text", format)
		}
	}
	if len(text) > int(limit) {
		return "", fmt.Errorf("it is larger than %d MiB", limit>>20)
	}
	return lineEnds.Replace(text), nil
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
