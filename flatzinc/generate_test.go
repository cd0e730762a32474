package flatzinc

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// generated is one random model in both forms, with the mix of items that MiniZinc writes.
// The assignment of all zeros satisfies it.
type generated struct {
	text string
	// members are the keys of the JSON form with their values.
	members []string
}

func (g generated) json() string { return "{\n" + strings.Join(g.members, ",\n") + "\n}\n" }

// bytesPerPair is about how much text an integer and a Boolean add, with their constraints.
const bytesPerPair = 440

func generate(seed uint64, pairs int) generated {
	random := rand.New(rand.NewPCG(seed, 0))
	name := func(serial int) string { return fmt.Sprintf("X_INTRODUCED_%d_", serial) }
	anyInt := func() string { return name(2 * random.IntN(pairs)) }
	anyBool := func() string { return name(2*random.IntN(pairs) + 1) }

	var text strings.Builder
	var variables, constraints []string
	text.WriteString("array [1..2] of int: signs = [1,-1];\n")
	for i := range pairs {
		x, b, top := name(2*i), name(2*i+1), 2+random.IntN(50)
		fmt.Fprintf(&text, "var 0..%d: %s;\nvar bool: %s ::var_is_introduced :: is_defined_var;\n", top, x, b)
		variables = append(variables,
			fmt.Sprintf(`    %q : { "type" : "int", "domain" : [[0, %d]] }`, x, top),
			fmt.Sprintf(`    %q : { "type" : "bool", "introduced": true, "defined" : true }`, b))
	}
	shown := anyInt()
	text.WriteString("array [1..2] of var int: shown:: output_array([1..2]) = [" + shown + ",3];\n")
	for i := range pairs {
		x, y, z, b, c, d, gap := anyInt(), anyInt(), anyInt(), name(2*i+1), anyBool(), anyBool(), -1-random.IntN(99)
		text.WriteString(fmt.Sprintf("constraint int_lin_le_reif(signs,[%s,%s],%d,%s):: defines_var(%[4]s);\n", x, y, gap, b) +
			fmt.Sprintf("constraint bool_clause([%s,%s],[%s]);\n", b, c, d) +
			fmt.Sprintf("constraint int_lin_eq([3,%d,1],[%s,%s,%s],0):: domain;\n", gap, x, y, z) +
			fmt.Sprintf("constraint set_in(%s,{0,2,3});\n", z))
		constraints = append(constraints,
			fmt.Sprintf(`    { "id" : "int_lin_le_reif", "args" : ["signs", [%q, %q], %d, %q], "defines" : %[4]q}`, x, y, gap, b),
			fmt.Sprintf(`    { "id" : "bool_clause", "args" : [[%q, %q], [%q]]}`, b, c, d),
			fmt.Sprintf(`    { "id" : "int_lin_eq", "args" : [[3, %d, 1], [%q, %q, %q], 0], "ann" : ["domain"]}`, gap, x, y, z),
			fmt.Sprintf(`    { "id" : "set_in", "args" : [%q, { "set" : [[0, 0], [2, 3]]}]}`, z))
	}
	text.WriteString("solve :: int_search(shown,first_fail,indomain_min) minimize " + shown + ";\n")
	return generated{text.String(), []string{
		"\"variables\": {\n" + strings.Join(variables, ",\n") + "\n}",
		fmt.Sprintf(`"arrays": {"signs": {"a": [1, -1]}, "shown": {"a": [%q, 3]}}`, shown),
		"\"constraints\": [\n" + strings.Join(constraints, ",\n") + "\n]",
		`"output": ["shown"]`,
		fmt.Sprintf(`"solve": {"method": "minimize", "objective": %q, "ann": [{"id": "int_search", "args": ["shown", "first_fail", "indomain_min"]}]}`, shown),
	}}
}
