package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
)

func TestNewVariablePutsADomainInOrder(t *testing.T) {
	for _, c := range []struct {
		variable flatzinc.Variable
		want     []int64
	}{
		{flatzinc.Variable{Bool: true}, []int64{0, 1}},
		{flatzinc.Variable{Domain: flatzinc.IntSet{{Min: 5, Max: 6}, {Min: 1, Max: 1}, {Min: 4, Max: 5}}}, []int64{1, 4, 5, 6}},
	} {
		m := &flatzinc.Model{}
		x := m.NewVariable(c.variable)
		m.Outputs = []flatzinc.Output{{Name: "x", Value: x}}
		solver, err := search.New(m, search.Options{Enumerate: true})
		if err != nil {
			t.Fatal(err)
		}
		var got []int64
		for solution := range solver.Solutions(t.Context()) {
			got = append(got, solution.Values.Of(x))
		}
		slices.Sort(got)
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v takes the values %v, want %v", c.variable, got, c.want)
		}
	}
}

func TestMistakesInAHandBuiltModelAreNamed(t *testing.T) {
	other := &flatzinc.Model{}
	other.NewVariable(flatzinc.Variable{Bool: true})
	stranger := other.NewVariable(flatzinc.Variable{Domain: model.Span(1, 3)})
	strangers := other.NewArray([]flatzinc.Expr{stranger})
	unsorted := flatzinc.IntSet{{Min: 5, Max: 6}, {Min: 1, Max: 2}}
	declare := func(v flatzinc.Variable) func(*flatzinc.Model, flatzinc.Expr) {
		return func(m *flatzinc.Model, _ flatzinc.Expr) { m.Variables = append(m.Variables, v) }
	}
	call := func(m *flatzinc.Model, name string, defines int32, args ...flatzinc.Expr) {
		m.Constraints = append(m.Constraints, flatzinc.Constraint{Name: name, Args: args, Defines: defines})
	}
	const inOutput = `the output "y" has a value of another model`
	const inAnnotation = "a search annotation has a value of another model"
	for i, c := range []struct {
		want    string
		mistake func(m *flatzinc.Model, x flatzinc.Expr)
	}{
		{`the Boolean "b" needs a domain`, declare(flatzinc.Variable{Name: "b", Bool: true})},
		{`the Boolean "b" needs a domain`, declare(flatzinc.Variable{Name: "b", Bool: true, Domain: model.Span(0, 2)})},
		{`the domain of "y" needs ascending ranges`, declare(flatzinc.Variable{Name: "y", Domain: unsorted})},
		{"a set needs ascending ranges", func(m *flatzinc.Model, x flatzinc.Expr) {
			call(m, "set_in", flatzinc.NoVariable, x, m.NewSet(unsorted))
		}},
		{"argument 2 of int_le must be an integer, not a value of another model", func(m *flatzinc.Model, x flatzinc.Expr) {
			call(m, "int_le", flatzinc.NoVariable, x, stranger)
		}},
		{"int_eq defines a variable of another model", func(m *flatzinc.Model, x flatzinc.Expr) { call(m, "int_eq", 1, x, x) }},
		{"the objective must be a number, not a value of another model", func(m *flatzinc.Model, _ flatzinc.Expr) {
			m.Solve = flatzinc.Solve{Goal: flatzinc.Minimize, Objective: stranger}
		}},
		{inOutput, func(m *flatzinc.Model, _ flatzinc.Expr) { m.Outputs = []flatzinc.Output{{Name: "y", Value: stranger}} }},
		{inOutput, func(m *flatzinc.Model, _ flatzinc.Expr) { m.Outputs = []flatzinc.Output{{Name: "y", Value: strangers}} }},
		{inOutput, func(m *flatzinc.Model, x flatzinc.Expr) {
			m.Outputs = []flatzinc.Output{{Name: "y", Value: m.NewArray([]flatzinc.Expr{x, stranger})}}
		}},
		{inAnnotation, func(m *flatzinc.Model, _ flatzinc.Expr) {
			m.Solve.Annotations = []flatzinc.Expr{other.NewCall("restart_none")}
		}},
		{inAnnotation, func(m *flatzinc.Model, _ flatzinc.Expr) {
			m.Solve.Annotations = []flatzinc.Expr{m.NewCall("scatter_search", m.NewArray([]flatzinc.Expr{stranger}))}
		}},
		{inAnnotation, func(m *flatzinc.Model, _ flatzinc.Expr) {
			itself := flatzinc.Expr{Kind: flatzinc.Annotation}
			m.Solve.Annotations = []flatzinc.Expr{m.NewCall("seq_search", m.NewArray([]flatzinc.Expr{itself}))}
		}},
	} {
		m := &flatzinc.Model{}
		c.mistake(m, m.NewVariable(flatzinc.Variable{Name: "x", Domain: model.Span(1, 3)}))
		if _, err := search.New(m, search.Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("case %d: got the error %v, want one with %q", i, err, c.want)
		}
	}
}

func TestAStatusPrintsAsAWord(t *testing.T) {
	got := fmt.Sprint(search.Unknown, search.Satisfied, search.Complete, search.Unsatisfiable)
	if want := "unknown satisfied complete unsatisfiable"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
