package flatzinc

import (
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc/internal/sets"
	"github.com/seapearl/seapearl-go/model"
)

// SetBuiltins returns the constraints on set variables.
func SetBuiltins() []Predicate {
	pair, triple := []Param{VarSet, VarSet}, []Param{VarSet, VarSet, VarSet}
	var all []Predicate
	relation := func(name string, params []Param, holds func(Values) bool, typed func(*compiler) model.Relation) {
		p := Predicate{name, params, holds, typed}
		all = append(all, p, p.reified(name+"_reif"))
	}
	relation("set_in", []Param{VarInt, VarSet}, isInSet, setMember)
	relation("set_subset", pair, func(v Values) bool { return v.Set(1).Covers(v.Set(0)) }, setRelation(sets.Subset, 0, 1))
	relation("set_superset", pair, func(v Values) bool { return v.Set(0).Covers(v.Set(1)) }, setRelation(sets.Subset, 1, 0))
	relation("set_eq", pair, func(v Values) bool { return slices.Equal(v.Set(0), v.Set(1)) }, setRelation(sets.Equal, 0, 1))
	relation("set_ne", pair, func(v Values) bool { return !slices.Equal(v.Set(0), v.Set(1)) }, denied(setRelation(sets.Equal, 0, 1)))
	relation("set_le", pair, func(v Values) bool { return compareSets(v.Set(0), v.Set(1)) <= 0 }, setRelation(sets.NoLater, 0, 1))
	relation("set_lt", pair, func(v Values) bool { return compareSets(v.Set(0), v.Set(1)) < 0 }, denied(setRelation(sets.NoLater, 1, 0)))
	return append(all, []Predicate{
		{"set_union", triple, combines(func(a, b bool) bool { return a || b }), setRelation(sets.Union, 0, 1, 2)},
		{"set_intersect", triple, combines(func(a, b bool) bool { return a && b }), setRelation(sets.Intersection, 0, 1, 2)},
		{"set_diff", triple, combines(func(a, b bool) bool { return a && !b }), setRelation(sets.Difference, 0, 1, 2)},
		{"set_symdiff", triple, combines(func(a, b bool) bool { return a != b }), setRelation(sets.SymmetricDifference, 0, 1, 2)},
		{"set_card", []Param{VarSet, VarInt}, func(v Values) bool { return v.Set(0).Size() == v.Int(1) }, setFunction(sets.Size)},
		// The last argument is the result for an empty set.
		{"seapearl_set_min", []Param{VarSet, VarInt, ParInt}, isSetExtreme(IntSet.Min), setFunction(sets.Least)},
		{"seapearl_set_max", []Param{VarSet, VarInt, ParInt}, isSetExtreme(IntSet.Max), setFunction(sets.Greatest)},
		{"array_set_element", []Param{VarInt, ParSets, VarSet}, isSetElement, setElement},
		{"array_var_set_element", []Param{VarInt, VarSets, VarSet}, isSetElement, setElement},
		{"seapearl_all_disjoint", []Param{VarSets}, func(v Values) bool { return areDisjoint(rangesOfAll(v)) }, allDisjoint},
		{"seapearl_partition_set", []Param{VarSets, ParSet}, isPartition, partition},
	}...)
}

func setMember(c *compiler) model.Relation {
	return c.state(sets.Statement{Kind: sets.Member, X: c.int(0), Sets: c.setsOf(c.args[1])})
}

// setRelation takes the arguments at some positions.
func setRelation(kind sets.Kind, positions ...int) func(*compiler) model.Relation {
	return func(c *compiler) model.Relation {
		operands := make([]*sets.Set, len(positions))
		for i, at := range positions {
			operands[i] = c.setOf(c.args[at])
		}
		return c.state(sets.Statement{Kind: kind, Sets: operands})
	}
}

func denied(typed func(*compiler) model.Relation) func(*compiler) model.Relation {
	return func(c *compiler) model.Relation {
		c.constraint.Enforcer = c.constraint.Enforcer.Not()
		return typed(c)
	}
}

func setFunction(kind sets.Kind) func(*compiler) model.Relation {
	return func(c *compiler) model.Relation {
		s := sets.Statement{Kind: kind, Sets: c.setsOf(c.args[0]), X: c.int(1)}
		if kind != sets.Size {
			s.IfEmpty = c.constant(2)
		}
		return c.state(s)
	}
}

func setElement(c *compiler) model.Relation {
	return c.state(sets.Statement{Kind: sets.Element, X: c.int(0), Sets: append(c.setsOf(c.args[2]), c.setsOf(c.array(1)...)...)})
}

func allDisjoint(c *compiler) model.Relation {
	return c.state(sets.Statement{Kind: sets.Disjoint, Sets: append([]*sets.Set{sets.Constant(model.Unbounded)}, c.setsOf(c.array(0)...)...)})
}

func partition(c *compiler) model.Relation {
	return c.state(sets.Statement{Kind: sets.Partition, Sets: append(c.setsOf(c.args[1]), c.setsOf(c.array(0)...)...)})
}
