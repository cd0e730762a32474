package presolve

import (
	"strings"

	"github.com/seapearl/seapearl-go/flatzinc"
)

// Relation is how a sum compares with its constant.
type Relation uint8

// The relations.
const (
	AtMost Relation = 1 + iota
	Equal
	Unequal
)

// Term is Coef * X.
type Term struct {
	Coef int64
	X    flatzinc.Expr
}

// Linear is a comparison or a Boolean connective, read as a sum.
type Linear struct {
	Terms    []Term
	Constant int64
	Relation Relation
	// Control is true exactly when the relation holds, or if Half is set only when it does.
	Control flatzinc.Expr
	Half    bool
}

// Enforced reports whether the relation must hold.
func (l *Linear) Enforced() bool { return l.Control.Kind != flatzinc.Var && l.Control.Value != 0 }

var truth = flatzinc.Expr{Kind: flatzinc.Bool, Value: 1}

// shape is how the arguments of a builtin make a sum.
type shape struct {
	// signs has the coefficient of each argument, or of all its items.
	signs    []int64
	relation Relation
	constant int64
	// weighted marks the arguments (coefficients, variables, total).
	weighted bool
	// counted is the sign of the array whose items each add that sign to the constant.
	counted int64
}

var shapes = func() map[string]shape {
	difference, weighted := []int64{1, -1}, []int64{0, 0, -1}
	all := map[string]shape{}
	for names, s := range map[string]shape{
		"int_eq bool_eq bool2int":   {signs: difference, relation: Equal},
		"int_ne":                    {signs: difference, relation: Unequal},
		"bool_ne bool_not bool_xor": {signs: []int64{1, 1}, relation: Equal, constant: 1},
		"int_le bool_le":            {signs: difference, relation: AtMost},
		"int_lt bool_lt":            {signs: difference, relation: AtMost, constant: -1},
		"int_plus":                  {signs: []int64{1, 1, -1}, relation: Equal},
		"int_lin_eq bool_lin_eq":    {signs: weighted, relation: Equal, weighted: true},
		"int_lin_ne":                {signs: weighted, relation: Unequal, weighted: true},
		"int_lin_le bool_lin_le":    {signs: weighted, relation: AtMost, weighted: true},
		"bool_clause":               {signs: []int64{-1, 1}, relation: AtMost, constant: -1, counted: 1},
		"array_bool_or":             {signs: []int64{-1}, relation: AtMost, constant: -1},
		"bool_or":                   {signs: []int64{-1, -1}, relation: AtMost, constant: -1},
		"array_bool_and":            {signs: []int64{-1}, relation: AtMost, counted: -1},
		"bool_and":                  {signs: []int64{-1, -1}, relation: AtMost, constant: -2},
	} {
		for name := range strings.FieldsSeq(names) {
			all[name], all[name+"_reif"], all[name+"_imp"] = s, s, s
		}
	}
	return all
}()

// Reader reads constraints as sums. Its zero value is ready.
type Reader struct {
	name   string
	shape  shape
	linear Linear
}

// Read returns nil for a constraint that is no sum. The result lasts until the next call.
func (r *Reader) Read(m *flatzinc.Model, c *flatzinc.Constraint) *Linear {
	l, s := &r.linear, &r.shape
	if c.Name != r.name {
		r.name, r.shape, l.Half = c.Name, shapes[c.Name], strings.HasSuffix(c.Name, "_imp")
	}
	if s.relation == 0 {
		return nil
	}
	l.Terms, l.Constant, l.Relation, l.Control = l.Terms[:0], s.constant, s.relation, truth
	if len(c.Args) > len(s.signs) {
		l.Control = c.Args[len(s.signs)]
	}
	for i, sign := range s.signs {
		switch e := c.Args[i]; {
		case s.weighted && i == 0:
		case s.weighted && i == 1:
			coefs := m.Array(c.Args[0])
			for k, item := range m.Array(e) {
				l.Terms = append(l.Terms, Term{coefs[k].Value, item})
			}
		case s.weighted && e.Kind != flatzinc.Var:
			l.Constant = e.Value
		case e.Kind == flatzinc.Array:
			items := m.Array(e)
			for _, item := range items {
				l.Terms = append(l.Terms, Term{sign, item})
			}
			if sign == s.counted {
				l.Constant += sign * int64(len(items))
			}
		default:
			l.Terms = append(l.Terms, Term{sign, e})
		}
	}
	return l
}
