package post

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators/linear"
)

const (
	// maxEvaluations bounds the values of a variable, for each of its terms, that are tabulated.
	maxEvaluations = 16
	maxTabulated   = 1024
	// maxWeight keeps the sum of any group far from overflow.
	maxWeight = 1 << 32
)

// membership places a literal in one of the model's exclusive groups.
type membership struct {
	group int
	lit   kernel.Lit
}

func (b *Binder) indexGroups() {
	b.shared.groups = map[int]membership{}
	for i, group := range b.Model.Groups() {
		for _, l := range group.Lits {
			lit := b.Lit(l)
			b.shared.groups[kernel.Var(lit).Index()] = membership{i, lit}
		}
	}
}

// Grouped returns an equal sum in which the literals of one variable, or of one exclusive
// group, have become a single term, whose bounds are those that the group can really reach.
func (b *Binder) Grouped(terms []linear.Term) []linear.Term {
	s := b.Store
	if b.shared.groups == nil {
		b.indexGroups()
	}
	type keyed struct {
		linear.Term
		key int // a group counted down from -1, or the index of an integer
	}
	var grouped []linear.Term
	var literals []keyed
	for _, t := range terms {
		member, listed := b.shared.groups[t.X.Var.Index()]
		switch owner := s.Owner(t.X.Var); {
		case s.Fixed(t.X) || !s.IsBool(t.X.Var) || arith.Abs(arith.Mul(t.Coef, arith.Abs(t.X.Offset)+1)) > maxWeight/2:
			grouped = append(grouped, t)
		case listed:
			literals = append(literals, keyed{t, -1 - member.group})
		default:
			literals = append(literals, keyed{t, owner.Index()})
		}
	}
	slices.SortStableFunc(literals, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
	var run []linear.Term
	for i, t := range literals {
		run = append(run, t.Term)
		if i+1 < len(literals) && literals[i+1].key == t.key {
			continue
		}
		var choices []Choice
		switch {
		case !slices.ContainsFunc(run, func(u linear.Term) bool { return u.X.Var.Index() != t.X.Var.Index() }):
		case t.key < 0:
			choices = b.memberChoices(run, b.Model.Groups()[-1-t.key])
		default:
			choices = b.valueChoices(run)
		}
		if choices == nil {
			grouped = append(grouped, run...)
		} else {
			grouped = append(grouped, linear.Term{Coef: 1, X: b.totalOf(run, choices)})
		}
		run = run[:0]
	}
	return grouped
}

// valueChoices tabulates a sum of literals of one variable, or returns nil if it has too many values.
func (b *Binder) valueChoices(terms []linear.Term) []Choice {
	s := b.Store
	x := s.Owner(terms[0].X.Var).Int()
	if s.Size(x) > min(maxEvaluations*int64(len(terms)), maxTabulated) {
		return nil
	}
	values, lits := s.ValueLits(x)
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i].When = lits[i]
		for _, t := range terms {
			choices[i].Value += t.Coef * (s.ValueUnder(t.X.Var, value) + t.X.Offset)
		}
	}
	return choices
}

// memberChoices tabulates a sum of literals of one group.
func (b *Binder) memberChoices(terms []linear.Term, group structure.Group) []Choice {
	var base int64 // the sum with no literal true
	steps := map[kernel.Lit]int64{}
	var lits []kernel.Lit
	for _, t := range terms {
		lit := b.shared.groups[t.X.Var.Index()].lit
		if _, again := steps[lit]; !again {
			lits = append(lits, lit)
		}
		// Up to its offset a term is the literal, or its opposite.
		own := kernel.Lit(t.X.Var)
		base += t.Coef * (t.X.Offset - own.Int().Offset)
		if own == lit {
			steps[lit] += t.Coef
		} else {
			base += t.Coef
			steps[lit] -= t.Coef
		}
	}
	choices := make([]Choice, len(lits))
	for i, lit := range lits {
		choices[i] = Choice{lit, base + steps[lit]}
		lits[i] = lit.Not()
	}
	if !group.Exact || len(lits) < len(group.Lits) {
		choices = append(choices, Choice{b.And(lits...), base})
	}
	return choices
}

// totalOf returns a variable for a sum that has the value of the true choice.
func (b *Binder) totalOf(terms []linear.Term, choices []Choice) kernel.Int {
	values := make([]int64, len(choices))
	for i, c := range choices {
		values[i] = c.Value
	}
	total := b.newOver(model.SetOf(values...))
	b.Choose(total, choices)
	// The clauses propagate all this, but a relaxation needs it as a row.
	b.Linear.Equal(append(terms, linear.Term{Coef: -1, X: total}), 0, kernel.True)
	if record := b.Linear.Record; record != nil {
		for _, c := range choices {
			record.Supports = append(record.Supports, [2]kernel.Lit{c.When, b.Store.Equals(total, c.Value)})
		}
	}
	return total
}
