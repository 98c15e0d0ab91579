package tui

import (
	"strings"

	"codebreaker/internal/frontends/command"
	"codebreaker/internal/state/views"
)

// commandLine words an invitation. It asks for the full screen if the command has one.
func commandLine(i views.Invitation) string {
	name, _, _ := strings.Cut(i.Words, " ")
	return i.Line(command.Name(name).FullScreen())
}

// invite is the line with which anyone runs these words here.
func (v *visit) invite(words string) string { return commandLine(v.session.Invitation(words)) }
