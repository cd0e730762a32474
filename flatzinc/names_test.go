package flatzinc_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
)

// Whatever reads a constraint by its name misses the next one that is added.
func TestConstraintNamesStayInThisPackage(t *testing.T) {
	isName := map[string]bool{}
	for _, p := range flatzinc.Predicates() {
		isName[p.Name] = true
	}
	word := regexp.MustCompile(`\w+`)
	files := token.NewFileSet()
	sources := otherSources(t)
	if !slices.Contains(sources, "search/solver.go") {
		t.Fatalf("the solver is not among the sources %v", sources)
	}
	for _, source := range sources {
		file, err := parser.ParseFile(files, path.Join("..", source), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			literal, is := node.(*ast.BasicLit)
			if !is || literal.Kind != token.STRING {
				continue
			}
			text, err := strconv.Unquote(literal.Value)
			if err != nil {
				t.Fatal(err)
			}
			for _, w := range word.FindAllString(text, -1) {
				if isName[w] {
					t.Errorf("%s names the constraint %s", files.Position(literal.Pos()), w)
				}
			}
		}
	}
}

// otherSources lists the module's Go files, without this package and without test code.
func otherSources(t *testing.T) (sources []string) {
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == "flatzinc" || name == "internal/proptest":
			return fs.SkipDir
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			sources = append(sources, name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}
