package painter

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/tools/recent"
)

// Lined is a model that keeps its frame as lines, so that it can change a few
// without copying the rest. The painter calls Lines in place of View, and keeps
// the result, which must not change afterwards.
type Lined interface {
	Lines() []string
}

// split cuts a frame into lines. A line that other connections show too is
// held in memory once.
func split(frame string) []string {
	lines := strings.Split(frame, "\n")
	for i, line := range lines {
		lines[i] = recent.Join(line)
	}
	return lines
}

// LinesOf returns a model's frame.
func LinesOf(model tea.Model) []string {
	if lined, ok := model.(Lined); ok {
		return lined.Lines()
	}
	return split(model.View().Content)
}
