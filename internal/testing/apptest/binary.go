package apptest

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

// built makes the binary with `go tool -n`, which keeps it in the build cache, so
// it is linked once for all test packages. That command ignores build flags. To
// use some, build the binary yourself and put its path in APPTEST_BINARY.
var built = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("APPTEST_BINARY"); path != "" {
		return path, nil
	}
	build := exec.Command("go", "tool", "-n", "codebreaker")
	var stderr strings.Builder
	build.Stderr = &stderr
	path, err := build.Output()
	if err != nil {
		return "", fmt.Errorf("building codebreaker: %w\n%s", err, &stderr)
	}
	return strings.TrimSpace(string(path)), nil
})

// Binary returns the path of the real program, built once.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := built()
	Must(t, err)
	return path
}

// StartBinary runs the server as a child process in an empty working
// directory, and waits until it is ready.
func StartBinary(t testing.TB, options Options) *Server {
	t.Helper()
	return start(t, options, launchChild)
}

func launchChild(s *Server, args []string) {
	s.t.Helper()
	child := exec.Command(cmp.Or(s.options.Program, Binary(s.t)), args...)
	if limit := s.options.Descriptors; limit > 0 {
		script := fmt.Sprintf(`ulimit -n %d && exec "$0" "$@"`, limit)
		child = exec.Command(Need(s.t, "sh"), append([]string{"-c", script}, child.Args...)...)
	}
	child.Dir = s.t.TempDir()
	child.Env = append([]string{}, s.options.Env...) // nil would inherit the test's
	child.Stdout, child.Stderr = s.Stdout, s.Log
	Must(s.t, child.Start())
	s.PID = child.Process.Pid
	s.signal = func(signal os.Signal) { _ = child.Process.Signal(signal) }
	go func() {
		_ = child.Wait()
		s.exit(child.ProcessState.ExitCode())
	}()
}
