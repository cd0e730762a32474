package local

import "github.com/seapearl/seapearl-go/model"

const (
	// A partner is sought below a node that is up to highestClimb definitions above the variable.
	highestClimb = 3
	// A run is of up to longestRun variables, each declared after the last, as the days of a roster's row are.
	longestRun   = 5
	partnerDraws = 4
)

// exchange swaps the values of v and of a variable that is counted with it, so that the count stays.
// That matters where a count has a price and is no constraint, as nothing then calls for a mend.
// For a run it also swaps those of their neighbours in the model's order.
func (a *annealing) exchange(v model.Var, run bool) {
	partner := a.drawPartner(v)
	if partner == model.One {
		return
	}
	length, step := 1, model.Var(1)
	if run {
		length = 2 + a.random.IntN(longestRun-1)
		step -= 2 * model.Var(a.random.IntN(2))
	}
	for ; length > 0 && a.canSwap(v, partner); length-- {
		own := a.Assignment[v]
		a.set(v, a.Assignment[partner])
		a.set(partner, own)
		v += step
		partner += step
	}
}

// drawPartner returns model.One if it finds none with another value.
func (a *annealing) drawPartner(v model.Var) model.Var {
	for range partnerDraws {
		p := a.climb(v)
		if p == nil {
			continue
		}
		if other, _ := a.blame(p); a.canSwap(v, other) && a.Assignment[other] != a.Assignment[v] {
			return other
		}
	}
	return model.One
}

// climb follows uses at random to the first node that reads more than two variables.
func (a *annealing) climb(v model.Var) *node {
	for range highestClimb {
		uses := a.vars[v].uses
		if len(uses) == 0 {
			break
		}
		a.Ticks += 2
		p := &a.nodes[uses[a.random.IntN(len(uses))].node]
		if len(p.inputs) > 2 {
			return p
		}
		v = p.result.Var
	}
	return nil
}

func (a *annealing) canSwap(v, other model.Var) bool {
	if min(v, other) <= model.One || int(max(v, other)) >= len(a.vars) {
		return false
	}
	x, y := &a.vars[v], &a.vars[other]
	searched := x.definer == none && y.definer == none && x.keeper == nil && y.keeper == nil
	return searched && x.nearest(a.Assignment[other]) == a.Assignment[other] && y.nearest(a.Assignment[v]) == a.Assignment[v]
}
