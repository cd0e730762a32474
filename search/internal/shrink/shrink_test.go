package shrink

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
)

// planted has sets that conflict. So does whatever holds one of them.
type planted [][]int

func (p planted) within(members []int) []int {
	for _, set := range p {
		if !slices.ContainsFunc(set, func(m int) bool { return !slices.Contains(members, m) }) {
			return set
		}
	}
	return nil
}

// The oracle gives loose cores, and often no verdict at first. In half of the cases the time runs out.
func TestResultConflictsAndIsMinimalIfItSaysSo(t *testing.T) {
	const size = 30
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 0))
		var sets planted
		for range 1 + random.IntN(4) {
			sets = append(sets, random.Perm(size)[:random.IntN(8)])
		}
		groups := make([]int, size)
		for i := range groups {
			groups[i] = random.IntN(6)
		}
		ctx, cancel := context.WithCancel(t.Context())
		calls, looseness := random.IntN(30), 1+random.IntN(3)
		core, minimal := Minimal(ctx, groups, random.Perm(size), func(members []int, effort int) (Verdict, []int) {
			if calls--; calls < 0 && seed%2 == 0 {
				cancel()
			}
			set := sets.within(members)
			switch {
			case random.IntN(3) > effort:
				return Undecided, nil
			case set == nil:
				return Satisfiable, nil
			}
			return Conflicting, slices.DeleteFunc(slices.Clone(members), func(m int) bool { return !slices.Contains(set, m) && random.IntN(looseness) > 0 })
		})
		if sets.within(core) == nil || !minimal && ctx.Err() == nil {
			t.Fatalf("seed %d: %v, %v from %v", seed, core, minimal, sets)
		}
		cancel()
		for i := range core {
			if minimal && sets.within(slices.Delete(slices.Clone(core), i, i+1)) != nil {
				t.Fatalf("seed %d: %v is not minimal among %v", seed, core, sets)
			}
		}
	}
}
