package propagators

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/propagators/post"
)

// relationTypes names the types of package model that have the Map method of a relation.
func relationTypes(t *testing.T) (names []string) {
	sources, err := filepath.Glob("../model/*.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range sources {
		if strings.HasSuffix(source, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), source, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			method, is := declaration.(*ast.FuncDecl)
			if is && method.Recv != nil && method.Name.Name == "Map" && firstType(method.Type.Results) == "Relation" {
				names = append(names, firstType(method.Recv))
			}
		}
	}
	return names
}

// firstType names the type of the first field, or what it points to.
func firstType(fields *ast.FieldList) string {
	for node := range ast.Preorder(fields.List[0].Type) {
		if name, is := node.(*ast.Ident); is {
			return name.Name
		}
	}
	return ""
}

func TestEveryRelationHasAWholeRule(t *testing.T) {
	rules := map[string]*post.Entry{}
	for relation, rule := range table() {
		rules[relation.Elem().Name()] = rule
	}
	names := relationTypes(t)
	for _, name := range names {
		switch rule := rules[name]; {
		case rule == nil:
			t.Errorf("%s has no rule", name)
		case rule.Post == nil:
			t.Errorf("%s has no Post", name)
		case rule.Violation == nil:
			t.Errorf("%s has neither Violation nor Compute", name)
		case (rule.Relax == nil) == (rule.NoRows == ""):
			t.Errorf("%s needs either Relax, or a reason in NoRows", name)
		}
	}
	for name := range rules {
		if !slices.Contains(names, name) {
			t.Errorf("%s has a rule, but was not found in package model", name)
		}
	}
}
