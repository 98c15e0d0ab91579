// Package deploy_test checks what is shipped beside the binary. The packages
// themselves are built and installed by deploy/check.
package deploy_test

import (
	"os"
	"regexp"
	"testing"
)

// settings returns what pattern's group matches in a file, and fails if that is nothing.
func settings(t *testing.T, file, pattern string) []string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var values []string
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
		values = append(values, string(match[1]))
	}
	if len(values) == 0 {
		t.Fatalf("nothing in %s matches %s", file, pattern)
	}
	return values
}

// `docker kill -s HUP` cancels the next restart unless the image names another
// stop signal, and marks the container as stopped by hand, which only the
// policy "always" disregards.
func TestAReloadLeavesTheContainerRestarting(t *testing.T) {
	// The stage that counts is the last: no FROM follows.
	stages := settings(t, "Dockerfile", `(?m)^(FROM|STOPSIGNAL \S+)`)
	if last := stages[len(stages)-1]; last != "STOPSIGNAL SIGTERM" {
		t.Errorf("the image's last stage must have STOPSIGNAL SIGTERM; the Dockerfile has %q", stages)
	}
	for _, policy := range settings(t, "../docs/reference/installing.md", `docker run .*--restart[ =](\S+)`) {
		if policy != "always" {
			t.Errorf("installing.md runs the container with --restart %s, want always", policy)
		}
	}
}
