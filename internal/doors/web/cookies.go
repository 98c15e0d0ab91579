package web

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"regexp"
	"time"

	"codebreaker/internal/frontends/phrase"
)

const (
	keyCookie  = "codebreaker_key"  // stands for the browser, as a key does for an SSH client
	codeCookie = "codebreaker_code" // a sign-in code, as --as gives it

	// How long a cookie lasts. Browsers keep none for more than 400 days, so each visit renews the key.
	lasting, untilClosed, expired = 400 * 24 * time.Hour, 0, -time.Second
)

// keyForm is that of rand.Text, so that nobody can choose a key that others could guess by accident.
var keyForm = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)

// cookieName has, with TLS, the prefix that keeps a neighboring host from setting the cookie.
func (w *response) cookieName(name string) string {
	return phrase.If(w.door.Site.Secure, "__Host-") + name
}

func (w *response) cookie(name string) string {
	cookie, err := w.request.Cookie(w.cookieName(name))
	if err != nil || name == keyCookie && !keyForm.MatchString(cookie.Value) {
		return ""
	}
	return cookie.Value
}

// setCookie is Lax, since a link from another site must open as the same player.
func (w *response) setCookie(name, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: w.cookieName(name), Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, Secure: w.door.Site.Secure, SameSite: http.SameSiteLaxMode,
	})
}

func (w *response) keepKey() {
	secret := w.cookie(keyCookie)
	if secret == "" {
		secret = rand.Text()
		w.request.AddCookie(&http.Cookie{Name: w.cookieName(keyCookie), Value: secret}) // for this answer too
	}
	w.setCookie(keyCookie, secret, lasting)
}

// key is the cookie's fingerprint, which is all that is stored or logged of it, or "". No SSH key's begins like it.
func (w *response) key() string {
	secret := w.cookie(keyCookie)
	sum := sha256.Sum256([]byte(secret))
	return phrase.If(secret != "", "browser:"+base64.RawURLEncoding.EncodeToString(sum[:]))
}
