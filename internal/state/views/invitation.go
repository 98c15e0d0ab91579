package views

import (
	"cmp"
	"net"
	"slices"
	"strings"

	"codebreaker/game"
)

// Invitation is something to run on this server, for a player to pass on or to come back with.
type Invitation struct {
	Server string // host:port, or "" in local play
	Words  string // the command, such as "join ACD347"
	Web    string // the web door's URL, with no path; "" if it is off

	// OwnBrowser is set if the words must run as a player in a browser, whom an ssh line would not sign in.
	OwnBrowser bool
}

// String is the line to type for line mode, such as "ssh -p 2222 play.example results ACD347".
func (i Invitation) String() string { return i.Line(false) }

// Line is the line to type, which asks for the full screen or does not.
func (i Invitation) Line(fullScreen bool) string {
	if i.OwnBrowser {
		return cmp.Or(i.URL(), i.Web+"/")
	}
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

// URL is the link that opens the same screen in a browser, or "" if there is none.
func (i Invitation) URL() string {
	words := strings.Fields(i.Words)
	switch {
	case i.Web != "" && len(words) > 0 && words[0] == "duel": // the home screen offers whoever is waiting
		return i.Web + "/"
	case i.Web == "" || len(words) == 0 || len(words) > 2 || !slices.Contains(LinkWords, words[0]):
		return ""
	case strings.Contains(i.Words, " --"): // a link has no options
		return ""
	case words[len(words)-1] == string(game.Variants()[0]): // the default
		words = words[:1]
	}
	return i.Web + "/" + strings.Join(words, "/")
}

// LinkWords are the commands that a link may run, with a room or a game as its one other word.
var LinkWords = []string{"daily", "learn", "puzzle", "join", "watch"}

// FileName is a name under which to save what the words print, or "" if that is not for a file.
func (i Invitation) FileName() string {
	if i.Words == "mydata" {
		return "mydata.jsonl"
	}
	if !strings.Contains(i.Words, " --csv") {
		return ""
	}
	return strings.NewReplacer(" --csv", "", " --", "-", " ", "-").Replace(i.Words) + ".csv"
}
