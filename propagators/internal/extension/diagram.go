package extension

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// layer is one variable's step through a decision diagram.
type layer struct {
	x kernel.Int
	// labels are disjoint sets of values. Their ranges ascend, but may touch.
	labels []model.IntSet
	// next has a row for each node and a column for each label, and holds nodes of the next layer.
	next grid
	lits []kernel.Lit // x is in the label
}

// Clauses let nogoods speak of nodes, which pays, but a literal takes some 300 bytes.
// A diagram gets them if it is small, or while the store stays below its budget.
var smallDiagram, literalBudget = 1 << 10, 1 << 18

// postDiagram posts that the layers lead from the root to an accepted node. It is domain
// consistent. The layers may share their labels and grids.
func postDiagram(b *post.Binder, layers []layer, root int32, accepts func(int32) bool) {
	s := b.Store
	if !reduce(layers, unroll(s, layers, root), accepts) {
		s.AddClause()
		return
	}
	for i := range layers {
		if layers[i].defineLabels(b); s.Refuted() {
			return
		}
	}
	if cost := literalsNeeded(layers); cost <= smallDiagram || s.NumVars()+cost <= literalBudget {
		encode(b, layers)
	} else {
		s.Post(newPaths(b, layers), kernel.Slow)
	}
}

// unroll gives each layer a grid of its own, with the labels that its variable can take and
// the nodes that the root can reach. It returns the old numbers of the nodes at the end.
func unroll(s *kernel.Store, layers []layer, root int32) []int32 {
	reached := []int32{root}
	var following, numbers []int32 // numbers holds a reached node's new number plus one
	var columns []int
	for i := range layers {
		l, old := &layers[i], layers[i]
		l.labels, columns = nil, columns[:0]
		for column, label := range old.labels {
			if label = clipped(s, l.x, label); len(label) > 0 {
				l.labels, columns = append(l.labels, label), append(columns, column)
			}
		}
		l.next = grid{make([]int32, 0, len(reached)*len(columns)), len(reached), len(columns)}
		for _, node := range reached {
			row := old.next.row(int(node))
			for _, column := range columns {
				to := row[column]
				if to != nowhere {
					if int(to) >= len(numbers) {
						numbers = append(numbers, make([]int32, int(to)+1-len(numbers))...)
					}
					if numbers[to] == 0 {
						following = append(following, to)
						numbers[to] = int32(len(following))
					}
					to = numbers[to] - 1
				}
				l.next.cells = append(l.next.cells, to)
			}
		}
		reached, following = following, reached[:0]
		for _, node := range reached {
			numbers[node] = 0
		}
	}
	return reached
}

// clipped narrows each range to the first and last value that x has in it.
func clipped(s *kernel.Store, x kernel.Int, label model.IntSet) model.IntSet {
	var kept model.IntSet
	for _, r := range label {
		if r.Min > s.Max(x) || r.Max < s.Min(x) {
			continue
		}
		if first, last := s.Next(x, r.Min-1), -s.Next(x.Neg(), -r.Max-1); first <= last {
			// An end without a bound stays so, or the limit would count as one.
			if s.Endless(x.Var) && r.Min < s.Min(x) {
				first = r.Min
			}
			if s.Endless(x.Var.Neg()) && r.Max > s.Max(x) {
				last = r.Max
			}
			kept = append(kept, model.Range{Min: first, Max: last})
		}
	}
	return kept
}

// reduce drops the dead ends, and merges nodes with the same future and labels with the same
// effect. It reports whether a path is left, which then ends in node 0.
func reduce(layers []layer, ends []int32, accepts func(int32) bool) bool {
	moved := ends
	for i, node := range ends {
		if moved[i] = nowhere; accepts(node) {
			moved[i] = 0
		}
	}
	for i := len(layers) - 1; i >= 0; i-- {
		l := &layers[i]
		for k, to := range l.next.cells {
			if to != nowhere {
				l.next.cells[k] = moved[to]
			}
		}
		l.next, moved = l.next.merged()
		l.mergeLabels()
	}
	return moved[0] != nowhere
}

func (l *layer) mergeLabels() {
	columns, moved := l.next.transposed().merged()
	if columns.height == len(l.labels) {
		return
	}
	labels := make([]model.IntSet, columns.height)
	for i, to := range moved {
		if to != nowhere {
			labels[to] = append(labels[to], l.labels[i]...)
		}
	}
	for i, label := range labels {
		labels[i] = model.Union(label)
	}
	l.labels, l.next = labels, columns.transposed()
}

// defineLabels confines x to the labels, and finds a literal for each.
func (l *layer) defineLabels(b *post.Binder) {
	b.Confine(l.x, model.Union(slices.Concat(l.labels...)), kernel.True)
	switch len(l.labels) {
	case 1:
		l.lits = []kernel.Lit{kernel.True}
	case 2:
		if isSingleton(l.labels[1]) {
			second := memberLiteral(b, l.x, l.labels[1])
			l.lits = []kernel.Lit{second.Not(), second}
			return
		}
		first := memberLiteral(b, l.x, l.labels[0])
		if l.lits = []kernel.Lit{first, first.Not()}; !isSingleton(l.labels[0]) {
			tieToLabel(b, l.x, l.labels[1], first.Not())
		}
	default:
		for _, label := range l.labels {
			l.lits = append(l.lits, memberLiteral(b, l.x, label))
		}
		if slices.ContainsFunc(l.labels, func(label model.IntSet) bool { return !isSingleton(label) }) {
			b.Linear.ExactlyOne(l.lits)
		}
	}
}

func isSingleton(label model.IntSet) bool { return len(label) == 1 && label[0].Min == label[0].Max }

func memberLiteral(b *post.Binder, x kernel.Int, label model.IntSet) kernel.Lit {
	if isSingleton(label) {
		return b.Store.Equals(x, label[0].Min)
	}
	member := b.Store.NewBool()
	tieToLabel(b, x, label, member)
	return member
}

// listedRange is the widest range of a label whose values get a literal each.
const listedRange = 64

// tieToLabel posts that member is true exactly when x is in the label.
func tieToLabel(b *post.Binder, x kernel.Int, label model.IntSet, member kernel.Lit) {
	s := b.Store
	var parts []kernel.Lit
	for _, r := range label {
		if r.Min+listedRange <= r.Max {
			parts = append(parts, b.And(s.Literal(x.AtLeast(r.Min)), s.Literal(x.AtMost(r.Max))))
			continue
		}
		for v := r.Min; v <= r.Max; v++ {
			parts = append(parts, s.Equals(x, v))
		}
	}
	for _, part := range parts {
		s.AddClause(part.Not(), member)
	}
	s.AddClause(append(parts, member.Not())...)
}
