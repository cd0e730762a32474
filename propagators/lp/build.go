package lp

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// maxDerived is the number of entries, beyond those of the model's plain sums, at which it counts as too large to relax.
const maxDerived = 1 << 21

// entryBytes is about what an entry takes in the pool, and in the simplex method's copies.
const entryBytes = 96

// Record makes a binder keep what New needs. It is for before the model is posted.
func Record(b *post.Binder) { b.Linear.Record = &linear.Record{} }

// builder writes a posted model as rows.
type builder struct {
	*Relaxation
	binder              *post.Binder
	byHash              map[uint64]*row
	entries, maxEntries int
	sum                 []linear.Term
	// supports pairs a case of a constant element with the literal of its value.
	supports map[[2]kernel.Lit]bool
	images   []image
}

// build reports false if the model is too large.
func (b *builder) build() bool {
	s, record := b.store, b.binder.Linear.Record
	b.maxEntries = maxDerived
	for _, w := range record.Rows {
		if w.Guard == kernel.True {
			b.maxEntries += len(w.Terms)
		}
	}
	if s.Reserve != nil {
		s.Reserve(entryBytes * int64(b.maxEntries-maxDerived))
	}
	b.findEquivalences()
	for _, w := range record.Rows {
		if b.isFull() || s.Interrupted() {
			return false
		}
		b.implied(w.Guard, w.Bound, w.Terms...)
	}
	for _, lits := range record.AtMostOnes {
		b.AtMost(1, linear.Count(lits...)...)
		b.addGroup(lits...)
	}
	for _, pair := range record.Supports {
		b.supports[pair] = true
	}
	b.addFamilies(record.Separators)
	propagators.Relax(b.binder, b, b.isFull)
	for clause := range s.Clauses() {
		if b.isFull() || s.Interrupted() {
			return false
		}
		b.addClause(clause)
	}
	b.linkImages()
	b.linkLiterals()
	for _, w := range b.pool {
		b.strengthenRow(w)
	}
	return !b.isFull()
}

func (b *builder) isFull() bool { return b.entries > b.maxEntries }

// findEquivalences lets literals that imply each other share a column.
func (b *builder) findEquivalences() {
	var pairs []uint64
	for clause := range b.store.Clauses() {
		if len(clause) == 2 {
			pairs = append(pairs, uint64(clause[0])<<32|uint64(clause[1]))
		}
	}
	slices.Sort(pairs)
	b.store.Ticks += 8 * int64(len(pairs))
	for _, pair := range pairs {
		if pair>>32&1 != 0 {
			continue
		}
		if _, found := slices.BinarySearch(pairs, pair^(1<<32|1)); found {
			x, y := b.standIn(kernel.Lit(pair>>32)), b.standIn(kernel.Lit(uint32(pair)).Not())
			if x, y = min(x, y), max(x, y); x != y.Not() {
				b.alias(kernel.Var(y)).same = x ^ y&1
			}
		}
	}
}

func (b *builder) addClause(clause []kernel.Lit) {
	s := b.store
	s.Ticks += 4 + int64(len(clause))
	switch {
	case slices.ContainsFunc(clause, s.IsTrue), b.isSupport(clause), slices.ContainsFunc(clause, b.binder.Linear.Record.Hides):
	case len(clause) == 2:
		b.addGroup(clause[0].Not(), clause[1].Not())
	default:
		b.sum = b.sum[:0]
		for _, l := range clause {
			b.sum = append(b.sum, linear.Term{Coef: -1, X: l.Int()})
		}
		b.AtMost(-1, b.sum...)
	}
}

// addGroup notes for the clique cuts that at most one of the literals is true.
func (b *builder) addGroup(lits ...kernel.Lit) {
	if len(lits) == 2 && b.standIn(lits[0]) == b.standIn(lits[1]).Not() {
		return
	}
	for _, l := range lits {
		if b.store.IsOpen(l) {
			b.cliques.members = append(b.cliques.members, b.signedColumn(l))
		}
	}
	b.cliques.starts = append(b.cliques.starts, int32(len(b.cliques.members)))
	b.entries += len(lits)
}

func (b *builder) signedColumn(l kernel.Lit) literal {
	b.alias(kernel.Var(l)).used = true
	l = b.standIn(l)
	return literal(2*b.columnOf(kernel.Var(l))) | literal(l&1)
}

// columnOf returns the column of a variable that stands for itself, making it if need be.
func (b *builder) columnOf(v kernel.Var) int32 {
	a := b.alias(v)
	if v = v.Positive(); a.column == none {
		a.column = int32(len(b.columns))
		b.columns = append(b.columns, column{v, b.store.Min(v.Int()), b.store.Max(v.Int())})
		b.draft.coefs = append(b.draft.coefs, 0)
	}
	return a.column
}

// alias returns the entry of a variable, which may be newer than the table.
func (b *builder) alias(v kernel.Var) *alias {
	for len(b.aliases) <= v.Index() {
		b.aliases = append(b.aliases, alias{kernel.Lit(2 * len(b.aliases)), none, false})
	}
	return &b.aliases[v.Index()]
}

// Fits implements post.Rows.
func (b *builder) Fits(x kernel.Int) bool { return Fits(b.store, x) }

// Fits reports whether the bounds of a variable are small enough for a column.
func Fits(s *kernel.Store, x kernel.Int) bool {
	return max(-s.Min(x), s.Max(x), arith.Abs(x.Offset)) < maxMagnitude/4
}

// write adds terms to the draft.
func (b *builder) write(terms ...linear.Term) {
	s, d := b.store, &b.draft
	s.Ticks += 12 + 6*int64(len(terms))
	for _, t := range terms {
		x := t.X
		switch {
		case s.Fixed(x):
			d.bound = d.MulAdd(-t.Coef, s.Min(x), d.bound)
			continue
		case !b.Fits(x):
			d.Overflowed = true
			continue
		case s.IsBool(x.Var):
			b.alias(x.Var).used = true
			x = b.standIn(kernel.Lit(x.Var)).Int().Plus(s.Min(x))
		}
		d.bound = d.MulAdd(-t.Coef, x.Offset, d.bound)
		d.add(b.columnOf(x.Var), t.Coef, 1-2*int64(x.Var&1))
	}
}

// AtMost adds sum(terms) <= bound, as the other side of an earlier row if there is one.
func (b *builder) AtMost(bound int64, terms ...linear.Term) {
	b.draft.bound = b.draft.MulAdd(1, bound, b.draft.bound)
	b.write(terms...)
	w := b.draft.finish(b.columns)
	if w == nil {
		return
	}
	if twin := b.byHash[w.hash()]; twin != nil && slices.Equal(twin.terms, w.terms) {
		if lower, upper := max(twin.lower, w.lower), min(twin.upper, w.upper); lower <= upper {
			twin.lower, twin.upper = lower, upper
			return
		}
	}
	b.byHash[w.hash()], b.pool = w, append(b.pool, w)
	b.entries += len(w.terms)
}

// equal adds sum(terms) = value.
func (b *builder) equal(value int64, terms ...linear.Term) {
	b.AtMost(value, terms...)
	b.AtMost(-value, linear.Negated(terms)...)
}

// implied adds guard -> sum(terms) <= bound, with the least big M that the bounds allow.
func (b *builder) implied(guard kernel.Lit, bound int64, terms ...linear.Term) {
	s := b.store
	if s.IsFalse(guard) {
		return
	}
	var exact arith.Exact
	excess := -bound
	for _, t := range terms {
		excess = exact.MulAdd(1, max(exact.MulAdd(t.Coef, s.Min(t.X), 0), exact.MulAdd(t.Coef, s.Max(t.X), 0)), excess)
	}
	if !exact.Overflowed && excess > 0 {
		b.write(linear.Term{Coef: -excess, X: guard.Not().Int()})
		b.AtMost(bound, terms...)
	}
}
