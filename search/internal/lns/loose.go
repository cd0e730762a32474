package lns

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// A pool is loose if the other variables leave a hard search even when all of it is kept. Its neighbourhoods
// then start again from looseSize, and also keep the share firstDepth of the others, which adapts up to mostDepth.
const looseSize, firstDepth, mostDepth = 0.05, 0.5, 0.95

// looseness is for a neighbourhood that keeps the values of a pool.
type looseness struct {
	outside *outside
	// depth is the share of those that it keeps, or 0. free marks what it has last freed in the pool.
	depth float64
	free  []bool
}

// deepen adapts the depth, and reports false if the size should adapt instead.
func (n *neighbourhood) deepen(finished bool, factor float64) bool {
	const leastTries = 4
	switch {
	case n.depth == 0:
		if finished || n.outside == nil || share(n.size, len(n.free)) > leastFreed || n.tries < leastTries {
			return false
		}
		n.size, n.depth = looseSize, firstDepth
	case finished && n.depth > 1-mostDepth && n.size >= looseSize, !finished && n.depth < mostDepth:
		n.depth = stepped(n.depth, factor, !finished)
	default:
		return false
	}
	return true
}

// outside is the model's own undefined variables that a pool lacks, the narrowest first. Wide ones
// tend to follow from the others, and would tie the freed ones down.
type outside struct {
	pool engine.Pool
	near *connections
	// all is made on first use.
	all     *engine.Pool
	members []int32
}

func (o *outside) variables(w *engine.Worker) engine.Pool {
	if o.all != nil {
		return *o.all
	}
	m := w.Model
	inPool := make([]bool, len(m.Variables))
	for _, v := range o.pool.Vars {
		inPool[v] = true
	}
	var own []model.Int
	for v := range model.Var(len(m.Variables)) {
		if !inPool[v] && !m.Variables[v].Introduced && m.Definitions()[v] == structure.None {
			own = append(own, v.Int())
		}
	}
	w.Random.Shuffle(len(own), func(i, j int) { own[i], own[j] = own[j], own[i] })
	slices.SortStableFunc(own, func(x, y model.Int) int { return cmp.Compare(m.SizeOf(x), m.SizeOf(y)) })
	all := w.Pool(m.Decisions(own))
	o.all = &all
	o.members = o.near.membersOf(all.Vars)
	return all
}

// kept returns about a share of them: those furthest from the freed variables.
func (o *outside) kept(a *Improver, free []bool, depth float64, kept []kernel.Int) []kernel.Int {
	all := o.variables(a.w)
	var freed []model.Var
	for i, v := range o.pool.Vars {
		if free[i] {
			freed = append(freed, v)
		}
	}
	o.near.walk(freed, all.Vars, o.members, int((1-depth)*float64(len(all.Vars))))
	narrowest := int((depth + (1-depth)*a.w.Random.Float64()) * float64(len(all.Vars)))
	for i, v := range all.Vars[:narrowest] {
		if !o.near.hasMet(v) {
			kept = append(kept, all.Ints[i])
		}
	}
	return kept
}
