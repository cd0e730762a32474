package numbers

import (
	"math/big"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/numbers/lattice"
)

// box has the bounds of a cluster's variables. An open end is ±model.Infinity.
type box []model.Range

// of returns the bounds of an operand.
func (b box) of(x model.Int) model.Range {
	at := func(end int64) int64 {
		if isEnd(end) || x.IsConstant() {
			return x.At(end)
		}
		return end * min(max(x.Scale, -1), 1)
	}
	lo, hi := at(b[x.Var].Min), at(b[x.Var].Max)
	return model.Range{Min: min(lo, hi), Max: max(lo, hi)}
}

func (b box) isFixed(x model.Int) bool { return x.IsConstant() || b[x.Var].Min == b[x.Var].Max }

func (b box) holds(l model.Lit) bool { return b.of(l.Int()).Min == 1 }

// sign returns 1 or -1 if an operand times that is at least some value, and else 0.
func (b box) sign(x model.Int, least int64) int64 {
	switch r := b.of(x); {
	case r.Min >= least:
		return 1
	case r.Max <= -least:
		return -1
	}
	return 0
}

func times(sign int64, x model.Int) model.Int {
	return model.Int{Scale: sign * x.Scale, Offset: sign * x.Offset, Var: x.Var}
}

func isEnd(value int64) bool { return arith.Abs(value) != model.Infinity }

// relaxation is the rows that a cluster implies within a box. Each is exact once the variables that
// branching takes are fixed. Its columns are the variables, and then the quotient of each remainder.
type relaxation struct {
	box
	bounds  [][2]*big.Int
	rows    []lattice.Row
	columns int
	reader  model.LinearReader
}

func (c *cluster) relax(b box, cases []*model.Linear) *relaxation {
	r := &relaxation{box: b, columns: len(b)}
	for _, own := range b {
		var ends [2]*big.Int
		for side, end := range [...]int64{own.Min, own.Max} {
			if isEnd(end) {
				ends[side] = big.NewInt(end)
			}
		}
		r.bounds = append(r.bounds, ends)
	}
	for _, constraint := range c.constraints {
		if _, is := constraint.Relation.(*model.Remainder); is {
			r.columns++
		}
	}
	for i := range c.constraints {
		r.constraint(&c.constraints[i])
	}
	for _, l := range cases {
		r.linear(l)
	}
	return r
}

// inForce returns what a constraint demands within a box, or nil.
func (b box) inForce(c *model.Constraint) model.Relation {
	switch {
	case b.holds(c.Enforcer):
		return c.Relation
	case c.Reified && b.holds(c.Enforcer.Not()):
		return c.Relation.(model.Conditional).Negation()
	}
	return nil
}

func (r *relaxation) constraint(c *model.Constraint) {
	switch relation := r.plainer(r.inForce(c)).(type) {
	case *model.Product:
		r.product(relation.X, relation.Y, relation.Result)
	case *model.Quotient:
		r.quotient(relation.X, relation.Y, relation.Result)
	case *model.Remainder:
		r.remainder(relation.X, relation.Y, relation.Result)
	case *model.Power:
		if r.of(relation.Base).Min >= 0 && r.of(relation.Exponent).Min >= 1 {
			r.atMost(sum{{1, relation.Base}, {-1, relation.Result}})
		}
	case *model.Maximum:
		for _, x := range relation.Items {
			r.atMost(sum{{1, x}, {-1, relation.Result}})
		}
	case *model.Element:
		if x, inside := itemAt(relation, r.of(relation.Index).Min); inside && r.isFixed(relation.Index) {
			r.equal(sum{{1, x}, {-1, relation.Result}})
		}
	default:
		if l := r.reader.Read(relation); l != nil {
			r.linear(l)
		}
	}
}

// plainer returns a low power as a product, and an absolute value as a maximum.
func (b box) plainer(relation model.Relation) model.Relation {
	switch r := relation.(type) {
	case *model.Absolute:
		return &model.Maximum{Result: r.Result, Items: []model.Int{r.X, r.X.Neg()}}
	case *model.Power:
		if exponent := b.of(r.Exponent).Min; b.isFixed(r.Exponent) && 0 <= exponent && exponent <= 2 {
			factors := [...]model.Int{one, one, r.Base, r.Base}
			return &model.Product{X: factors[exponent], Y: factors[exponent+1], Result: r.Result}
		}
	}
	return relation
}

func itemAt(e *model.Element, index int64) (model.Int, bool) {
	if at := arith.Add(index, -e.First); 0 <= at && at < int64(len(e.Items)) {
		return e.Items[at], true
	}
	return model.Int{}, false
}

// sum is compared with 0.
type sum []struct {
	coef int64
	x    model.Int
}

var one = model.Constant(1)

// row adds one on a sum. The constant goes to One's column, so that no bound needs more than 64 bits.
func (r *relaxation) row(terms sum, lo, hi *big.Int) {
	coefs := make([]big.Int, r.columns)
	var coef, part big.Int
	for _, t := range terms {
		coef.SetInt64(t.coef)
		coefs[t.x.Var].Add(&coefs[t.x.Var], part.Mul(&coef, part.SetInt64(t.x.Scale)))
		coefs[model.One].Add(&coefs[model.One], part.Mul(&coef, part.SetInt64(t.x.Offset)))
	}
	r.rows = append(r.rows, lattice.Row{Coefs: coefs, Range: [2]*big.Int{lo, hi}})
}

func (r *relaxation) atMost(terms sum) { r.row(terms, nil, new(big.Int)) }
func (r *relaxation) equal(terms sum)  { r.row(terms, new(big.Int), new(big.Int)) }

func (r *relaxation) linear(l *model.Linear) {
	terms := make(sum, len(l.Terms))
	for i, t := range l.Terms {
		terms[i].coef = t.Coef
		terms[i].x = t.Var.Int()
	}
	switch constant := big.NewInt(l.Constant); l.Comparison {
	case model.AtMost:
		r.row(terms, nil, constant)
	case model.Equal:
		r.row(terms, constant, constant)
	}
}

// product adds McCormick's rows: (x - a) * (y - b) has a known sign at each corner.
func (r *relaxation) product(x, y, z model.Int) {
	if r.isFixed(x) {
		x, y = y, x
	}
	if r.isFixed(y) {
		r.equal(sum{{r.of(y).Min, x}, {-1, z}})
		return
	}
	for _, signs := range [...][2]int64{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		x, y, z := times(signs[0], x), times(signs[1], y), times(signs[0]*signs[1], z)
		if a, b := r.of(x).Min, r.of(y).Min; isEnd(a) && isEnd(b) {
			r.atMost(sum{{b, x}, {a, y}, {-a, model.Constant(b)}, {-1, z}})
		}
	}
}

// quotient works on magnitudes: y * z <= x < y * (z + 1).
func (r *relaxation) quotient(x, y, z model.Int) {
	signX, signY := r.sign(x, 0), r.sign(y, 1)
	if signX == 0 || signY == 0 {
		return
	}
	x, y, z = times(signX, x), times(signY, y), times(signX*signY, z)
	divisor := r.of(y)
	r.atMost(sum{{-1, z}})
	r.atMost(sum{{divisor.Min, z}, {-1, x}})
	if isEnd(divisor.Max) {
		r.atMost(sum{{1, x}, {-divisor.Max, z}, {-1, y}, {1, one}})
	}
}

func (r *relaxation) remainder(x, y, z model.Int) {
	quotient := model.Var(len(r.bounds)).Int()
	r.bounds = append(r.bounds, [2]*big.Int{})
	if r.isFixed(y) {
		r.equal(sum{{r.of(y).Min, quotient}, {1, z}, {-1, x}})
	} else {
		r.equal(sum{{1, quotient}})
	}
	if sign := r.sign(y, 1); sign != 0 {
		r.atMost(sum{{1, z}, {-sign, y}, {1, one}})
		r.atMost(sum{{-1, z}, {-sign, y}, {1, one}})
	}
	if sign := r.sign(x, 0); sign != 0 {
		r.atMost(sum{{-sign, z}})
		r.atMost(sum{{sign, z}, {-sign, x}})
	}
}
