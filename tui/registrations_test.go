package tui

import (
	"errors"
	"slices"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/views"
)

func TestEveryCommandWithAScreenOpensOne(t *testing.T) {
	v := openModel(t, enter(t, openArena(t), "alice", "key"), "home", views.Settings{}).visit
	for _, page := range command.Pages("") {
		name := page.Name
		_, err := openRequest(v, &command.Request{Name: name, Rules: game.Default(defaultVariant)})
		if has := !errors.Is(err, errNoScreen); has != name.FullScreen() {
			t.Errorf("%s: a case in openRequest: %v, but a screen in the command table: %v", name, has, name.FullScreen())
		}
	}
}

func TestEveryVariantHasAnEntry(t *testing.T) {
	for _, variant := range game.Variants() {
		ui := variants[variant]
		if ui.style.Clues == nil || slices.Contains([]string{ui.key, ui.dailyKey, ui.blurb, ui.summary, ui.replyForm, ui.example.explanation}, "") {
			t.Errorf("%s has no whole entry in variants (variants.go)", variant)
			continue
		}
		rules := game.Default(variant)
		for _, code := range []game.Code{ui.example.secret, ui.example.guess} {
			if _, err := rules.ParseGuess(string(code)); err != nil {
				t.Fatalf("%s: the example: %v", variant, err)
			}
		}
		r := openModel(t, enter(t, openArena(t), "alice", "key"), "home", views.Settings{})
		for key, kind := range map[string]kinds.Kind{ui.key: kinds.Solo, ui.dailyKey: kinds.Daily} {
			typeKeys(r, key+string(ui.example.guess)+"\r")
			if b, ok := r.screen.(*board); !ok || b.game.Rules != rules || b.game.Kind != kind || len(b.game.Rows) != 1 {
				t.Errorf("%s: %q at home leads to\n%s", variant, key, r.View().Content)
			}
			typeKeys(r, "\x1b")
		}
	}
}

func TestHomeKeysAreDistinct(t *testing.T) {
	s := openModel(t, enter(t, openArena(t), "alice", "key"), "home", views.Settings{}).screen.(*home)
	s.lobby.SecretFile, s.lobby.Unfinished = true, &views.Game{Rules: game.Default(defaultVariant)}
	s.welcome = []string{"Hello"}
	s.listChoices()
	taken := map[string]string{"q": "quitting", "j": "moving down", "k": "moving up"}
	for _, c := range slices.Concat(s.list.choices, s.moreChoices(s)) {
		if other, ok := taken[c.key]; ok && other != c.label {
			t.Errorf("%q is the key of both %s and %s", c.key, other, c.label)
		}
		taken[c.key] = c.label
	}
}
