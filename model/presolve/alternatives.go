package presolve

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// alternatives knows the equations between two roots that each literal enforces.
type alternatives struct {
	*census
	equations map[move][]*difference
	// mentions counts them by root.
	mentions map[model.Var]int
}

// joinAlternatives gives an optional task the start that it must have if it is present, where several
// such tasks share that. The resource then sees the bounds of the real task before one is chosen.
func (c *census) joinAlternatives() {
	var a *alternatives
	for _, constraint := range c.live() {
		var starts []model.Int
		var presences []model.Int
		switch r := constraint.Relation.(type) {
		case *model.Disjunctive:
			joined := *r
			joined.Starts = slices.Clone(r.Starts)
			starts, constraint.Relation = joined.Starts, &joined
			for _, l := range r.Present {
				presences = append(presences, l.Int())
			}
		case *model.Cumulative:
			joined := *r
			joined.Starts = slices.Clone(r.Starts)
			starts, presences, constraint.Relation = joined.Starts, r.Demands, &joined
		}
		for i, presence := range presences {
			present, optional := c.presence(presence)
			if optional && a == nil {
				a = c.findAlternatives()
			}
			if optional {
				starts[i] = a.startIf(present, starts[i])
			}
		}
	}
}

// presence returns the literal that an amount is not 0, if it has just one other value.
func (c *census) presence(amount model.Int) (move, bool) {
	x := c.onRoot(amount)
	if x.IsConstant() || !c.isTwoValued(x.Var) {
		return 0, false
	}
	d := c.domains[x.Var]
	if x.At(d.Max()) == 0 {
		return move(2*x.Var + 1), true
	}
	return move(2 * x.Var), x.At(d.Min()) == 0
}

func (c *census) findAlternatives() *alternatives {
	a := &alternatives{c, map[move][]*difference{}, map[model.Var]int{}}
	enforced := map[move]*difference{}
	for i := range c.differences {
		d := &c.differences[i]
		if enforcer, open := c.literal(d.enforcer); open && d.comparison == model.Equal && !d.negated && d.sign < 0 {
			enforced[enforcer] = d
			a.equations[enforcer] = append(a.equations[enforcer], d)
			a.mentions[d.x]++
			a.mentions[d.y]++
		}
	}
	for _, clause := range c.conflicts {
		for k, premise := range clause.moves {
			if d := enforced[clause.moves[1-k]^1]; d != nil {
				a.equations[premise] = append(a.equations[premise], d)
			}
		}
	}
	return a
}

func (a *alternatives) startIf(present move, start model.Int) model.Int {
	own := a.onRoot(start)
	for _, d := range a.equations[present] {
		// The equation is x - y = value.
		other := model.Int{Scale: 1, Offset: d.value, Var: d.y}
		if own.Var == d.y {
			other = model.Int{Scale: 1, Offset: -d.value, Var: d.x}
		}
		if own.Scale != 1 || own.Var != d.x && own.Var != d.y || a.mentions[other.Var] <= a.mentions[own.Var] {
			continue
		}
		if other = own.Through(other); a.fitsView(other) {
			return other
		}
	}
	return start
}

// fitsView reports whether a root, shifted, can be an operand.
func (p *pass) fitsView(x model.Int) bool {
	d := p.domains[x.Var]
	return len(d) > 0 && model.FitsView(x, d)
}
