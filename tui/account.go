package tui

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/mydata"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/tools/problem"
	"codebreaker/tui/internal/keys"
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
	if a.look.Browser {
		how = "To sign out, use the ⋯ button below."
	} else if who.Key == "" {
		how = "No key signed this connection."
	}
	if who.RosterName != "" {
		how = "Outside your class, others see you as " + who.Name + ". " + how
	}
	return append([]string{"You are " + a.look.Strong.On(phrase.OwnName(a.session))}, a.dimmed(how)...)
}

func (a account) choices() ([]choice, error) {
	newCode := a.menu.confirm("Make a new sign-in code? Any earlier one stops working.", a.makeCode)
	choices := []choice{
		{"u", "Change my name", "", "The name on the leaderboards.", a.askName().open},
		{"c", "Make a sign-in code", "",
			"To play as yourself from another machine. It replaces the last one.", newCode.open},
		{"s", "Sign in with a code", "", "Be that player until you disconnect.",
			a.askCode("You will be that player until you disconnect.", a.signIn).open},
		{"l", "Link this key", "", "Make the key in use one of another player's, for good.",
			a.askCode("This key will then always be that player.", a.link).open},
		{"y", "My keys", "", "See your keys, and unlink one.", leadsTo(a.keys)},
		{"d", "My data", "", "What is stored about you, and how to get a copy.", a.showData},
		{"f", "Forget me", "", "Erase your player, with its games and ranks.", a.confirmForget().open},
	}
	if code := a.session.GuestCode(); code != "" {
		choices = append(choices, choice{guestCodeKey, "Show my sign-in code", "", "Your way back as this guest.",
			showSignInCode(a.visit, a.menu, code).open})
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
	return a.menu.confirm("At present "+refusal.Cost+". Link it?", func() (screen, error) {
		return a.done(a.session.LinkAnyway(code))
	}), nil
}

func (a account) makeCode() (screen, error) {
	code, err := a.session.NewCode()
	p := showSignInCode(a.visit, a.menu, code)
	if code != "" && err != nil { // a message would vanish at the next key
		p.text = func(width int) []string { return paragraphs(width, errorText(err)) }
		return p, nil
	}
	return p, err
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
			unlink := m.confirm("Unlink "+key.Fingerprint+"?", func() (screen, error) {
				return a.done(a.session.Unlink(key.Fingerprint))
			})
			choices = append(choices, choice{"", key.Fingerprint, phrase.If(key.InUse, "in use"), about, unlink.open})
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

// showData counts the player's records. The lines themselves are for a file.
func (a account) showData() (screen, error) {
	var types []string
	counts := map[string]int{}
	for record, err := range mydata.Records(a.session) {
		if err != nil {
			return nil, err
		}
		if counts[record.Type] == 0 {
			types = append(types, record.Type)
		}
		counts[record.Type]++
	}
	return &pager{visit: a.visit, back: a.menu, title: "My data", text: func(width int) (lines []string) {
		if len(types) == 0 {
			return paragraphs(width, "Nothing is stored about you.")
		}
		for _, kind := range types {
			lines = append(lines, fmt.Sprintf("%6d  %s", counts[kind], strings.ReplaceAll(kind, "_", " ")))
		}
		if a.look.Browser {
			a.offerFile("mydata")
			return lines
		}
		return append(append(lines, ""), paragraphs(width,
			"To save it all, run this with your key, or with --as and your sign-in code:",
			a.look.Accent.On(a.invite("mydata")+" > mydata.jsonl"))...)
	}}, nil
}
