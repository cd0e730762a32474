package flatzinc

import (
	"errors"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// globals returns the constraints that the solver's MiniZinc library leaves whole.
func globals() []Predicate {
	return slices.Concat(countingGlobals(), orderingGlobals(), resourceGlobals(), extensionGlobals(), graphGlobals(), assumeGlobals())
}

func countingGlobals() []Predicate {
	count := func(name string, compare func(n, count int64) bool) Predicate {
		return Predicate{name, []Param{VarInts, ParInt, VarInt}, counted(compare), func(c *compiler) model.Relation {
			return &model.Count{Items: c.ints(0), Value: c.constant(1), Total: c.int(2), MayBeFewer: compare(1, 0), MayBeMore: compare(0, 1)}
		}}
	}
	return []Predicate{
		{"seapearl_all_different", []Param{VarInts}, func(v Values) bool { return differ(v.Ints(0)) },
			func(c *compiler) model.Relation { return &model.AllDifferent{Items: c.ints(0)} }},
		{"seapearl_all_different_except", []Param{VarInts, ParSet},
			func(v Values) bool { return differ(slices.DeleteFunc(v.Ints(0), v.Set(1).Contains)) },
			func(c *compiler) model.Relation { return &model.AllDifferent{Items: c.ints(0), Except: c.set(1)} }},
		// These are the open forms. The library closes one by restricting the domains.
		{"seapearl_global_cardinality", []Param{VarInts, ParInts, VarInts}, occurBetween(2, 2),
			func(c *compiler) model.Relation {
				return &model.Cardinality{Items: c.ints(0), Values: c.constants(1), Counts: c.ints(2)}
			}},
		{"seapearl_global_cardinality_low_up", []Param{VarInts, ParInts, ParInts, ParInts}, occurBetween(2, 3),
			func(c *compiler) model.Relation {
				return &model.CardinalityRanges{Items: c.ints(0), Values: c.constants(1), Least: c.constants(2), Most: c.constants(3)}
			}},
		count("seapearl_count_eq", func(n, count int64) bool { return n == count }),
		count("seapearl_count_leq", func(n, count int64) bool { return n <= count }),
		count("seapearl_count_geq", func(n, count int64) bool { return n >= count }),
		{"seapearl_inverse", []Param{VarInts, ParInt, VarInts, ParInt}, areInverse,
			func(c *compiler) model.Relation {
				return &model.Inverse{F: c.ints(0), FirstOfF: c.constant(1), G: c.ints(2), FirstOfG: c.constant(3)}
			}},
		{"seapearl_nvalue", []Param{VarInt, VarInts}, func(v Values) bool { return v.Int(0) == int64(distinctValues(v.Ints(1))) },
			func(c *compiler) model.Relation { return &model.ValueCount{Result: c.int(0), Items: c.ints(1)} }},
		{"seapearl_member", []Param{VarInts, VarInt}, func(v Values) bool { return has(v, 0, v.Int(1)) },
			func(c *compiler) model.Relation { return &model.Occurs{Items: c.ints(0), Value: c.int(1)} }},
	}
}

func orderingGlobals() []Predicate {
	lex := func(c *compiler) model.Relation {
		return &model.Lexicographic{Xs: c.ints(0), Ys: c.ints(1), Strict: c.flag(2)}
	}
	argMax := func(c *compiler) model.Relation {
		return &model.ArgMax{Items: c.ints(0), First: c.constant(1), Result: c.int(2)}
	}
	argMin := func(c *compiler) model.Relation {
		return &model.ArgMax{Items: model.Negated(c.ints(0)), First: c.constant(1), Result: c.int(2)}
	}
	circuit := func(name string, optional bool) Predicate {
		return Predicate{name, []Param{VarInts, ParInt}, func(v Values) bool { return isCircuit(v.Ints(0), v.Int(1), optional) },
			func(c *compiler) model.Relation {
				return &model.Circuit{Next: c.ints(0), First: c.constant(1), Optional: optional}
			}}
	}
	return []Predicate{
		{"seapearl_lex_int", []Param{VarInts, VarInts, ParBool}, lexHolds, lex},
		{"seapearl_lex_bool", []Param{VarBools, VarBools, ParBool}, lexHolds, lex},
		{"seapearl_value_precede_chain", []Param{ParInts, VarInts}, chainHolds,
			func(c *compiler) model.Relation { return &model.ValueChain{Chain: c.constants(0), Items: c.ints(1)} }},
		{"seapearl_seq_precede_chain", []Param{VarInts}, sequenceHolds,
			func(c *compiler) model.Relation { return &model.ValueSequence{Items: c.ints(0)} }},
		{"seapearl_arg_max_int", []Param{VarInts, ParInt, VarInt}, isFirstExtreme(1), argMax},
		{"seapearl_arg_max_bool", []Param{VarBools, ParInt, VarInt}, isFirstExtreme(1), argMax},
		{"seapearl_arg_min_int", []Param{VarInts, ParInt, VarInt}, isFirstExtreme(-1), argMin},
		{"seapearl_arg_min_bool", []Param{VarBools, ParInt, VarInt}, isFirstExtreme(-1), argMin},
		circuit("seapearl_circuit", false),
		circuit("seapearl_subcircuit", true),
	}
}

func resourceGlobals() []Predicate {
	return []Predicate{
		{"seapearl_cumulative", []Param{VarInts, VarInts, VarInts, VarInt}, cumulativeHolds,
			func(c *compiler) model.Relation {
				return &model.Cumulative{Starts: c.ints(0), Lengths: c.ints(1), Demands: c.ints(2), Capacity: c.int(3)}
			}},
		{"seapearl_disjunctive", []Param{VarInts, VarInts, VarBools, ParBool}, disjunctiveHolds,
			func(c *compiler) model.Relation {
				return &model.Disjunctive{Starts: c.ints(0), Lengths: c.ints(1), Present: c.lits(2), Strict: c.flag(3)}
			}},
		{"seapearl_diffn", []Param{VarInts, VarInts, VarInts, VarInts, ParBool}, diffnHolds,
			func(c *compiler) model.Relation {
				return &model.Rectangles{Xs: c.ints(0), Ys: c.ints(1), Widths: c.ints(2), Heights: c.ints(3), Strict: c.flag(4)}
			}},
		{"seapearl_bin_packing", []Param{VarInts, ParInts, ParInt}, binPackingHolds,
			func(c *compiler) model.Relation {
				return &model.BinPacking{Bins: c.ints(0), Weights: c.constants(1), Capacity: c.constant(2)}
			}},
		{"seapearl_bin_packing_capa", []Param{VarInts, ParInts, ParInts, ParInt},
			eachBin(func(load, capacity int64) bool { return load <= capacity }),
			func(c *compiler) model.Relation {
				return &model.BinCapacities{Bins: c.ints(0), Weights: c.constants(1), Capacities: c.constants(2), First: c.constant(3)}
			}},
		{"seapearl_bin_packing_load", []Param{VarInts, ParInts, VarInts, ParInt},
			eachBin(func(load, stated int64) bool { return load == stated }),
			func(c *compiler) model.Relation {
				return &model.BinLoads{Bins: c.ints(0), Weights: c.constants(1), Loads: c.ints(2), First: c.constant(3)}
			}},
	}
}

func extensionGlobals() []Predicate {
	table := func(c *compiler) model.Relation { return &model.Table{Items: c.ints(0), Cells: c.constants(1)} }
	return []Predicate{
		{"seapearl_table_int", []Param{VarInts, ParInts}, tableHolds, table},
		{"seapearl_table_bool", []Param{VarBools, ParBools}, tableHolds, table},
		{"seapearl_element2d_int", []Param{VarInt, VarInt, ParInt, ParInt, ParInt, ParInts, VarInt}, matrixHolds, matrix},
		{"seapearl_element2d_bool", []Param{VarInt, VarInt, ParInt, ParInt, ParInt, ParBools, VarBool}, matrixHolds, matrix},
		{"seapearl_regular", []Param{VarInts, ParInt, ParInt, ParInts, ParInt, ParSet}, regularHolds, regular},
		{"seapearl_mdd", []Param{VarInts, ParInts, ParInts, ParSets, ParInts}, mddHolds, diagram},
	}
}

func matrix(c *compiler) model.Relation {
	return &model.Matrix{
		Row: c.int(matrixRowIndex), Column: c.int(matrixColumnIndex),
		FirstRow: c.constant(matrixFirstRow), FirstColumn: c.constant(matrixFirstColumn),
		Width: c.constant(matrixWidth), Cells: c.constants(matrixCells), Result: c.int(matrixResult),
	}
}

func regular(c *compiler) model.Relation {
	return &model.Regular{
		Word: c.ints(regularWord), FirstSymbol: c.constant(regularFirstSymbol), Symbols: c.constant(regularSymbols),
		Transitions: c.constants(regularTransitions), Start: c.constant(regularStart), Final: c.set(regularFinal),
	}
}

func diagram(c *compiler) model.Relation {
	from, labels, to := c.array(mddFrom), c.array(mddLabels), c.array(mddTo)
	if len(labels) != len(from) || len(to) != len(from) {
		c.fault = errors.New("the edges' sources, labels and targets differ in number")
		return nil
	}
	edges := make([]model.Edge, len(from))
	for i := range edges {
		edges[i] = model.Edge{From: from[i].Value, To: to[i].Value, Label: c.input.Set(labels[i])}
	}
	return &model.Diagram{Word: c.ints(mddWord), Levels: c.constants(mddLevels), Edges: edges}
}
