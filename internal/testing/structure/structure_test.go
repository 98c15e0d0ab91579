// Package structure tests the shape of the source, as docs/architecture.md describes it.
package structure

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/rules/kinds"
)

// onlyFor lists the directories that may import a package, where its floor allows more.
// Front ends get at secrets and SQL through the arena and the features, or not at all.
var onlyFor = map[string]string{
	"database/sql":                "internal/state/store",
	"internal/state/store":        "internal/state internal/arena internal/features internal/app",
	"internal/state/transaction":  "internal/state internal/arena internal/features",
	"internal/state/outage":       "internal/state/transaction internal/arena",
	"internal/frontends/dialogue": "internal/frontends internal/doors/dispatch",
}

// product parses the non-test files of the product, by their paths.
func product(t *testing.T) map[string]*ast.File {
	const root = "../../.."
	files := map[string]*ast.File{}
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		file := strings.TrimPrefix(filepath.ToSlash(name), root+"/")
		switch {
		case err != nil:
		case entry.IsDir() && slices.Contains([]string{".git", "docs", "deploy", "internal/testing"}, file):
			return fs.SkipDir
		case strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go"):
			files[file], err = parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("read %d files: %v", len(files), err)
	}
	return files
}

// floors lists the directories from the bottom up. A package imports only from
// its own floor and those before it.
var floors = []string{
	"internal/tools hostkeys",
	"game",
	"internal/rules",
	"internal/state",
	"internal/arena",
	"internal/features",
	"internal/frontends tui",
	"internal/doors server",
	"internal/app",
	".",
}

func floorOf(dir string) int {
	return slices.IndexFunc(floors, func(floor string) bool {
		return slices.ContainsFunc(strings.Fields(floor), func(top string) bool { return strings.HasPrefix(dir+"/", top+"/") })
	})
}

func TestImportsGoDownTheFloors(t *testing.T) {
	for name, file := range product(t) {
		from := path.Dir(name)
		if floorOf(from) < 0 {
			t.Errorf("%s is on no floor", name)
		}
		for _, spec := range file.Imports {
			to, own := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "codebreaker/")
			if own && (floorOf(to) < 0 || floorOf(to) > floorOf(from)) {
				t.Errorf("%s may not import %s, which is on a higher floor", name, to)
			}
			importers, restricted := onlyFor[to]
			allowed := func(dir string) bool { return strings.HasPrefix(from+"/", dir+"/") }
			if restricted && !slices.ContainsFunc(strings.Fields(importers), allowed) {
				t.Errorf("%s may not import %s, which is only for %s", name, to, importers)
			}
		}
	}
}

// selects reports whether node is pkg.Name for one of the values, whose Go
// names are the values with a capital.
func selects[T ~string](node ast.Node, pkg string, values []T) bool {
	selector, ok := node.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	from, ok := selector.X.(*ast.Ident)
	return ok && from.Name == pkg && slices.Contains(values, T(strings.ToLower(selector.Sel.Name)))
}

// A second door shares admission and dispatch, so they must know no SSH.
func TestOnlyTheSSHDoorImportsAnSSHLibrary(t *testing.T) {
	libraries := []string{"golang.org/x/crypto/ssh", "charm.land/ssh", "charm.land/wish"}
	allowed := []string{"server", "hostkeys", "internal/doors/access", "internal/app"}
	for name, file := range product(t) {
		for _, spec := range file.Imports {
			imported := func(library string) bool { return strings.HasPrefix(spec.Path.Value, `"`+library) }
			if slices.ContainsFunc(libraries, imported) && !slices.Contains(allowed, path.Dir(name)) {
				t.Errorf("%s may not import %s, which is only for %s", name, spec.Path.Value, allowed)
			}
		}
	}
}

func TestOnlyRegistrationsNameAVariant(t *testing.T) {
	registrations := []string{
		"internal/frontends/command/play.go", "internal/frontends/line/variants.go", "internal/rules/lesson/variants.go",
		"tui/variants.go",
		"internal/rules/puzzle/methods.go",
	}
	for name, file := range product(t) {
		if strings.HasPrefix(name, "internal/rules/solver/") || slices.Contains(registrations, name) {
			continue
		}
		for node := range ast.Preorder(file) {
			if selects(node, "game", game.Variants()) || selects(node, "command", game.Variants()) {
				t.Errorf("%s names a variant; ask package game, or use a registration", name)
			}
		}
	}
}

// A room's kind is its name, and gives a new room its choices and limits. All else asks the stored choices.
func TestNothingAsksARoomsKind(t *testing.T) {
	const earlierFormats = "internal/state/store/old_formats.go" // which stored no choices
	for name, file := range product(t) {
		if path.Base(path.Dir(name)) == "kinds" || name == earlierFormats {
			continue
		}
		ast.PreorderStack(file, nil, func(node ast.Node, above []ast.Node) bool {
			if len(above) > 0 && asksKind(node, above[len(above)-1]) {
				t.Errorf("%s asks for a room's kind; ask for its choices", name)
			}
			return true
		})
	}
}

// asksKind reports whether node, within its parent, makes something depend on a kind of room.
func asksKind(node, parent ast.Node) bool {
	switch node := node.(type) {
	case *ast.BasicLit:
		return slices.ContainsFunc(kinds.Rooms(), func(kind kinds.Kind) bool {
			test, isTest := parent.(*ast.BinaryExpr)
			return strings.Contains(node.Value, "'"+string(kind)+"'") || // in SQL
				isTest && node.Value == `"`+string(kind)+`"` && strings.Contains(types.ExprString(test), "Kind")
		})
	case *ast.SelectorExpr:
		if strings.HasSuffix(types.ExprString(node), ".Preset().Choices") {
			return !givesField(parent, "Choices")
		}
		method, isMethod := parent.(*ast.SelectorExpr)
		return selects(node, "kinds", kinds.Rooms()) && !givesField(parent, "Kind") &&
			(!isMethod || method.Sel.Name != "Preset")
	}
	return false
}

// givesField reports whether node sets a field of this name.
func givesField(node ast.Node, field string) bool {
	switch node := node.(type) {
	case *ast.KeyValueExpr:
		return types.ExprString(node.Key) == field
	case *ast.AssignStmt:
		return strings.HasSuffix(types.ExprString(node.Lhs[0]), "."+field)
	}
	return false
}
