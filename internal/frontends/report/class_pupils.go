package report

import (
	"bytes"
	"slices"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/textfile"
)

func pupilObject(p classes.Pupil) object {
	return object{"name", p.Name, "id", jsonl.OrNull(p.ID), "email", jsonl.OrNull(p.Email)}
}

func addPupils(c *Call) (classes.Added, error) {
	if err := classes.CheckTeacher(c.Session, c.Request.Class); err != nil {
		return classes.Added{}, err
	}
	if c.Mode().Typed() {
		c.Aside("Paste or type the roster. Ctrl+D on an empty line adds it, and Ctrl+C adds nobody.")
	}
	text, err := c.Document(c.Session.Context(), int(textfile.Short))
	if err != nil {
		return classes.Added{}, err
	}
	return classes.Add(c.Session, c.Request.Class, bytes.NewReader(text))
}

func addedText(c *Call, added classes.Added) {
	printCards(c, added.Cards)
	c.Aside("%s", phrase.PupilsAdded(len(added.Cards), added.Known, added.Completed))
	if len(added.Cards) > 0 {
		c.Aside("Keep the codes, which are shown only now, and give each pupil their own. A pupil comes in with: %s",
			c.Session.Invitation("home --as CODE").Line(true))
	}
}

func printCards(c *Call, cards []classes.Card) {
	switch {
	case c.Request.CSV:
		writeCSV(c, []string{"name", "id", "code"}, slices.Values(cards),
			func(card classes.Card) []string { return []string{asText(card.Name), noFormula(card.ID), card.Code} })
	case len(cards) > 0:
		line.PrintRows(c.Out, "lll", line.Cells("Name", "Id", "Code"), slices.Values(cards),
			func(card classes.Card) []string { return line.Cells(card.Name, card.ID, card.Code) })
	}
}

func cardsJSON(c *Call, cards []classes.Card) {
	for _, card := range cards {
		c.emit(pupilObject(card.Pupil), "code", card.Code)
	}
}

func newPupilCode(c *Call) ([]classes.Card, error) {
	card, err := classes.NewCode(c.Session, c.Request.Class, c.Request.Player)
	return []classes.Card{card}, err
}

func pupilCodeText(c *Call, cards []classes.Card) {
	printCards(c, cards)
	c.Aside("The old code no longer works. The pupil's keys are unlinked, and their sessions have ended.")
}

func renamePupil(c *Call) error {
	p, err := classes.Rename(c.Session, c.Request.Class, c.Request.Player, c.Request.RoomName)
	return c.done(err, p.Name, "The pupil is now "+p.Name+", in the class and in its rooms.")
}

func removePupil(c *Call) error {
	p, err := classes.Remove(c.Session, c.Request.Class, c.Request.Player)
	return c.done(err, p.Name, "Removed "+p.Name+", whose account, code and grades are erased.")
}
