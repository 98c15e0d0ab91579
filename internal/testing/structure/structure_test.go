// Package structure tests the shape of the source, as docs/architecture.md describes it.
package structure

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/kinds"
)

// layers lists the product's packages from the bottom up. Each imports only
// from the layers before its own.
var layers = []string{
	"typed columns problem wake recent kinds throttle keyboard hostkeys",
	"textfile",
	"game names secretfile access painter console",
	"solver",
	"skill",
	"codes command leaderboard store",
	"puzzle rival",
	"presence views",
	"rooms",
	"arena",
	"phrase metrics",
	"dialogue tui",
	"line jsonl",
	"report",
	"dispatch",
	"server",
	"app",
	".",
}

// onlyFor lists the packages that may import one, where its layer allows more.
// Front ends get at secrets and SQL through the arena or not at all.
var onlyFor = map[string]string{
	"store":        "presence views rooms arena app",
	"solver":       "skill puzzle rival arena",
	"dialogue":     "line jsonl report dispatch",
	"database/sql": "store",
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

// shortName counts a package's own subpackages as part of it.
func shortName(dir string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(dir, "internal/"), "/")
	return name
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return slices.Contains(strings.Fields(layer), name) })
}

func TestImportsGoDownTheLayers(t *testing.T) {
	for name, file := range product(t) {
		from := shortName(path.Dir(name))
		if layerOf(from) < 0 {
			t.Errorf("%s: package %s is in no layer", name, from)
		}
		for _, spec := range file.Imports {
			to, own := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "codebreaker/")
			if own {
				to = shortName(to)
			}
			allowed, restricted := onlyFor[to]
			if to != from && (own && (layerOf(to) < 0 || layerOf(to) >= layerOf(from)) || restricted && !slices.Contains(strings.Fields(allowed), from)) {
				t.Errorf("%s may not import %s", name, spec.Path.Value)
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

func TestOnlyRegistrationsNameAVariant(t *testing.T) {
	registrations := []string{"internal/command/play.go", "internal/line/variants.go", "tui/variants.go"}
	for name, file := range product(t) {
		if shortName(name) == "solver" || slices.Contains(registrations, name) {
			continue
		}
		for node := range ast.Preorder(file) {
			if selects(node, "game", game.Variants()) || selects(node, "command", game.Variants()) {
				t.Errorf("%s names a variant; ask package game, or use a registration", name)
			}
		}
	}
}

func TestNothingComparesAKindOfRoom(t *testing.T) {
	for name, file := range product(t) {
		for node := range ast.Preorder(file) {
			var compared []ast.Expr
			switch node := node.(type) {
			case *ast.BinaryExpr:
				compared = []ast.Expr{node.X, node.Y}
			case *ast.CaseClause:
				compared = node.List
			}
			if slices.ContainsFunc(compared, func(e ast.Expr) bool { return selects(e, "kinds", kinds.Rooms()) }) {
				t.Errorf("%s compares a room's kind; ask for a trait", name)
			}
		}
	}
}
