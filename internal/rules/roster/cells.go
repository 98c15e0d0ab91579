package roster

import (
	"fmt"
	"net/mail"
	"regexp"
	"strings"
	"unicode"

	"codebreaker/internal/rules/codes"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/tools/typed"
)

const longestID, longestEmail = 64, 254 // characters

var (
	// keptAsText is how spreadsheets are told to keep an id's leading zeros.
	keptAsText = regexp.MustCompile(`^(?:="(.*)"|'(.*))$`)
	rounded    = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
	// noValue is what people and programs put in an empty cell.
	noValue = regexp.MustCompile(`(?i)^(-+|–|—|\?|#?n/a|na|nan|none|null)$`)
	// notName is a total, a page number or an error that a spreadsheet has left among the names.
	notName = regexp.MustCompile(`(?i)^((grand |sub)?total|count|sum|page \d+( of \d+)?)` +
		`\s*(:.*|\d.*|pupils.*|students.*)?$|^\d+ (pupils|students|rows|records)|^#\w+[?!]$`)
)

// tidy checks an entry's cells, and takes off what a spreadsheet has put around them.
func tidy(e Entry) (_ Entry, err error) {
	if e.Name == "" {
		return e, e.Errorf("this row has no name")
	}
	name := e.Name
	if e.Name, err = Name(name); err != nil {
		return e, e.Errorf("%s: %v", typed.Quote(name), err)
	}
	if notName.MatchString(e.Name) || !strings.ContainsFunc(e.Name, unicode.IsLetter) {
		return e, e.Errorf("%s is not a pupil's name; delete the line, or correct it", typed.Quote(e.Name))
	}
	if e.ID, err = tidyID(e.ID); err == nil {
		e.Email, err = tidyEmail(e.Email)
	}
	if err != nil {
		return e, e.Errorf("%v", err)
	}
	return e, nil
}

// Name tidies a pupil's name, which must also be valid as a name in a room.
func Name(name string) (string, error) {
	if err := codes.CheckName(name, func(string) bool { return false }); err != nil {
		return "", err
	}
	return names.InRoom(name)
}

func tidyID(cell string) (string, error) {
	id := keptAsText.ReplaceAllString(cell, "$1$2")
	switch {
	case id == "" || noValue.MatchString(id):
		return "", nil
	case rounded.MatchString(id):
		return "", fmt.Errorf("a spreadsheet has rounded the id to %s; "+
			"format the column as text, and save it again", id)
	}
	return names.DisplayText("an id", id, longestID)
}

func tidyEmail(cell string) (string, error) {
	if cell == "" || noValue.MatchString(cell) {
		return "", nil
	}
	address, err := mail.ParseAddress(strings.TrimPrefix(cell, "mailto:"))
	if err != nil {
		return "", fmt.Errorf("%s is not one email address", typed.Quote(cell))
	}
	return names.DisplayText("an email address", address.Address, longestEmail)
}
