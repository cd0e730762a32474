package flatzinc

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var weakenCases = flag.Int("weaken.cases", 1000, "the number of random models to weaken")

func readString(t *testing.T, text string) *Model {
	t.Helper()
	m, err := ReadText(t.Context(), "m", strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return m
}

func TestDefinitionsAreWeakenedOnlyWhereTruthDoesNoHarm(t *testing.T) {
	const (
		head = `var 1..3: x; var -1..1: signed; var bool: free; var bool: b :: var_is_introduced; var bool: c :: var_is_introduced;
			var 0..1: n :: var_is_introduced; var -9..9: r :: var_is_introduced; var 0..2: small :: var_is_introduced;
			var 0..9: own; var 0..9: shown :: var_is_introduced :: output_var;`
		defined = "constraint int_le_reif(2, x, b) :: defines_var(b);"
		counted = defined + "constraint bool2int(b, n) :: defines_var(n);"
		joined  = defined + "constraint bool_clause_reif([b], [free], c) :: defines_var(c);"
		global  = "constraint seapearl_circuit_truth([x, own], 1, c, b);"
		satisfy = "solve satisfy;"
	)
	for text, want := range map[string]string{
		counted + "constraint int_lin_le([-1, -1], [n, x], -3);" + satisfy:                                     "int_le_imp",
		counted + "constraint int_lin_le([1, 1], [n, x], 3);" + satisfy:                                        "int_le_reif",
		counted + "constraint int_abs(n, r) :: defines_var(r);" + satisfy:                                      "int_le_reif",
		counted + "constraint int_times(n, x, r) :: defines_var(r); solve maximize r;":                         "int_le_imp",
		counted + "constraint int_times(n, x, small) :: defines_var(small); solve maximize small;":             "int_le_reif",
		counted + "constraint int_times(n, signed, r) :: defines_var(r); solve maximize r;":                    "int_le_reif",
		counted + "constraint int_max(n, x, r) :: defines_var(r); solve minimize r;":                           "int_le_reif",
		counted + "constraint int_lin_eq([2, -1], [n, r], 0) :: defines_var(r); solve maximize r;":             "int_le_imp",
		counted + "constraint int_lin_eq([2, -1], [n, own], 0) :: defines_var(own); solve maximize own;":       "int_le_reif",
		counted + "constraint int_lin_eq([2, -1], [n, shown], 0) :: defines_var(shown); solve maximize shown;": "int_le_reif",
		counted + "solve :: int_search([n], input_order, indomain_min) maximize n;":                            "int_le_reif",
		counted + "constraint int_le_imp(x, 1, free); solve maximize n;":                                       "int_le_reif",
		joined + "constraint bool_clause([c, free], []);" + satisfy:                                            "int_le_imp",
		joined + "constraint array_bool_xor([c, free]);" + satisfy:                                             "int_le_reif",
		global + "constraint bool_clause([b], [free]);" + satisfy:                                              "bool_eq",
		global + "constraint bool_clause([free], [b]);" + satisfy:                                              "seapearl_circuit_truth",
	} {
		m := readString(t, head+text)
		before := slices.Clone(m.Constraints)
		weak := m.weakened()
		if _, err := weak.Compile(); err != nil || weak.Constraints[0].Name != want {
			t.Errorf("%s (%v), want %s:\n%s", weak.Constraints[0].Name, err, want, text)
		}
		if m.Constraints[0].Name != before[0].Name {
			t.Errorf("the model has changed:\n%s", text)
		}
	}
}

func TestWeakeningKeepsTheOwnVariablesSolutions(t *testing.T) {
	changed := 0
	for seed := range *weakenCases {
		text := randomDefinitions(rand.New(rand.NewPCG(1, uint64(seed))))
		m := readString(t, text)
		weak := m.weakened()
		if weak == m {
			continue
		}
		changed++
		if got, want := bestByOwnValues(t, weak), bestByOwnValues(t, m); !maps.Equal(got, want) {
			t.Fatalf("got %v\nwant %v\n%s", got, want, text)
		}
	}
	if changed < *weakenCases/4 {
		t.Errorf("only %d models were weakened", changed)
	}
}

const ownVariables = 4

// randomDefinitions writes a model whose introduced variables may have tight domains, two definitions, or one in a cycle.
func randomDefinitions(random *rand.Rand) string {
	pick := func(items ...string) string { return items[random.IntN(len(items))] }
	declarations := "var 0..2: x; var -1..1: y; var bool: p; var bool: q;\n"
	ints, bools := []string{"x", "y"}, []string{"p", "q"}
	recent := func(names []string) string { return names[max(random.IntN(len(names)), random.IntN(len(names)))] }
	var calls string
	add := func(form, result string) {
		for _, letter := range form {
			switch letter {
			case 'I':
				calls += recent(ints)
			case 'B':
				calls += recent(bools)
			case 'K':
				calls += pick("-2", "-1", "1", "1", "2")
			case 'R':
				calls += result
			default:
				calls += string(letter)
			}
		}
	}
	for i := range 2 + random.IntN(6) {
		name := fmt.Sprint("v", i)
		calls += "constraint "
		if random.IntN(5) < 2 {
			add(pick("bool2int(B,R)", "bool2int(B,R)", "bool2int(B,R)", "int_max(I,I,R)", "int_min(I,I,R)", "int_times(I,I,R)",
				"int_abs(I,R)", "int_lin_eq([K,K,K],[I,R,I],K)", "array_var_int_element(x,[I,I],R)",
				"array_int_maximum(R,[I,I])", "array_int_minimum(R,[I,I])")+" :: defines_var(R);\n", name)
			declarations += fmt.Sprintf("var %s: %s :: var_is_introduced;\n", pick("0..1", "-3..4", "-3..4", "1..2", "-1..0", "{-1,0,2}"), name)
			ints = append(ints, name)
			continue
		}
		if random.IntN(12) == 0 {
			bools = append(bools, name)
		}
		form := pick("int_le_reif(I,I,R)", "int_eq_reif(I,I,R)", "int_lin_le_reif([K,K],[I,I],K,R)", "bool_clause_reif([B],[B],R)",
			"array_bool_and([B,B],R)", "array_bool_and([B,B],R)", "array_bool_or([B,B],R)", "bool_not(B,R)", "bool_lt_reif(B,B,R)",
			"bool_xor_reif(B,B,R)", "bool_or(B,B,R)", "array_var_bool_element(x,[B,B],R)") + " :: defines_var(R);\n"
		add(form, name)
		if random.IntN(12) == 0 {
			add("constraint int_lt_reif(I,I,R) :: defines_var(R);\n", name)
		}
		declarations += "var bool: " + name + " :: var_is_introduced;\n"
		bools = append(bools, name)
	}
	for range 1 + random.IntN(2) {
		add("constraint "+pick("bool_clause([B],[p])", "seapearl_clause([B],[B])", "bool_clause([B,B],[])", "int_lin_le([K,K],[I,I],K)",
			"int_le(I,I)", "int_le_reif(I,I,false)", "int_ne(I,I)", "array_var_bool_element(x,[B,B],true)")+";\n", "")
	}
	add("solve "+pick("satisfy;", "minimize I;", "maximize I;"), "")
	return declarations + calls
}

// bestByOwnValues lists the solutions by brute force, and keeps the best objective of those that share their own values.
func bestByOwnValues(t *testing.T, m *Model) map[[ownVariables]int64]int64 {
	checker, err := resolve(m)
	if err != nil {
		t.Fatal(err)
	}
	due := make([][]int, len(m.Variables))
	for i, call := range m.Constraints {
		last := lastVariable(m, call.Args)
		due[last] = append(due[last], i)
	}
	best := map[[ownVariables]int64]int64{}
	a := make(Assignment, len(m.Variables))
	fails := func(i int) bool {
		return !predicates()[checker.definitions[i]].Holds(Values{Model: m, Args: m.Constraints[i].Args, Assignment: a})
	}
	sign := map[Goal]int64{Minimize: -1, Maximize: 1}[m.Solve.Goal]
	var extend func(v int)
	extend = func(v int) {
		if v == len(a) {
			own, worth := [ownVariables]int64(a), sign*a.Of(m.Solve.Objective)
			if known, found := best[own]; !found || worth > known {
				best[own] = worth
			}
			return
		}
		for _, a[v] = range m.Variables[v].Domain.AppendValues(nil) {
			if !slices.ContainsFunc(due[v], fails) {
				extend(v + 1)
			}
		}
	}
	extend(0)
	return best
}

func lastVariable(m *Model, items []Expr) (last int64) {
	for _, e := range items {
		switch e.Kind {
		case Array:
			last = max(last, lastVariable(m, m.Array(e)))
		case Var:
			last = max(last, e.Value)
		default:
		}
	}
	return last
}
