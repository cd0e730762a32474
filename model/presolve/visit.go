package presolve

import "github.com/seapearl/seapearl-go/model"

const (
	// From longArray items on, an array is looked out for as one that many constraints share.
	longArray = 16
	// manyUses is how often the items of such an array are visited at most.
	manyUses = 3
)

// arrayKey tells arrays apart by where they lie.
type arrayKey struct {
	first  *model.Int
	length int
}

// visitor is a model.Mapper that changes nothing, and meets the root of each operand.
type visitor struct {
	pass  *pass
	meet  func(root model.Var)
	scans map[arrayKey]int
}

func (p *pass) newVisitor(meet func(root model.Var)) *visitor {
	return &visitor{p, meet, map[arrayKey]int{}}
}

func (v *visitor) constraint(c *model.Constraint) {
	if clause, is := c.Relation.(*model.Clause); is {
		v.Lits(clause.Lits)
	} else {
		c.Relation.Map(v)
	}
	v.Int(c.Enforcer.Int())
}

func (v *visitor) outputs() {
	for _, output := range v.pass.input.Outputs {
		v.Ints(output.Items)
	}
}

func (v *visitor) Int(x model.Int) model.Int {
	if !x.IsConstant() {
		v.meet(v.pass.resolve(x.Var).Var)
	}
	return x
}

func (v *visitor) Ints(xs []model.Int) []model.Int {
	if len(xs) >= longArray {
		key := arrayKey{&xs[0], len(xs)}
		v.scans[key]++
		if v.scans[key] > manyUses {
			return xs
		}
	}
	for _, x := range xs {
		v.Int(x)
	}
	return xs
}

func (v *visitor) Lits(lits []model.Lit) []model.Lit {
	for _, l := range lits {
		v.Int(l.Int())
	}
	return lits
}

func (v *visitor) Linear(l *model.Linear) *model.Linear {
	for _, t := range l.Terms {
		v.Int(t.Var.Int())
	}
	return l
}
