package dispatch_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
)

// TestTranscripts plays each file of testdata against a server of its own, whose
// secret.code holds 1234. A line is an optional actor, a sign and a text:
//
//	alice$ mild   start a command; "alice2" is alice again, and "guest..." has no key
//	< 1234        send a line, or with a quoted text exactly those bytes
//	> text        the next line of stdout is this, byte for byte
//	! text        stderr goes on to say this
//	/             end the input
//	. 0           the command ends with this status, and nothing more is on stdout
//	+ 24h         move the clock
//	@ "text"      write secret.code
//
// With no actor the last one goes on. {name} stands for a value that varies: it
// is taken where it is first seen and must be the same afterwards. {_} is any value.
func TestTranscripts(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no transcripts")
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			s := script{t: t, world: newWorld(t), sessions: map[string]*apptest.Session{}, read: map[string]int{},
				values: map[string]string{}}
			number := 0
			defer func() {
				if t.Failed() {
					t.Logf("at %s:%d", file, number)
				}
			}()
			for line := range strings.Lines(string(text)) {
				if number++; line != "\n" && line[0] != '#' {
					s.follow(strings.TrimSuffix(line, "\n"))
				}
			}
		})
	}
}

type script struct {
	t        *testing.T
	world    *world
	actor    string
	sessions map[string]*apptest.Session
	read     map[string]int // bytes of each session's stdout that have been matched
	values   map[string]string
}

var (
	scriptLine  = regexp.MustCompile(`^(\w*)([$<>!/.+@])(?: (.*))?$`)
	placeholder = regexp.MustCompile(`\{(\w+)\}`)
)

func (s *script) follow(line string) {
	parts := scriptLine.FindStringSubmatch(line)
	if parts == nil {
		s.t.Fatalf("cannot follow %q", line)
	}
	if parts[1] != "" {
		s.actor = parts[1]
	}
	text := placeholder.ReplaceAllStringFunc(parts[3], func(name string) string {
		if value, known := s.values[name]; known {
			return value
		}
		return name
	})
	switch session := s.sessions[s.actor]; parts[2] {
	case "$":
		s.sessions[s.actor], s.read[s.actor] = s.world.actor(strings.TrimRight(s.actor, "0123456789")).Start(text), 0
	case "<":
		session.Send(unquote(text, "\n"))
	case ">":
		got := session.Stdout.Next("\n")
		s.read[s.actor] += len(got)
		s.match(strings.TrimSuffix(got, "\n"), text)
	case "!":
		session.Stderr.Next(text)
	case "/":
		session.EndInput()
	case ".":
		result := session.Wait()
		if extra := result.Stdout[s.read[s.actor]:]; extra != "" || strconv.Itoa(result.Status) != text {
			s.t.Fatalf("want status %s and no more output, got %d and %q; stderr: %s", text, result.Status, extra,
				result.Stderr)
		}
	case "+":
		d, err := time.ParseDuration(text)
		must(s.t, err)
		s.world.clock.Advance(d)
	case "@":
		must(s.t, os.WriteFile(s.world.secretFile, []byte(unquote(text, "")), 0o600))
	}
}

func unquote(text, ending string) string {
	if exact, err := strconv.Unquote(text); err == nil {
		return exact
	}
	return text + ending
}

func (s *script) match(got, want string) {
	pattern := regexp.QuoteMeta(placeholder.ReplaceAllString(want, "\x00"))
	values := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "\x00",
		`((?:[^"\\]|\\.)+?)`) + "$").FindStringSubmatch(got)
	if values == nil {
		s.t.Fatalf("\n got %s\nwant %s", got, want)
	}
	for i, name := range placeholder.FindAllString(want, -1) {
		if earlier, seen := s.values[name]; seen && earlier != values[i+1] {
			s.t.Fatalf("%s is both %s and %s in %s", name, earlier, values[i+1], got)
		} else if name != "{_}" {
			s.values[name] = values[i+1]
		}
	}
}
