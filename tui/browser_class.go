package tui

import (
	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/phrase"
)

// offerer is a screen that has more for a browser than its drawing notes.
type offerer interface{ addOffers() }

func (s *gradebook) addOffers() {
	moodle := "for Moodle"
	if file := s.book.ForMoodle(); len(file.LeftOut) > 0 { // a download has no stderr to say it on
		moodle += " (leaves out " + phrase.Plural(len(file.LeftOut), "pupil") + " with no " + file.MatchedBy + ")"
	}
	for _, file := range [][2]string{{"CSV", ""}, {moodle, " --for moodle"}, {"for Canvas", " --for canvas"}} {
		s.offer(Offer{Label: "Download " + file[0], Download: "class " + s.Code + " grades --csv" + file[1]})
	}
}

func (s *rosterPaste) addOffers() {
	s.extras.field = &Field{Label: "The roster, with one pupil on each line", Lines: true}
}

// printable lets a browser print the codes that a pager lists.
func (c *class) printable(p *pager, cards []classes.Card) *pager {
	if !c.look.Browser {
		return p
	}
	text := p.text
	p.actions, p.text = nil, func(width int) []string {
		c.place, c.extras.cards = c.menu.at, nil
		for _, card := range cards {
			c.offerCard(card.CodeID(), card)
		}
		return text(width)
	}
	return p
}

// offerKeptCards lets a teacher's browser print the codes that it has been shown and that still work.
func (c *class) offerKeptCards() {
	if !c.look.Browser || !c.Teaches {
		return
	}
	c.extras.cards = nil
	for _, p := range c.Pupils {
		c.offerCard(c.CodeID(p), classes.Card{Pupil: p})
	}
}

func (c *class) offerCard(id string, card classes.Card) {
	c.extras.cards = append(c.extras.cards, Card{id, dotted(c.Title, card.ID), card.Name, card.Code})
}
