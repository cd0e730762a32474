package flatzinc

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
)

// TestMain seeds the properties, unless the command line gives another seed.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type readFunc func(context.Context, string, io.Reader) (*Model, error)

func mustRead(t testing.TB, read readFunc, input string) *Model {
	t.Helper()
	m, err := read(t.Context(), "m", strings.NewReader(input))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// wantFault asserts that err is a one-line *Error that starts with want.
func wantFault(t *testing.T, err error, want string) {
	t.Helper()
	if _, isFault := errors.AsType[*Error](err); !isFault || !strings.HasPrefix(err.Error(), want) || strings.ContainsAny(err.Error(), "\r\n") {
		t.Errorf("got error %v, want %s", err, want)
	}
}

// render writes out all that a model says but its lines, with "; " between the parts.
func render(m *Model) string {
	var parts []string
	for _, v := range m.Variables {
		parts = append(parts, v.Name+":"+renderSet(v.Domain)+only(v.Bool, " bool")+only(v.Set, " set")+only(v.Introduced, " introduced"))
	}
	for _, c := range m.Constraints {
		part := c.Name + "(" + renderAll(m, c.Args) + ")" + [...]string{"", " value", " bounds", " domain"}[c.Strength]
		if c.Defines != NoVariable {
			part += " defines " + m.Variables[c.Defines].Name
		}
		parts = append(parts, part)
	}
	for _, o := range m.Outputs {
		parts = append(parts, "output "+o.Name+only(o.Dims != nil, renderSet(o.Dims))+"="+renderExpr(m, o.Value))
	}
	goal := [...]string{"satisfy", "minimize", "maximize"}[m.Solve.Goal] + only(m.Solve.Goal != Satisfy, " "+renderExpr(m, m.Solve.Objective))
	return strings.Join(append(parts, goal+only(m.Solve.Annotations != nil, " :: "+renderAll(m, m.Solve.Annotations))), "; ")
}

func only(when bool, text string) string {
	if when {
		return text
	}
	return ""
}

func renderSet(ranges []Range) string {
	var parts []string
	for _, r := range ranges {
		parts = append(parts, string(appendRange(nil, r)))
	}
	return "{" + strings.Join(parts, ",") + "}"
}

func renderAll(m *Model, items []Expr) string {
	var parts []string
	for _, item := range items {
		parts = append(parts, renderExpr(m, item))
	}
	return strings.Join(parts, ",")
}

func renderExpr(m *Model, e Expr) string {
	switch e.Kind {
	case Int:
		return fmt.Sprint(e.Value)
	case Bool:
		return fmt.Sprint(e.Value == 1)
	case Var:
		return m.Variables[e.Value].Name
	case Float:
		return fmt.Sprintf("%gf", e.Float())
	case Set:
		return renderSet(m.Set(e))
	case Array:
		return "[" + renderAll(m, m.Array(e)) + "]"
	case String:
		return fmt.Sprintf("%q", m.Text(e))
	case Annotation:
		return m.Call(e).Name + "(" + renderAll(m, m.Call(e).Args) + ")"
	}
	panic(fmt.Sprint("an expression of the unknown kind ", e.Kind))
}
