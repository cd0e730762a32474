package extension

import (
	"errors"
	"fmt"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// The arguments of regular. The transitions come state by state, from state 1 on, with one
// for each of the consecutive symbols. State 0 rejects.
const (
	regularWord = iota
	regularFirstSymbol
	regularSymbols
	regularTransitions
	regularStart
	regularFinal
)

func regularRow() post.Constraint {
	params := []flatzinc.Param{flatzinc.VarInts, flatzinc.ParInt, flatzinc.ParInt, flatzinc.ParInts, flatzinc.ParInt, flatzinc.ParSet}
	return post.Constraint{
		Predicate: flatzinc.Predicate{Name: "seapearl_regular", Params: params, Shape: regularShape, Holds: regularHolds},
		Post:      postRegular,
	}
}

func regularShape(v flatzinc.Values) error {
	symbols, size := v.Int(regularSymbols), int64(v.Len(regularTransitions))
	if symbols < 1 || size%symbols != 0 {
		return fmt.Errorf("%d transitions do not make rows of %d symbols", size, symbols)
	}
	states := size / symbols
	if start := v.Int(regularStart); start < 1 || start > states {
		return fmt.Errorf("the start state %d is not in 1..%d", start, states)
	}
	for _, to := range v.Model.Array(v.Args[regularTransitions]) {
		if to.Value < 0 || to.Value > states {
			return fmt.Errorf("a transition leads to state %d, which is not in 0..%d", to.Value, states)
		}
	}
	if v.Set(regularFinal).Contains(0) {
		return errors.New("the rejecting state 0 cannot be final")
	}
	return nil
}

func regularHolds(v flatzinc.Values) bool {
	state, symbols := v.Int(regularStart), v.Int(regularSymbols)
	for i := range v.Len(regularWord) {
		symbol := arith.Add(v.At(regularWord, i), -v.Int(regularFirstSymbol))
		if state == 0 || symbol < 0 || symbol >= symbols {
			return false
		}
		state = v.At(regularTransitions, int((state-1)*symbols+symbol))
	}
	return v.Set(regularFinal).Contains(state)
}

func postRegular(c *post.Call) {
	transitions, symbols := c.Model.Array(c.Args[regularTransitions]), int(c.Const(regularSymbols))
	next := grid{make([]int32, len(transitions)), len(transitions) / symbols, symbols}
	for i, to := range transitions {
		next.cells[i] = int32(to.Value - 1)
	}
	labels := make([]flatzinc.IntSet, symbols)
	for i := range labels {
		symbol := c.Const(regularFirstSymbol) + int64(i)
		labels[i] = flatzinc.IntSet{{Min: symbol, Max: symbol}}
	}
	step := layer{labels: labels, next: next}
	step.mergeLabels()

	layers := make([]layer, 0, len(c.Model.Array(c.Args[regularWord])))
	for _, step.x = range c.Ints(regularWord) {
		layers = append(layers, step)
	}
	final := c.Set(regularFinal)
	postDiagram(c.Binder, layers, int32(c.Const(regularStart)-1), func(state int32) bool { return final.Contains(int64(state) + 1) })
}
