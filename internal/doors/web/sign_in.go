package web

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"codebreaker/internal/arena"
	"codebreaker/internal/doors/access"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/codes"
	"codebreaker/internal/tools/problem"
)

const needsCookies = "Codebreaker needs cookies to know you. Allow them for this site, and load the page again."

var (
	errOutsider  = problem.New(problem.Refused, "this server is private")
	errNotMember = problem.New(problem.WrongCode, "that is not the sign-in code of anyone who may use this server")

	passwordRefusals = map[string]string{
		access.RefusedWrongPassword: "that is not the password",
		access.RefusedPasswords:     "too many wrong passwords have come from your address; wait a few seconds",
	}
)

// visitor is who a browser's cookies say it is.
type visitor struct {
	who  arena.Identity
	pass access.Pass
}

// identify finds the player, who on a private server must have given the password or have a key that is listed.
func (w *response) identify(code string) (v visitor, err error) {
	gate, admitted := w.door.Gate, w.door.Gate == nil
	if !admitted && w.key() != "" {
		v.pass, admitted = gate.TryKey(w.key())
	}
	// Where there is a password, no code stands in for it, so a new password says nothing against the code.
	if !admitted && (code == "" || gate.HasPassword()) {
		return v, errOutsider
	}
	session, err := w.door.Arena.Enter(w.Alive,
		arena.Visitor{Key: w.key(), Code: code, Address: w.Address, OneShot: true})
	if !admitted && problem.CodeOf(err) == problem.WrongCode {
		return v, errNotMember
	} else if err != nil {
		return v, err
	}
	defer session.Leave()
	v.who = session.Identity()
	if admitted {
		return v, nil
	}
	keys, err := session.Keys()
	for _, key := range keys {
		if v.pass = (access.Pass{Key: key.Fingerprint}); gate.Valid(v.pass) {
			return v, nil
		}
	}
	return v, cmp.Or(err, errNotMember)
}

// admit answers a script that may not come in. A 401 has it load the page again, which says what to do.
func (w *response) admit() (pass access.Pass, ok bool) {
	if w.key() == "" {
		w.refuse(http.StatusForbidden, needsCookies)
		return pass, false
	}
	v, err := w.identify(w.cookie(codeCookie))
	if err != nil {
		w.refuse(statusOf(err), errorText(err))
	}
	return v.pass, err == nil
}

// admitToPage answers a person who may not come in, with a form if that can help.
func (w *response) admitToPage() (v visitor, ok bool) {
	v, err := w.identify(w.cookie(codeCookie))
	switch {
	case errors.Is(err, errOutsider):
		w.showPrivate("")
	case problem.CodeOf(err) == problem.WrongCode:
		// To go on as the browser's own player without a word would put homework under the wrong name.
		w.setCookie(codeCookie, "", expired)
		w.askAgain("The code that you signed in with no longer works. Give the new one.")
	case err != nil:
		w.refuse(statusOf(err), errorText(err))
	}
	return v, err == nil
}

func statusOf(err error) int {
	switch code := problem.CodeOf(err); {
	case code == problem.WrongCode, errors.Is(err, errOutsider):
		return http.StatusUnauthorized
	case code == problem.Banned:
		return http.StatusForbidden
	case code == problem.RateLimited:
		return http.StatusTooManyRequests
	}
	return http.StatusServiceUnavailable
}

func errorText(err error) string { return phrase.Sentence(problem.Message(err)) }

// next is where a form leads: to the page that was asked for, and never to another site.
func (w *response) next() string {
	for _, path := range []string{w.request.Form.Get("next"), w.request.URL.Path} {
		if linkPath.MatchString(path) || path == "/lines" {
			return path
		}
	}
	return "/"
}

func (w *response) showPrivate(message string) {
	gate := w.door.Gate
	w.show(http.StatusForbidden, page{
		Kind: "private", Message: message, Next: w.next(), AsksPassword: gate.HasPassword(), Contact: gate.Contact(),
	})
}

func (w *response) showAccount() {
	w.keepKey()
	if v, ok := w.admitToPage(); ok {
		byCode := w.cookie(codeCookie) != ""
		signedOut := w.request.URL.Query().Has("out") && !byCode
		p := page{Kind: "account", Next: w.next(), ByCode: byCode, SignedOut: signedOut}
		// Someone who has only looked has nothing to sign out of, but for a private server's password.
		if v.who.Stored || w.door.Gate != nil {
			p.Name = cmp.Or(v.who.RosterName, v.who.Name)
		}
		w.show(http.StatusOK, p)
	}
}

// askAgain shows the form that this browser may see, with what was wrong.
func (w *response) askAgain(message string) {
	if _, err := w.identify(""); errors.Is(err, errOutsider) {
		w.showPrivate(message)
	} else {
		w.show(http.StatusForbidden, page{Kind: "account", Message: message, Next: w.next()})
	}
}

func (w *response) signIn() {
	form := w.request.PostForm
	var err error
	switch {
	case w.key() == "":
		w.refuse(http.StatusForbidden, needsCookies)
		return
	case form.Has("password") && w.door.Gate != nil:
		err = w.tryPassword(form.Get("password"))
	default:
		err = w.tryCode(strings.TrimSpace(form.Get("code")), form.Has("remember"))
	}
	if err != nil {
		w.askAgain(errorText(err))
		return
	}
	http.Redirect(w, w.request, w.next(), http.StatusSeeOther)
}

func (w *response) tryCode(code string, remember bool) error {
	if code == "" {
		return problem.New(problem.Usage, "type your sign-in code")
	}
	if _, err := w.identify(code); err != nil {
		return err
	}
	if remember {
		w.setCookie(codeCookie, codes.TidySignIn(code), lasting)
	} else {
		w.setCookie(codeCookie, codes.TidySignIn(code), untilClosed)
	}
	return nil
}

// tryPassword has the gate remember this browser's key, as it does an SSH key.
func (w *response) tryPassword(typed string) error {
	if _, refusal := w.door.Gate.TryPassword(w.Address, w.key(), typed); refusal != "" {
		w.LoginRefused(refusal, w.key())
		return problem.New(problem.Refused, "%s", passwordRefusals[refusal])
	}
	if _, remembered := w.door.Gate.TryKey(w.key()); !remembered {
		return problem.New(problem.Busy,
			"the password is right, but the server could not note that; try again in a moment")
	}
	return nil
}

// signOut drops the code, which leaves a borrowed browser as it was. It drops the browser's own key too if that
// leads to the same player.
func (w *response) signOut() {
	if code := w.cookie(codeCookie); code == "" || w.ownsKey(code) {
		w.setCookie(keyCookie, "", expired)
	}
	w.setCookie(codeCookie, "", expired)
	http.Redirect(w, w.request, "/sign-in?out", http.StatusSeeOther)
}

// ownsKey reports whether this browser's key is linked to the player who has the code.
func (w *response) ownsKey(code string) bool {
	byCode, err := w.identify(code)
	byKey, _ := w.identify("") // a failure leaves no name
	return err == nil && byKey.who.Name == byCode.who.Name
}
