package picking

import (
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// pressure finds the variables that stand in the way of a lower cost, through sums without slack
// and tasks that touch. In a schedule those are the critical paths.
type pressure struct {
	m *structure.Structure
	// blocking lists, by direction, the sums that a move in it can break.
	blocking [][]block
	pressed  []bool // by direction
	visited  []bool // by constraint
	queue    []direction
}

// direction is twice a variable for its fall, and one more for its rise.
type direction int32

func fall(v model.Var) direction { return direction(2 * v) }

// lowering returns the direction that lowers a term.
func lowering(coef int64, v model.Var) direction {
	if coef < 0 {
		return fall(v) + 1
	}
	return fall(v)
}

// block is a constraint, read as a sum that is at most its constant. An equation is also read with the sign -1.
type block struct{ constraint, sign int32 }

func newPressure(m *structure.Structure) *pressure {
	directions := 2 * len(m.Variables)
	p := &pressure{m: m, blocking: make([][]block, directions), pressed: make([]bool, directions), visited: make([]bool, len(m.Constraints))}
	for i := range m.Constraints {
		sum, isSum := m.Constraints[i].Relation.(*model.Linear)
		if !isSum || sum.Comparison == model.Unequal {
			continue
		}
		for _, t := range sum.Terms {
			down := lowering(t.Coef, t.Var)
			p.blocking[down^1] = append(p.blocking[down^1], block{int32(i), 1})
			if sum.Comparison == model.Equal {
				p.blocking[down] = append(p.blocking[down], block{int32(i), -1})
			}
		}
	}
	return p
}

func (p *pressure) press(d direction) {
	if !p.pressed[d] {
		p.pressed[d] = true
		p.queue = append(p.queue, d)
	}
}

func (p *pressure) isOn(v model.Var) bool { return p.pressed[fall(v)] || p.pressed[fall(v)+1] }

// spread returns its ticks. touching has, for a start, those of the tasks that end there.
func (p *pressure) spread(values model.Assignment, touching map[model.Var][]model.Var) (ticks int64) {
	clear(p.pressed)
	clear(p.visited)
	p.queue = p.queue[:0]
	for _, t := range p.m.CostSum().Terms {
		p.press(lowering(t.Coef, t.Var))
	}
	for next := 0; next < len(p.queue); next++ {
		d := p.queue[next]
		if v := model.Var(d / 2); d == fall(v) {
			for _, before := range touching[v] {
				p.press(fall(before))
			}
		}
		for _, b := range p.blocking[d] {
			ticks += p.pass(b, d, values)
		}
	}
	return ticks + int64(len(p.queue)+len(p.pressed)/64)
}

// pass presses the other terms of a sum that has no slack.
func (p *pressure) pass(b block, from direction, values model.Assignment) (ticks int64) {
	c := &p.m.Constraints[b.constraint]
	if p.visited[b.constraint] || values.Of(c.Enforcer.Int()) == 0 {
		return 1
	}
	p.visited[b.constraint] = true
	sum := c.Relation.(*model.Linear)
	slack := sum.Constant // an overflow only spoils a feature
	for _, t := range sum.Terms {
		slack -= t.Coef * values[t.Var]
	}
	for _, t := range sum.Terms {
		if slack == 0 && t.Var != model.Var(from/2) {
			p.press(lowering(int64(b.sign)*t.Coef, t.Var))
		}
	}
	return int64(1 + len(sum.Terms)/2)
}
