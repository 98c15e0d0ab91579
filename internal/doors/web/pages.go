package web

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io/fs"
	"strings"

	"codebreaker/internal/tools/keyboard"
)

//go:embed page/page.html page/*.css page/*.js
var files embed.FS

// The style and the script are part of each page, and the policy allows them by their hashes and nothing else.
var (
	style, script = joined("page/*.css"), joined("page/*.js")
	pageTemplate  = template.Must(template.ParseFS(files, "page/page.html"))

	securityPolicy = "default-src 'none'; script-src " + hashOf(script) + "; style-src " + hashOf(style) +
		"; connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

// joined cannot fail, since the files are embedded.
func joined(pattern string) string {
	var text strings.Builder
	names, _ := fs.Glob(files, pattern)
	for _, name := range names {
		content, _ := files.ReadFile(name)
		text.Write(content)
	}
	return text.String()
}

func hashOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// page is what page.html is filled in with.
type page struct {
	Kind    string // screen, lines, account, private or refusal
	Message string // what went wrong
	Next    string // the path to go on to from a form

	Name      string // of the player, if there is anyone to sign out
	ByCode    bool   // the player has signed in with a code
	SignedOut bool   // someone has just signed out

	AsksPassword bool
	Contact      string
}

// Style is page.css.
func (page) Style() template.CSS { return template.CSS(style) }

// Script is all the scripts, in the order of their names.
func (page) Script() template.JS { return template.JS(script) }

// FieldCode is the tap of the cells that the text field covers.
func (page) FieldCode() rune { return keyboard.Field }

func (w *response) show(status int, p page) {
	w.header.Set("Content-Type", "text/html; charset=utf-8")
	w.status = status
	if err := pageTemplate.Execute(w, p); err != nil {
		w.door.Log.Error("cannot draw a page", "page", p.Kind, "error", err)
	}
}
