package tui

import (
	tea "charm.land/bubbletea/v2"

	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
)

// guestCodeKey shows a guest's sign-in code, on a screen of its own. No other
// screen draws the code, since a neighbor could take the account with it.
const guestCodeKey = "i"

// guestNote tells a guest that there is a code. A screen that draws it is listed in guestCodeScreen.
func (v *visit) guestNote() string {
	if v.session.GuestCode() == "" {
		return ""
	}
	return v.look.Dim.On(layout.First(v.innerWidth(0),
		"You are a guest. Press "+guestCodeKey+" for the sign-in code that you need to come back.",
		"Guest: "+guestCodeKey+" shows your sign-in code."))
}

// guestCodeScreen is nil unless the key asks for the code.
func (r *root) guestCodeScreen(key tea.KeyPressMsg) screen {
	code := r.session.GuestCode()
	if code == "" || keys.Name(key) != guestCodeKey {
		return nil
	}
	switch s := r.screen.(type) {
	case *board, *lessonScreen, *puzzle:
	case *room:
		if s.view.Host && !s.view.Entrant { // a projector, which has the code under m
			return nil
		}
	default:
		return nil
	}
	return showSignInCode(r.visit, r.screen, code)
}
