package web

import (
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"codebreaker/internal/arena"
	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/state/views"
)

func newRoutes() *http.ServeMux {
	routes := http.NewServeMux()
	for pattern, handle := range map[string]func(*response){
		"GET /":          (*response).openLink,
		"GET /lines":     func(w *response) { w.open("lines") },
		"GET /ws":        (*response).serveTab,
		"GET /status":    (*response).checkAdmission,
		"GET /sign-in":   (*response).showAccount,
		"POST /sign-in":  (*response).signIn,
		"POST /sign-out": (*response).signOut,
		"POST /download": (*response).download,
	} {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { handle(w.(*response)) })
	}
	return routes
}

// These are all the commands that a browser can name, besides those of command.ParsePlace.
// Only a link can come from another site.
var (
	linkPath    = regexp.MustCompile(`^/((` + strings.Join(views.LinkWords, "|") + `)(/[\pL\pN]{1,32})?/?)?$`)
	fileCommand = regexp.MustCompile(`^(mydata|(results \w+( --detail)?|class \w+ grades) --csv( --for [a-z]+)?)$`)
)

// commandOf returns the command that a link opens.
func commandOf(path string) (command string, ok bool) {
	return strings.TrimSpace(strings.ReplaceAll(path, "/", " ")), linkPath.MatchString(path)
}

// openLink only sends the page. The command runs when its script asks, so a link's preview runs nothing.
func (w *response) openLink() {
	if _, ok := commandOf(w.request.URL.Path); !ok {
		w.refuse(http.StatusNotFound, "There is no such page. A link to a room ends in /join/ and the room's code.")
		return
	}
	w.open("screen")
}

func (w *response) open(kind string) {
	w.keepKey()
	if _, ok := w.admitToPage(); ok {
		w.show(http.StatusOK, page{Kind: kind})
	}
}

// checkAdmission answers as /ws would. A script is never told why a WebSocket was refused, so it asks here.
func (w *response) checkAdmission() {
	if _, ok := w.admit(); ok {
		w.status = http.StatusNoContent
	}
}

// client is the browser, as a request needs it. It is never an admin.
func (w *response) client(command string) *dispatch.Client {
	site, _ := url.Parse(w.site())
	return &dispatch.Client{Command: command, Visitor: arena.Visitor{
		Key: w.key(), Code: w.cookie(codeCookie), Browser: true,
		Reached: net.JoinHostPort(site.Hostname(), w.door.SSHPort),
	}}
}
