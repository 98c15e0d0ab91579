package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/rooms"
	"codebreaker/internal/tools/columns"
)

// class makes the screens of one class.
type class struct {
	*visit
	classes.Class // as last read
	menu          *menu
	cards         []classes.Card // made since the class was opened; the server cannot show them again
}

func newClass(v *visit, back screen, code string) *menu { return openClass(v, back, code).menu }

func openClass(v *visit, back screen, code string) *class {
	c := &class{visit: v, menu: &menu{visit: v, back: back, title: "Class " + code, at: "class " + code}}
	c.Code, c.menu.intro, c.menu.load = code, c.intro, c.choices
	return c
}

func (c *class) reread() error {
	shown, err := classes.Show(c.session, c.Code)
	if err != nil {
		return err
	}
	c.Class = shown
	c.cards = slices.DeleteFunc(slices.Clone(c.cards), // any connection may have replaced a code or removed a pupil
		func(card classes.Card) bool { return card.CodeID() != c.CodeID(card.Pupil) })
	return nil
}

func (c *class) title(screen string) string { return dotted(screen, columns.Isolate(c.Title)) }

func (c *class) intro(width int) []string {
	c.offerKeptCards()
	about := dotted(plural(c.Size, "pupil"), "taught by "+strings.Join(c.Teachers, ", "), cmp.Or(c.Zone, "UTC"))
	if !c.Teaches {
		about = "You are " + columns.Isolate(c.OwnName) + "." +
			phrase.If(len(c.Rooms) == 0, " Nothing has been set yet.")
	}
	return append(wrapIn(c.look.Strong, columns.Isolate(c.Title), width), c.dimmed(about)...)
}

func (c *class) choices() (choices []choice, err error) {
	if err := c.reread(); err != nil {
		return nil, err
	}
	if c.Teaches {
		choices = c.teacherChoices()
	}
	for _, row := range slices.Backward(c.Rooms) {
		choices = append(choices, c.roomChoice(row))
	}
	return choices, nil
}

func (c *class) roomChoice(row rooms.Listing) choice {
	row.Mine = true // it is the class's, joined or not
	if !c.Teaches && !row.Due.IsZero() && !c.session.Now().Before(row.Due) {
		row.Phase = rooms.Finished
	}
	return roomChoice(c.visit, c.menu, row)
}

func (c *class) teacherChoices() []choice {
	v, m := c.visit, c.menu
	choices := []choice{
		{"w", "Set homework", "", "It shows on each pupil's home screen, and gets a column in the gradebook.",
			leadsTo(func() *form { return newAssignmentForm(v, m, c.Summary) })},
		{"l", "Start a lesson", "", "A race for the class, which shows on each pupil's home screen.",
			leadsTo(func() *form { return newRaceForm(v, m, c.Code) })},
		{"s", "Who is stuck", "", "Who is stuck on the open homework, on what, and who has not started.",
			leadsTo(c.whoIsStuck)},
		{"g", "Gradebook", "", "A grade for each pupil and homework, and the file to import.", c.openGradebook},
		{"m", "Pupils", "", "Give one a new code, rename one or remove one.", leadsTo(c.pupils)},
		{"a", "Add pupils", "", "Paste a roster. Those who are in the class already stay as they are.",
			leadsTo(c.pasteRoster)},
	}
	if len(c.cards) > 0 {
		choices = append(choices, choice{"c", "New sign-in codes", plural(len(c.cards), "code"),
			"They are gone once you leave this class's screen.",
			leadsTo(func() *pager { return c.showCards(m, c.cards) })})
	}
	return append(choices,
		choice{"t", "Teachers", "", "Add or drop a co-teacher.", leadsTo(c.teachers)},
		choice{"z", "Delete the class", "", "Erase it, with its pupils and its rooms.", c.confirmDelete})
}

func (c *class) confirmDelete() (screen, error) {
	d, err := classes.Delete(c.session, c.Code, false)
	question := fmt.Sprintf("Erase %s, with %s, %s and every grade? It cannot be undone, so save the gradebook first.",
		columns.Isolate(d.Title), plural(d.Pupils, "pupil"), plural(d.Rooms, "room"))
	return c.menu.confirm(question, func() (screen, error) {
		c.say("The class is erased.")
		_, err := classes.Delete(c.session, c.Code, true)
		c.exit.result, c.exit.resume = result{}, wayBack{}
		return c.menu.back, err
	}), err
}

func (c *class) teachers() *menu {
	m := &menu{visit: c.visit, back: c.menu, title: c.title("Teachers")}
	drop := func(name string) *pager {
		return m.confirm("Drop "+name+" as a teacher of this class?", func() (screen, error) {
			c.say("%s no longer teaches this class.", name)
			_, err := classes.RemoveTeacher(c.session, c.Code, name)
			if name == c.session.Identity().Name {
				return c.menu.back, err
			}
			return m, err
		})
	}
	add := &prompt{
		visit: c.visit, back: m, title: m.title, question: "Your colleague's account name",
		about: "Their home screen shows it. They need an SSH key or a browser.",
		answer: func(account string) (screen, error) {
			name, err := classes.AddTeacher(c.session, c.Code, account)
			c.say("%s now teaches this class too.", name)
			return m, err
		},
	}
	m.load = func() ([]choice, error) {
		err := c.reread()
		choices := []choice{{"a", "Add a co-teacher", "", "They can do all that you can with this class.", add.open}}
		for _, name := range c.Teachers {
			choices = append(choices, choice{" ", name, "", "Drop this teacher.", drop(name).open})
		}
		return choices, err
	}
	return m
}

// labeller names pupils, with the id for those who share a name.
func (c *class) labeller() func(classes.Pupil) string {
	timesUsed := map[string]int{}
	for _, p := range c.Pupils {
		timesUsed[p.Name]++
	}
	return func(p classes.Pupil) string {
		return columns.Isolate(p.Name) + phrase.If(timesUsed[p.Name] > 1, " ("+p.ID+")")
	}
}

func (c *class) whoIsStuck() *menu {
	m := &menu{
		visit: c.visit, back: c.menu, title: c.title("Who is stuck"),
		empty: "Nobody is stuck on open homework, or has yet to start it.",
	}
	m.load = func() (choices []choice, _ error) {
		list, err := classes.WhoIsBehind(c.session, c.Code)
		label := c.labeller()
		for _, b := range list {
			name, homework := label(b.Pupil), columns.Isolate(cmp.Or(b.Title, b.Room))
			row := choice{"", name, dotted(string(b.Status), homework), "Has made no guess in " + homework + ".",
				func() (screen, error) { return nil, nil }}
			if b.Status == rooms.Stuck {
				where := fmt.Sprintf("did not solve round %d", b.Work.Done)
				if b.Work.Turns > 0 {
					where = fmt.Sprintf("%s into round %d", plural(b.Work.Turns, "guess"), b.Work.Done+1)
				}
				row.detail, row.about = dotted(row.detail, where), "See the guesses."
				row.open = leadsTo(func() *pager {
					return newWorkPager(c.visit, m, b.Room, b.Seat, dotted(name, homework))
				})
			}
			choices = append(choices, row)
		}
		return choices, err
	}
	return m
}
