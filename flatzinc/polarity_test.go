package flatzinc

import (
	"strings"
	"testing"
)

func TestHalfDefinitionsAreCompletedOnlyWhereTruthHarms(t *testing.T) {
	const (
		head = `var 1..3: x; var -1..1: signed; var bool: free; var bool: b :: var_is_introduced; var bool: c :: var_is_introduced;
			var 0..1: n; var 0..9: r; var 0..3: small; var 0..9: shown :: output_var;`
		counted = "constraint int_le_imp(2, x, b) :: defines_var(b); constraint bool2int(b, n) :: defines_var(n);"
		joined  = "constraint int_le_imp(2, x, b) :: defines_var(b); constraint bool_clause([b, free], [c]) :: defines_var(c);"
		satisfy = "solve satisfy;"
	)
	for text, want := range map[string]string{
		counted + "constraint int_lin_le([-1, -1], [n, x], -3);" + satisfy:                                     "int_le_imp",
		counted + "constraint int_lin_le([1, 1], [n, x], 3);" + satisfy:                                        "int_le_reif",
		counted + "constraint int_abs(n, r) :: defines_var(r);" + satisfy:                                      "int_le_reif",
		counted + "constraint int_times(n, x, r) :: defines_var(r); solve maximize r;":                         "int_le_imp",
		counted + "constraint int_times(n, signed, r) :: defines_var(r); solve maximize r;":                    "int_le_reif",
		counted + "constraint int_max(n, x, r) :: defines_var(r); solve minimize r;":                           "int_le_reif",
		counted + "constraint int_lin_eq([2, -1], [n, shown], 0) :: defines_var(shown);" + satisfy:             "int_le_reif",
		counted + "constraint int_lin_eq([2, -1], [n, shown], 0) :: defines_var(shown); solve maximize shown;": "int_le_imp",
		counted + "constraint int_lin_eq([5, -1], [n, small], 0) :: defines_var(small); solve maximize small;": "int_le_reif",
		joined + "constraint bool_clause([c, free], []);" + satisfy:                                            "int_le_imp",
		joined + "constraint array_bool_xor([c, free]);" + satisfy:                                             "int_le_reif",
		"constraint int_le_imp(2, x, b); constraint array_bool_xor([b, free]);" + satisfy:                      "int_le_imp",
	} {
		m, err := ReadText(t.Context(), "m", strings.NewReader(head+text))
		if err != nil {
			t.Fatal(err)
		}
		exact := m.withExactDefinitions()
		if _, err := exact.Compile(); err != nil || exact.Constraints[0].Name != want {
			t.Errorf("%s (%v), want %s:\n%s", exact.Constraints[0].Name, err, want, text)
		}
		if m.Constraints[0].Name != "int_le_imp" {
			t.Errorf("the model has changed:\n%s", text)
		}
	}
}
