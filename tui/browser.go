package tui

import (
	"hash/crc32"
	"slices"
	"strings"
	"sync"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/tools/keyboard"
	"codebreaker/tui/internal/look"
)

// In a browser the screens are the same, and need do nothing to be tapped. A page's key hints become buttons,
// a list or a form marks its own lines, and a line to pass on becomes a link to copy.

// Controls is what a browser shows around a screen's lines.
type Controls struct {
	Pegs    []string `json:"-"` // each is a symbol in its colors
	Buttons []Button `json:"buttons,omitempty"`
	Field   *Field   `json:"field,omitempty"`
	Offers  []Offer  `json:"offers,omitempty"`
	Cards   []Card   `json:"cards,omitempty"`
	// Place comes back to this screen. It is "" until a screen has had one.
	Place string `json:"place"`
	// Code is the sign-in code without which a new connection would not be this player.
	Code string `json:"code,omitempty"`
}

// Button is one key hint, which may name several keys.
type Button struct {
	Keys []string `json:"keys"` // as tea names them
	Does string   `json:"does"`
}

// Field says that the screen wants text, in the cells that are marked with keyboard.Field.
type Field struct {
	Label  string `json:"label"`
	Text   string `json:"text"`
	Masked bool   `json:"masked"`
	Lines  bool   `json:"lines"` // it takes several lines, and shows them itself
}

// Offer is something to take away: text to copy, or the command whose output is a file.
type Offer struct {
	Label    string `json:"label"`
	Copy     string `json:"copy,omitempty"`
	Download string `json:"download,omitempty"`
}

// Card is a sign-in code to print and hand out. The server cannot show a code twice, so the page keeps each by
// its ID, and fills it in where a card comes without one.
type Card struct {
	ID    string `json:"id"` // changes when the code is replaced
	Title string `json:"title"`
	Name  string `json:"name"`
	Code  string `json:"code,omitempty"`
}

// extras are the controls that a screen noted while it was last drawn.
type extras struct {
	hints  []keyHint
	field  *Field
	offers []Offer
	cards  []Card
}

// offer is called while a screen is drawn.
func (v *visit) offer(o Offer) {
	if v.look.Browser && !slices.Contains(v.extras.offers, o) {
		v.extras.offers = append(v.extras.offers, o)
	}
}

// ControlsOf returns the controls of the frame that Run's model has just drawn.
func ControlsOf(model tea.Model) Controls {
	r := model.(*root)
	r.notePlace()
	if more, ok := r.screen.(offerer); ok {
		more.addOffers()
	}
	c := Controls{
		Field: r.extras.field, Offers: r.extras.offers, Cards: r.extras.cards,
		Place: r.place, Code: r.session.GivenCode(),
	}
	for _, hint := range r.extras.hints {
		if rules, isPegs := rulesByPlaceKey()[hint.key]; isPegs {
			c.Pegs = pegKeys(r.look, rules)
			continue
		}
		if e := r.last.entry; e != nil && e.confirming == wantsToQuit {
			hint.does = map[string]string{"enter": "give up", "esc": "play on"}[hint.key] // and no other button
		}
		if hint.key != "" && hint.does != "" {
			c.Buttons = append(c.Buttons, Button{keysOf(hint.key), hint.does})
		}
	}
	return c
}

// rulesByPlaceKey maps the key of each hint that placeHint can give to rules that have those pegs.
var rulesByPlaceKey = sync.OnceValue(func() map[string]game.Rules {
	all := map[string]game.Rules{}
	for _, variant := range game.Variants() {
		rules := game.Default(variant)
		all[placeHint(rules).key] = rules
		colors := variant.Traits().Colors
		for rules.Symbols = game.MinColors; colors && rules.Symbols <= game.MaxColors; rules.Symbols++ {
			all[placeHint(rules).key] = rules
		}
	}
	return all
})

func pegKeys(l *look.Look, rules game.Rules) (pegs []string) {
	for i, symbol := range rules.Alphabet() {
		pegs = append(pegs, l.PegInk(variants[rules.Variant].style.Pegs, i).On(string(symbol)))
	}
	return pegs
}

var arrowNames = strings.NewReplacer("←", " left ", "→", " right ", "↑", " up ", "↓", " down ")

// keysOf spells out the keys of a hint, such as "enter", "↑↓" or "1-4".
func keysOf(hint string) (names []string) {
	for name := range strings.FieldsSeq(arrowNames.Replace(hint)) {
		if len(name) != len("1-4") || name[1] != '-' {
			names = append(names, name)
			continue
		}
		for key := name[0]; key <= name[2]; key++ {
			names = append(names, string(key))
		}
	}
	return names
}

// tapCode is the key that a tap on a line of a list presses. It depends on the label, so a tap that was meant
// for an earlier list opens nothing.
func tapCode(index int, label string) rune {
	return keyboard.FirstTap + rune((crc32.ChecksumIEEE([]byte(label))+uint32(index))%keyboard.Taps)
}
