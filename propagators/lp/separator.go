package lp

import "github.com/seapearl/seapearl-go/propagators/linear"

// family ties the cuts of one constraint to the columns.
type family struct {
	relaxation *Relaxation
	separator  linear.Separator
	literals   []literal
	values     []float64
}

func (b *builder) addFamilies(separators []linear.Separator) {
	for _, separator := range separators {
		lits := separator.Literals()
		f := &family{relaxation: b.Relaxation, separator: separator, values: make([]float64, len(lits))}
		for _, l := range lits {
			f.literals = append(f.literals, b.signedColumn(l))
		}
		b.entries += len(lits)
		b.families = append(b.families, f)
	}
}

func (r *Relaxation) separateFamilies() {
	for _, f := range r.families {
		for i, l := range f.literals {
			f.values[i] = r.valueOf(l)
		}
		r.store.Ticks += int64(len(f.literals) >> 2)
		f.separator.Separate(f.values, f)
	}
}

// Add implements linear.Cuts.
func (f *family) Add(literal int32, coef int64) { f.relaxation.writeLiteral(f.literals[literal], coef) }

// AtMost implements linear.Cuts.
func (f *family) AtMost(bound int64) {
	r := f.relaxation
	r.draft.bound += bound
	r.candidates = r.propose(r.candidates)
}
