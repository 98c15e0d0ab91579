package tui

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/state/views"
)

// keyMeanings has the words with which a screen may offer each of the keys that are the same everywhere.
var keyMeanings = map[string]*regexp.Regexp{
	"q":   regexp.MustCompile(`^(quit|give up|end)`),
	"esc": regexp.MustCompile(`^(back|no$)`),
	"n":   regexp.MustCompile(`^(new|next|rematch|a new)|^no\b`), // or the answer to a question
	"p":   regexp.MustCompile(`^practice`),
	"h":   regexp.MustCompile(`hint|^how to solve|^teach me`),
	"?":   regexp.MustCompile(`^(help|how to)`),
	"←→":  regexp.MustCompile(`^(change|other|move|step)`),
	"↑↓":  regexp.MustCompile(`^(choose|scroll|row|place)`),
}

// firstText is the first string in an expression.
func firstText(expr ast.Expr) (text string, found bool) {
	if pair, keyed := expr.(*ast.KeyValueExpr); keyed {
		expr = pair.Value
	}
	ast.Inspect(expr, func(n ast.Node) bool {
		if literal, ok := n.(*ast.BasicLit); ok && !found && literal.Kind == token.STRING {
			text, _ = strconv.Unquote(literal.Value)
			found = true
		}
		return !found
	})
	return text, found
}

// The source is read, since no walk through the screens would reach every state of each.
func TestAKeyIsOfferedWithOneMeaning(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	positions, offers := token.NewFileSet(), 0
	for _, name := range files {
		file, err := parser.ParseFile(positions, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(n ast.Node) bool {
			var parts []ast.Expr // of a keyHint or a choice: its key, and what that does
			switch n := n.(type) {
			case *ast.CompositeLit:
				parts = n.Elts
			case *ast.CallExpr:
				if called, ok := n.Fun.(*ast.Ident); ok && called.Name == "hintIf" {
					parts = n.Args[1:]
				}
			}
			if len(parts) >= 2 {
				_, nested := parts[0].(*ast.CompositeLit)
				_, called := parts[0].(*ast.CallExpr)
				key, _ := firstText(parts[0])
				does, worded := firstText(parts[1])
				if meaning := keyMeanings[key]; meaning != nil && worded && !nested && !called {
					offers++
					if !meaning.MatchString(strings.ToLower(does)) {
						t.Errorf("%s: %s is offered as %q, but elsewhere as %s", positions.Position(n.Pos()), key, does, meaning)
					}
				}
			}
			return !strings.HasSuffix(name, "_test.go")
		})
	}
	if offers < 2*len(keyMeanings) {
		t.Errorf("only %d offers of keys were found", offers)
	}
}

func TestQQuitsEscGoesBackAndHelpOpensOnEveryScreenOutsideAGame(t *testing.T) {
	a := openArena(t)
	for _, path := range []string{"o", "r", "z", "p", "t", "s", "a", "g", "?", "v", "v\r", "rr", "rb"} {
		session := enter(t, a, "alice", "key")
		t.Cleanup(session.Leave)
		r := openModel(t, session, "home", views.Settings{})
		typeKeys(r, path)
		shown := r.screen
		if r.press(keyOf('?')); r.screen == shown {
			t.Errorf("after %q, ? neither opens nor closes help", path)
		}
		if path == "?" {
			r.press(keyOf('?'))
			shown = r.screen
		} else if r.press(keyOf(tea.KeyEscape)); r.screen != shown {
			t.Errorf("after %q, help does not lead back", path)
		}
		if cmd := r.press(keyOf('q')); cmd == nil || cmd() != (tea.QuitMsg{}) {
			t.Errorf("after %q, q does not quit", path)
		}
		if r.press(keyOf(tea.KeyEscape)); r.screen == shown {
			t.Errorf("after %q, Esc does not go back", path)
		}
	}
}
