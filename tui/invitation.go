package tui

import (
	"strings"

	"codebreaker/internal/frontends/command"
	"codebreaker/internal/state/views"
	"codebreaker/tui/internal/layout"
)

// commandLine words an invitation. It asks for the full screen if the command has one.
func commandLine(i views.Invitation) string {
	name, _, _ := strings.Cut(i.Words, " ")
	return i.Line(command.Name(name).FullScreen())
}

// invite is the line with which anyone runs these words here. A browser gets a link or a file in its place.
func (v *visit) invite(words string) string {
	i := v.session.Invitation(words)
	switch {
	case !v.look.Browser:
	case i.URL() != "":
		v.offer(Offer{Label: "Copy link", Copy: i.URL()})
		return i.URL()
	case i.FileName() != "":
		v.offerFile(words)
		return i.FileName()
	}
	return commandLine(i)
}

// otherDoor is the line for those who do not come in as this player does. It may be "".
func (v *visit) otherDoor(words string) string {
	i := v.session.Invitation(words)
	if v.look.Browser {
		return commandLine(i)
	}
	return i.URL()
}

// offerFile lets a browser save what these words print.
func (v *visit) offerFile(words string) {
	v.offer(Offer{Label: "Download " + v.session.Invitation(words).FileName(), Download: words})
}

// invitation is the line to hand out, set off so that it is easy to select.
func invitation(v *visit, words string, width int) []string {
	lines := append([]string{""}, wrapInBadge(v.look.Badge, v.invite(words), width)...)
	if other := v.otherDoor(words); other != "" {
		lines = append(lines, layout.Wrap(v.look.Dim.On("or")+" "+other, width)...)
	}
	if v.session.Local() {
		return append(lines, v.dimmed("This is local play: only this machine can join.")...)
	}
	return lines
}
