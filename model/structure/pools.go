package structure

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

const (
	// maxArrays limits the arrays that are pools of their own.
	maxArrays = 4
	// The first pool has at least leastDecisions variables if it can, and any other leastPool.
	leastDecisions, leastPool = 3, 4
)

// findPools returns all that the model searches on, and its first arrays one by one. Without a
// search they are the outputs.
func (s *Structure) findPools() [][]model.Var {
	arrays := s.searchedArrays()
	if len(s.Decisions(slices.Concat(arrays...))) < leastDecisions {
		arrays = s.outputArrays()
	}
	all := s.Decisions(slices.Concat(arrays...))
	if len(all) < leastDecisions {
		all = s.Decisions(s.ownVariables())
	}
	pools := [][]model.Var{all}
	for _, array := range arrays {
		if len(pools) > maxArrays || len(array) < leastPool {
			continue
		}
		if pool := s.Decisions(array); len(pool) >= leastPool && len(pool) < len(all) {
			pools = append(pools, pool)
		}
	}
	return pools
}

func (s *Structure) searchedArrays() (arrays [][]model.Int) {
	for _, step := range s.Search.Steps {
		if !step.IsHint {
			arrays = append(arrays, step.Vars)
		}
	}
	return append(arrays, s.Search.Scattered)
}

func (s *Structure) outputArrays() (arrays [][]model.Int) {
	for _, output := range s.Outputs {
		if output.IsArray {
			arrays = append(arrays, output.Items)
		}
	}
	return arrays
}

func (s *Structure) ownVariables() (own []model.Int) {
	for v, variable := range s.Variables {
		if !variable.Introduced {
			own = append(own, model.Var(v).Int())
		}
	}
	return own
}

// Decisions returns the variable of each operand once, the cost's aside.
func (s *Structure) Decisions(xs []model.Int) (vars []model.Var) {
	seen := map[model.Var]bool{model.One: true}
	seen[s.Cost().Var] = true
	for _, x := range xs {
		if !seen[x.Var] {
			seen[x.Var] = true
			vars = append(vars, x.Var)
		}
	}
	return vars
}
