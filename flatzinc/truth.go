package flatzinc

import (
	"slices"
	"strings"

	"github.com/seapearl/seapearl-go/model"
)

const truthSuffix = "_truth"

// tested are the globals that have a truth.
var tested = []string{
	"seapearl_all_different_except", "seapearl_circuit", "seapearl_subcircuit", "seapearl_inverse", "seapearl_table_int",
	"seapearl_value_precede_chain", "seapearl_seq_precede_chain", "seapearl_cumulative", "seapearl_disjunctive", "seapearl_diffn",
}

// truths returns what the library needs to undo MiniZinc's half reification of globals.
func truths() (all []Predicate) {
	for _, p := range globals() {
		if slices.Contains(tested, p.Name) {
			all = append(all, p.truth())
		}
	}
	return all
}

func isTruth(call Constraint) bool { return strings.HasSuffix(call.Name, truthSuffix) }

// truth returns on <-> b <-> p, with on and b as two more arguments. The library enforces p by on, so that b's
// other uses alone tell whether p must imply it.
func (p Predicate) truth() Predicate {
	on := len(p.Params)
	b := on + 1
	holds := func(v Values) bool { return v.Bool(on) == v.Bool(b) && v.Bool(b) == p.Holds(v) }
	return Predicate{p.Name + truthSuffix, append(slices.Clip(p.Params), VarBool, VarBool), holds, func(c *compiler) model.Relation {
		same := c.newSum(model.Equal, 0, 2)
		c.addTerm(same, 1, c.args[on])
		c.addTerm(same, -1, c.args[b])
		c.output.Constraints = append(c.output.Constraints, model.Constraint{Relation: same, Source: c.constraint.Source})
		c.constraint.Defines = model.One
		return &model.Truth{Of: p.typed(c), Lit: c.lit(b)}
	}}
}
