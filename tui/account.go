package tui

import (
	"errors"
	"strings"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/problem"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
)

// account makes the screens of the account menu.
type account struct {
	*visit
	menu *menu
}

func newAccount(v *visit, back screen) *menu {
	a := account{v, &menu{visit: v, back: back, title: "Account"}}
	a.menu.intro, a.menu.load = a.intro, a.choices
	return a.menu
}

func (a account) intro(int) []string {
	who := a.session.Identity()
	how := who.Key
	if who.Key == "" {
		how = "No key signed this connection."
	}
	if who.RosterName != "" {
		how = "Outside your class, others see you as " + who.Name + ". " + how
	}
	return append([]string{"You are " + a.look.Strong.On(phrase.OwnName(a.session))}, a.dimmed(how)...)
}

func (a account) choices() ([]choice, error) {
	choices := []choice{
		{"u", "Change my name", "", "The name on the leaderboards.", leadsTo(a.askName)},
		{
			"c", "Make a sign-in code", "",
			"To play as yourself from another machine. It replaces the last one.", leadsTo(a.confirmCode),
		},
		{"s", "Sign in with a code", "", "Be that player until you disconnect.", leadsTo(func() *prompt {
			return a.askCode("You will be that player until you disconnect.", a.signIn)
		})},
		{"l", "Link this key", "", "Make the key in use one of another player's, for good.", leadsTo(func() *prompt {
			return a.askCode("This key will then always be that player.", a.link)
		})},
		{"y", "My keys", "", "See your keys, and unlink one.", leadsTo(a.keys)},
		{"d", "My data", "", "What is stored about you, and how to get a copy.", a.showData},
		{"f", "Forget me", "", "Erase your player, with its games and ranks.", leadsTo(a.confirmForget)},
	}
	if code := a.session.GuestCode(); code != "" {
		choices = append(choices, choice{guestCodeKey, "Show my sign-in code", "", "Your way back as this guest.",
			leadsTo(func() *pager { return showSignInCode(a.visit, a.menu, code) })})
	}
	return choices, nil
}

// done returns to the menu once a change has worked.
func (a account) done(err error) (screen, error) {
	if err == nil {
		a.say("Done. You are %s.", phrase.OwnName(a.session))
	}
	return a.menu, err
}

func (a account) askName() *prompt {
	return &prompt{
		visit: a.visit, back: a.menu, title: "Account", question: "Your new name",
		about:  "2 to 20 letters, digits, _ or -, starting with a letter.",
		answer: func(name string) (screen, error) { return a.done(a.session.Rename(name)) },
	}
}

func (a account) askCode(about string, answer func(code string) (screen, error)) *prompt {
	return &prompt{
		visit: a.visit, back: a.menu, title: "Account", question: "The sign-in code", about: about, masked: true,
		answer: answer,
	}
}

func (a account) signIn(code string) (screen, error) { return a.done(a.session.SignIn(code)) }

func (a account) link(code string) (screen, error) {
	err := a.session.Link(code)
	refusal, costs := errors.AsType[*arena.LinkCostError](err)
	if !costs {
		return a.done(err)
	}
	question := "At present " + refusal.Cost + ". Link it?"
	return confirm(a.visit, a.menu, "Account", question, func() (screen, error) {
		return a.done(a.session.LinkAnyway(code))
	}), nil
}

func (a account) confirmCode() *pager {
	return confirm(a.visit, a.menu, "Account", "Make a new sign-in code? Any earlier one stops working.",
		func() (screen, error) {
			code, err := a.session.NewCode()
			if code != "" && err != nil { // a message would vanish at the next key
				return &pager{visit: a.visit, back: a.menu, title: "Your sign-in code", text: func(width int) []string {
					return paragraphs(width, errorText(err))
				}}, nil
			}
			return showSignInCode(a.visit, a.menu, code), err
		})
}

func showSignInCode(v *visit, back screen, code string) *pager {
	return &pager{visit: v, back: back, title: "Your sign-in code", text: func(width int) []string {
		inBrowser := ""
		if web := v.session.Invitation("").Web; web != "" {
			inBrowser = "In a browser, type it at " + web + "/sign-in"
		}
		v.offer(Offer{Label: "Copy code", Copy: code})
		// Each command has its line to itself, so that it can be selected.
		return paragraphs(width, v.look.Badge.On(" "+code+" "),
			"Write it down and keep it to yourself: whoever has it can play as you.", inBrowser,
			"To sign in from anywhere:", v.invite("home --as "+code),
			"To add another machine's key, run there:", v.invite("link "+code))
	}}
}

func (a account) keys() *menu {
	m := &menu{visit: a.visit, back: a.menu, title: "My keys"}
	m.empty = "You have no key. Make one with ssh-keygen, connect with it, and link it with your sign-in code."
	m.load = func() (choices []choice, err error) {
		linked, err := a.session.Keys()
		for _, key := range linked {
			added := phrase.If(!key.AddedAt.IsZero(), "Added on "+key.AddedAt.Format(time.DateOnly)+". ")
			about := phrase.If(key.InUse, "In use. ") + added + "Choose it to unlink it."
			choices = append(choices, choice{"", key.Fingerprint, phrase.If(key.InUse, "in use"), about, leadsTo(func() *pager {
				return confirm(a.visit, m, "My keys", "Unlink "+key.Fingerprint+"?", func() (screen, error) {
					return a.done(a.session.Unlink(key.Fingerprint))
				})
			})})
		}
		return choices, err
	}
	return m
}

func (a account) confirmForget() *prompt {
	return &prompt{
		visit: a.visit, back: a.menu, title: "Forget me", question: "Type yes to erase your player",
		about: "Your name, keys, games and ranks go for good. Games in rooms stay, without your name.",
		answer: func(text string) (screen, error) {
			if strings.Map(keys.Fold, text) != "yes" {
				return nil, problem.New(problem.Refused, "nothing was erased: type yes, or go back")
			}
			err := a.session.Forget()
			if err == nil {
				a.exit = exitText{}
				a.say("Your player has been erased.")
			}
			return a.menu, err
		},
	}
}

// confirm asks before something that cannot be undone. Only y goes ahead.
func confirm(v *visit, back screen, title, question string, yes func() (screen, error)) *pager {
	return &pager{
		visit: v, back: back, title: title,
		text: func(width int) []string { return layout.Wrap(question+v.look.KeyTip(" (y/n)"), width) },
		extras: []choice{
			{key: "y", label: "yes", open: yes},
			{key: "n", label: "no", open: leadsTo(func() screen { return back })},
		},
	}
}
