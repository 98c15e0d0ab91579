package views

import (
	"net"
	"strings"
)

// Invitation is something to run on this server, for a player to pass on or to come back with.
type Invitation struct {
	Server string // host:port, or "" in local play
	Words  string // the command, such as "join ACD347"
}

// String is the line to type for line mode, such as "ssh -p 2222 play.example results ACD347".
func (i Invitation) String() string { return i.Line(false) }

// Line is the line to type, which asks for the full screen or does not.
func (i Invitation) Line(fullScreen bool) string {
	if i.Server == "" {
		return strings.TrimSpace("codebreaker play " + i.Words)
	}
	host, port, err := net.SplitHostPort(i.Server)
	if err != nil {
		host, port = i.Server, "22"
	}
	line := "ssh "
	if port != "22" {
		line += "-p " + port + " "
	}
	if fullScreen && i.Words != "" {
		line += "-t "
	}
	return strings.TrimSpace(line + host + " " + i.Words)
}
