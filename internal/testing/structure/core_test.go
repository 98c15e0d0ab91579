package structure

import (
	"go/ast"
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
