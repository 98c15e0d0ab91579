// Package secretfile reads the operator's Master Mild secret from a text file,
// however an editor or a shell saved it.
package secretfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"codebreaker/internal/typed"
)

const maxSize = 64 << 10

// Read returns the one number in the file as ASCII digits, leading zeros
// included. An error names the path and the cause, never the content, and
// matches [fs.ErrNotExist] when the file is missing.
func Read(path string) (digits string, err error) {
	data, err := load(path)
	if err == nil {
		digits, err = parse(data)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // or the path would be there twice
	}
	if err != nil {
		return "", fmt.Errorf("secret file %s: %w", path, err)
	}
	return digits, nil
}

func load(path string) ([]byte, error) {
	// Look first: opening a FIFO would wait for a writer.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a directory, not a file")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a pipe, socket or device, not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if len(data) > maxSize {
		return nil, fmt.Errorf("it is larger than %d KiB", maxSize>>10)
	}
	return data, err
}

func parse(data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		return "", errors.New("it is UTF-32; save it as UTF-8 or UTF-16")
	}
	// A byte order mark decides the encoding. Without one, take the first in
	// which the file is all digits and blanks.
	cause := "it is not a number; write only the digits 0 to 9 in it"
	decoders := []transform.Transformer{
		xunicode.UTF8.NewDecoder(),
		xunicode.UTF16(xunicode.LittleEndian, xunicode.IgnoreBOM).NewDecoder(),
		xunicode.UTF16(xunicode.BigEndian, xunicode.IgnoreBOM).NewDecoder(),
	}
	if !bytes.ContainsFunc(data, func(r rune) bool { return r < '\t' || r > '\r' && r < ' ' || r > '~' }) {
		decoders = decoders[:1] // plain text: as UTF-16, "g\n" would be a Gurmukhi 1
	}
	for _, decoder := range decoders {
		text, _, err := transform.Bytes(xunicode.BOMOverride(decoder), data)
		words := strings.FieldsFunc(typed.Fold(string(text)), typed.IsBlank)
		switch {
		case err != nil || strings.Trim(strings.Join(words, ""), "0123456789") != "":
		case len(words) == 0:
			// Go on: in the wrong byte order, "0" reads as an ideographic space.
			cause = "it is empty; write one number in it"
		case len(words) == 1:
			return words[0], nil
		default:
			return "", errors.New("it holds more than one number; write one, with no blanks between its digits")
		}
	}
	return "", errors.New(cause)
}
