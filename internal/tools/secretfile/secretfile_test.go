package secretfile_test

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"codebreaker/internal/tools/secretfile"
)

func save(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "secret.code")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// encodings returns text as editors and PowerShell save it.
func encodings(text string) map[string]string {
	files := map[string]string{"UTF-8": text, "UTF-8+BOM": "\ufeff" + text}
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
			data = order.AppendUint16(data, unit)
		}
		files["UTF-16 "+order.String()] = string(data)
	}
	return files
}

func TestReadsWhatPeopleSave(t *testing.T) {
	for text, want := range map[string]string{
		"1234":                     "1234",
		"0":                        "0",
		"0395\n":                   "0395",
		"1234\r\n":                 "1234",
		"# this week\n1234\n":      "1234",
		"1234\r":                   "1234",
		"\n\r\n \t1234\u00a0 \n\n": "1234",
		"１２３４":                     "1234",
		"０":                        "0",
		"\u3000０７7\r\n":            "077",
		"۱۲۳۴":                     "1234",
		"\u200f٠٣٩٥\u200f\r\n":     "0395",
		"०३९५\n":                   "0395",
		"𝟘𝟛":                       "03",
		"1234\r\n\x1a":             "1234",
		"12345678901234567890123":  "12345678901234567890123",
	} {
		for encoding, content := range encodings(text) {
			if got, err := secretfile.Read(save(t, content)); got != want || err != nil {
				t.Errorf("%q in %s: got %q, %v; want %q", text, encoding, got, err, want)
			}
		}
	}
}

func wantRefusal(t *testing.T, path, cause string) {
	t.Helper()
	digits, err := secretfile.Read(path)
	if err == nil {
		t.Fatalf("got %q, want an error that says %q", digits, cause)
	}
	rest := strings.Replace(err.Error(), path, "", 1)
	if digits != "" || rest == err.Error() || !strings.Contains(rest, cause) || strings.Contains(rest, "77") {
		t.Errorf("got %q, %q; want the path, %q and nothing of the content", digits, err, cause)
	}
	if errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%q counts as a missing file", err)
	}
}

func TestRefusesAnythingButOneNumber(t *testing.T) {
	for cause, texts := range map[string][]string{
		"empty":                {"", " \r\n\n"},
		"more than one number": {"77 77", "7777\n7777\n"},
		"not a number":         {"77a7", "+777", "-777", "77.7", "7,777", `"7777"`, "secret=7777", "⁷⁷", "77\x1b[2J7"},
	} {
		for _, text := range texts {
			for _, content := range encodings(text) {
				wantRefusal(t, save(t, content), cause)
			}
		}
	}
	wantRefusal(t, save(t, "g\n"), "not a number")
	wantRefusal(t, save(t, "77\xff7"), "not UTF-8")
	wantRefusal(t, save(t, "7\x007\x00"), "not UTF-8")
	wantRefusal(t, save(t, `{\rtf1\ansi 7777}`), "RTF")
	wantRefusal(t, save(t, "\xff\xfe7\x007\x007"), "not UTF-8")
	wantRefusal(t, save(t, "\xff\xfe\x00\x007\x00\x00\x00"), "not UTF-8")
	wantRefusal(t, t.TempDir(), "directory")
}

func TestSizeLimit(t *testing.T) {
	full := "7777" + strings.Repeat("   \n", 1<<18-1)
	if got, err := secretfile.Read(save(t, full)); got != "7777" {
		t.Errorf("1 MiB gave %q, %v", got, err)
	}
	wantRefusal(t, save(t, full+"\n"), "larger than 1 MiB")
}

func TestMissingFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "secret.code")
	if _, err := secretfile.Read(path); !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), path) != 1 {
		t.Errorf("got %v, want fs.ErrNotExist and the path once", err)
	}
}
