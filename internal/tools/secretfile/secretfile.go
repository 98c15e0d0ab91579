// Package secretfile reads the operator's Master Mild secret from a text file.
package secretfile

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"codebreaker/internal/tools/textfile"
	"codebreaker/internal/tools/typed"
)

// Read returns the one number in the file as ASCII digits, leading zeros
// included. An error names the path and the cause, never the content, and
// matches [os.ErrNotExist] when the file is missing.
func Read(path string) (digits string, err error) {
	// The file is read for each game, and a pipe can be read only once.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return "", fmt.Errorf("secret file %s: it is a pipe, socket or device, not a regular file", path)
	}
	digits, err = textfile.Read(path, textfile.Short, parse)
	if err != nil {
		return "", fmt.Errorf("secret file %w", err)
	}
	return digits, nil
}

func parse(lines []textfile.Line) (digits string, err error) {
	for _, line := range textfile.Entries(lines) {
		if err := line.CheckEncoding(); err != nil {
			return "", err
		}
		for word := range strings.FieldsFuncSeq(typed.Fold(line.Text), typed.IsBlank) {
			switch {
			case strings.Trim(word, "0123456789") != "":
				return "", line.Errorf("this is not a number; write only the digits 0 to 9")
			case digits != "":
				return "", line.Errorf("there is more than one number; write one, with no blanks between its digits")
			}
			digits = word
		}
	}
	if digits == "" {
		return "", errors.New("it is empty; write one number in it")
	}
	return digits, nil
}
