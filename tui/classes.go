package tui

import (
	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/names"
	"codebreaker/internal/tools/columns"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// openClasses lists a teacher's classes. A pupil has one, and goes straight to it.
func openClasses(v *visit, back screen) (screen, error) {
	if classes.IsPupil(v.session) {
		list, err := classes.List(v.session)
		if err != nil || len(list) == 0 {
			return nil, err
		}
		return newClass(v, back, list[0].Code), nil
	}
	m := &menu{visit: v, back: back, title: "Classes"}
	m.intro = func(width int) []string {
		return paragraphs(width, "A class gives each pupil one sign-in code for the term, and keeps their grades.")
	}
	m.load = func() (choices []choice, _ error) {
		list, err := classes.List(v.session)
		for _, class := range list {
			choices = append(choices, choice{" ", columns.Isolate(class.Title),
				dotted(plural(class.Size, "pupil"), class.Code), "Its pupils, homework and grades.",
				leadsTo(func() *menu { return newClass(v, m, class.Code) })})
		}
		return append(choices, choice{"n", "New class", "",
			"You become its teacher." + phrase.If(!v.look.Browser, " That takes an SSH key."),
			leadsTo(func() *prompt { return askClassTitle(v, m) })}), err
	}
	return m, nil
}

func askClassTitle(v *visit, list screen) *prompt {
	p := &prompt{
		visit: v, back: list, title: "Make a class", question: "Its title",
		about: "Like Year 9 Maths.", anyScript: true,
	}
	p.answer = func(title string) (screen, error) {
		title, err := names.Title(title)
		if err == nil && title == "" {
			err = problem.New(problem.Usage, "a class needs a title")
		}
		return askClassZone(v, p, list, title), err
	}
	return p
}

// askClassZone makes the class, and goes on to its roster.
func askClassZone(v *visit, back, list screen, title string) *prompt {
	usual := typed.Zone(v.session.Settings().Zone)
	return &prompt{
		visit: v, back: back, title: "Make a class", question: "Your time zone, for its deadlines", anyScript: true,
		about: "Like Europe/London or America/New_York. Leave it empty for " + usual.String() + ".",
		answer: func(text string) (_ screen, err error) {
			zone := usual
			if text != "" {
				if zone, err = typed.ParseZone(text); err != nil {
					return nil, problem.New(problem.Usage, "%v", err)
				}
			}
			made, err := classes.New(v.session, title, zone)
			if err != nil {
				return nil, err
			}
			c := openClass(v, list, made.Code)
			c.Summary = made
			return c.pasteRoster(), nil
		},
	}
}
