package structure

import (
	"go/ast"
	"slices"
	"strings"
	"testing"
)

// A Core reads and writes the store without an import of it, so the floors alone do not guard it.
func TestOnlyFeaturesUseASessionsCore(t *testing.T) {
	for name, file := range product(t) {
		inFeature := strings.HasPrefix(name, "internal/features/")
		for node := range ast.Preorder(file) {
			if use, ok := node.(*ast.SelectorExpr); ok && !inFeature && use.Sel.Name == "CoreOf" {
				t.Errorf("%s asks for a session's Core, which is only for internal/features", name)
			}
		}
		for _, declaration := range file.Decls {
			function, ok := declaration.(*ast.FuncDecl)
			if !ok || !inFeature || !function.Name.IsExported() || function.Type.Results == nil {
				continue
			}
			for node := range ast.Preorder(function.Type.Results) {
				if result, ok := node.(*ast.SelectorExpr); ok && result.Sel.Name == "Core" {
					t.Errorf("%s: %s hands a Core to front ends", name, function.Name)
				}
			}
		}
	}
}

// Front ends draw the solver's answers, but reach the solver only through a feature.
func TestFrontEndsNameOnlyTheSolversAnswers(t *testing.T) {
	answers := []string{"Count", "Hint", "List", "Step", "FewCodes"}
	users := []int{ // the floors below the front ends
		floorOf("internal/rules"), floorOf("internal/state"), floorOf("internal/arena"), floorOf("internal/features"),
	}
	for name, file := range product(t) {
		for node := range ast.Preorder(file) {
			use, ok := node.(*ast.SelectorExpr)
			if !ok || slices.Contains(users, floorOf(name)) || slices.Contains(answers, use.Sel.Name) {
				continue
			}
			if from, ok := use.X.(*ast.Ident); ok && from.Name == "solver" {
				t.Errorf("%s uses solver.%s; ask a package in internal/features", name, use.Sel.Name)
			}
		}
	}
}
