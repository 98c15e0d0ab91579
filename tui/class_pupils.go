package tui

import (
	"cmp"
	"strings"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/columns"
	"codebreaker/tui/internal/layout"
)

func (c *class) pupils() *menu {
	m := &menu{visit: c.visit, back: c.menu, title: c.title("Pupils"), empty: "The class has no pupil yet."}
	m.shortcuts = func() []choice {
		if m.list.selected >= len(c.Pupils) {
			return nil
		}
		return c.pupilChoices(m, c.Pupils[m.list.selected])
	}
	m.load = func() (choices []choice, _ error) {
		err := c.reread()
		for _, p := range c.Pupils {
			choices = append(choices, choice{"", columns.Isolate(p.Name), dotted(p.ID, p.Email),
				"A code is shown only when it is made. If it is lost, make a new one.",
				c.pupilChoices(m, p)[0].open})
		}
		return choices, err
	}
	return m
}

func (c *class) pupilChoices(m *menu, p classes.Pupil) []choice {
	who, name := cmp.Or(p.ID, p.Name), columns.Isolate(p.Name)
	newCode := func() (screen, error) {
		card, err := classes.NewCode(c.session, c.Code, who)
		if err != nil {
			return nil, err
		}
		c.cards = append(c.cards, card)
		return c.showCards(m, []classes.Card{card}), nil
	}
	remove := func() (screen, error) {
		if _, err := classes.Remove(c.session, c.Code, who); err != nil {
			return nil, err
		}
		c.say("Removed %s.", name)
		return m, nil
	}
	askNewCode := m.confirm("Give "+name+" a new code? The old one stops working at once, "+
		"their keys are unlinked and their sessions end.", newCode)
	askName := &prompt{
		visit: c.visit, back: m, title: m.title, question: "A new name for " + name, anyScript: true,
		about: "It holds in the class's rooms too.",
		answer: func(text string) (screen, error) {
			_, err := classes.Rename(c.session, c.Code, who, text)
			return m, err
		},
	}
	askRemove := m.confirm("Erase "+name+", with their code and grades? It cannot be undone.", remove)
	return []choice{
		{key: "c", label: "new code", open: askNewCode.open},
		{key: "u", label: "rename", open: askName.open},
		{key: "x", label: "remove", open: askRemove.open},
	}
}

// showCards lists sign-in codes. A screen that scrolls is hard to copy from, so it offers to
// print them on leaving. It never does that unasked, since the terminal may be on a projector by then.
func (c *class) showCards(back screen, cards []classes.Card) *pager {
	labels := make([]string, len(cards))
	for i, card := range cards {
		labels[i] = columns.Isolate(card.Name) + phrase.If(card.ID != "", " ("+card.ID+")")
	}
	widest := layout.Widest(labels)
	return c.printable(&pager{
		visit: c.visit, back: back, title: c.title("Sign-in codes"),
		text: func(width int) []string {
			how := "Keep these codes, which the server cannot show again. Each pupil comes in with their own: " +
				c.look.Accent.On(c.invite("home --as CODE"))
			if site := c.session.Invitation("").Web; site != "" {
				how += " or, in a browser, at " + c.look.Accent.On(site+"/sign-in")
			}
			lines := append(paragraphs(width, how), "")
			for i, card := range cards {
				if code := c.look.Strong.On(card.Code); widest+2+len(card.Code) <= width {
					lines = append(lines, layout.Left(labels[i], widest+2)+code)
				} else {
					lines = append(lines, labels[i], "  "+code)
				}
			}
			return lines
		},
		actions: []choice{{key: "q", label: "quit, and print them to copy", open: func() (screen, error) {
			var lines []string
			for i, card := range cards {
				lines = append(lines, layout.Left(labels[i], widest+2)+c.invite("home --as "+card.Code))
			}
			c.exit.share, c.exit.result, c.exit.resume = strings.Join(lines, "\n"), result{}, wayBack{}
			return nil, errQuit
		}}},
	}, cards)
}
