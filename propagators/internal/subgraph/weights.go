package subgraph

import (
	"cmp"
	"maps"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

const (
	// maxBudgets is how many sums of one graph get a bound. Each costs a propagator of the graph's size.
	maxBudgets = 4
	// A sum counts as a budget if it charges for one in edgeShare of the open edges, or one in nodeShare of the nodes.
	edgeShare = 2
	nodeShare = 4
	// heaviest bounds a sum's magnitude, so that it can be added up once for each node and arc.
	heaviest = post.Modest
)

// budget says that the weights of the chosen nodes and edges, and the other terms, add up to at most a limit.
type budget struct {
	nodeWeights, edgeWeights []int64
	others                   []linear.Term
	limit                    int64
}

// boundSums gives a dual ascent to each of the model's sums that limits the weight of the chosen graph.
func (p *poster) boundSums(g *digraph, tree bool) {
	// A variable's weight goes to its first use: a node, or else an edge, counted after the nodes.
	lits := slices.Concat(p.graph.Nodes, p.graph.Edges)
	uses := map[model.Var]int{}
	for i, l := range slices.Backward(lits) {
		if l.Var() != model.One {
			uses[l.Var()] = i
		}
	}
	left := maxBudgets
	for _, sum := range p.sumsOver(uses) {
		for _, sign := range []int64{1, -1} {
			if left == 0 || sign < 0 && sum.Comparison != model.Equal {
				continue
			}
			b := p.readBudget(sum, sign, lits, uses)
			if tree {
				p.lift(&b)
			}
			if p.charges(b.nodeWeights, p.nodes, nodeShare) || p.charges(b.edgeWeights, p.edges, edgeShare) {
				p.Store.Post(newWeightBound(g, b, p.allowance(b), tree), kernel.Slow)
				left--
			}
		}
	}
}

// sumsOver returns the sums that are mostly about the graph and about much of it, the widest first.
func (p *poster) sumsOver(uses map[model.Var]int) (sums []*model.Linear) {
	shared := map[int32]int{}
	for v := range uses {
		for _, position := range p.SumsOn(v) {
			shared[position]++
		}
	}
	open := func(lits []kernel.Lit) int { return cmp.Or(p.countOpen(lits), len(uses)*nodeShare) }
	fewest := min(open(p.nodes)/nodeShare, open(p.edges)/edgeShare)
	byWidth := func(a, b int32) int { return cmp.Or(shared[b]-shared[a], int(a-b)) }
	for _, position := range slices.SortedFunc(maps.Keys(shared), byWidth) {
		sum := p.Model.Constraints[position].PlainSum()
		if shared[position] >= max(fewest, len(sum.Terms)/2) && p.isLight(sum) && len(sums) < 2*maxBudgets {
			sums = append(sums, sum)
		}
	}
	return sums
}

func (p *poster) countOpen(lits []kernel.Lit) (count int) {
	for _, l := range lits {
		count += int(arith.Bit(p.Store.IsOpen(l)))
	}
	return count
}

func (p *poster) isLight(sum *model.Linear) bool {
	magnitude := arith.Abs(sum.Constant)
	for _, t := range sum.Terms {
		x := p.Var(t.Var)
		magnitude = arith.Add(magnitude, arith.Mul(arith.Abs(t.Coef), max(-p.Store.Min(x), p.Store.Max(x), 1)))
	}
	return magnitude <= heaviest/int64(len(p.nodes)+len(p.edges))
}

func (p *poster) readBudget(sum *model.Linear, sign int64, lits []model.Lit, uses map[model.Var]int) budget {
	weights := make([]int64, len(lits))
	b := budget{nodeWeights: weights[:len(p.nodes)], edgeWeights: weights[len(p.nodes):], limit: sign * sum.Constant}
	for _, t := range sum.Terms {
		coef := sign * t.Coef
		switch use, used := uses[t.Var]; {
		case !used:
			b.others = append(b.others, linear.Term{Coef: coef, X: p.Var(t.Var)})
		case lits[use].IsNegated():
			weights[use] -= coef
			b.limit -= coef
		default:
			weights[use] += coef
		}
	}
	return b
}

// lift rids a tree of negative edges, of which the ascent makes nothing. It has one node more than
// edges, so weight can move from all nodes to all edges.
func (p *poster) lift(b *budget) {
	var by int64
	for _, weight := range b.edgeWeights {
		by = max(by, -weight)
	}
	// Only in a spanning tree does that not turn the nodes into prizes that are as hard to bound.
	if p.countOpen(p.nodes) > 0 {
		return
	}
	for e := range b.edgeWeights {
		b.edgeWeights[e] += by
	}
	for node := range b.nodeWeights {
		b.nodeWeights[node] -= by
	}
	b.limit -= by
}

// charges reports whether at least one in share of the open literals has a positive weight.
func (p *poster) charges(weights []int64, lits []kernel.Lit, share int) bool {
	charged := 0
	for i, l := range lits {
		charged += int(arith.Bit(weights[i] > 0 && p.Store.IsOpen(l)))
	}
	return charged > 0 && charged*share >= p.countOpen(lits)
}

// allowance returns what the other terms leave of the limit.
func (p *poster) allowance(b budget) kernel.Int {
	switch {
	case len(b.others) == 0:
		return p.Constant(b.limit)
	case len(b.others) == 1 && b.others[0].Coef == 1:
		return b.others[0].X.Neg().Plus(b.limit)
	case len(b.others) == 1 && b.others[0].Coef == -1:
		return b.others[0].X.Plus(b.limit)
	}
	least, most := b.limit, b.limit
	for _, t := range b.others {
		low, high := t.Coef*p.Store.Min(t.X), t.Coef*p.Store.Max(t.X)
		least -= max(low, high)
		most -= min(low, high)
	}
	rest := p.NewInt(least, most)
	p.Linear.Equal(append(b.others, linear.Term{Coef: 1, X: rest}), b.limit, kernel.True)
	return rest
}
