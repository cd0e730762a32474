package presolve

import (
	"math/bits"

	"github.com/seapearl/seapearl-go/model"
)

// condition compares x + sign*y with a value, by AtMost or Equal. x and y are roots, and x < y.
type condition struct {
	value      int64
	x, y       model.Var
	sign       int8
	comparison model.Comparison
}

// difference is a constraint on a condition, or if negated is set on its opposite.
type difference struct {
	condition
	constraint int32
	enforcer   model.Lit
	negated    bool
	reified    bool
}

func newDifference(i int32, c *model.Constraint, comparison model.Comparison, sum shortSum) difference {
	first, second := sum.terms[0], sum.terms[1]
	if first.Var > second.Var {
		first, second = second, first
	}
	d := difference{constraint: i, enforcer: c.Enforcer, negated: comparison == model.Unequal, reified: c.Reified}
	d.condition = condition{sum.constant * first.Coef, first.Var, second.Var, int8(first.Coef * second.Coef), min(comparison, model.Equal)}
	if first.Coef < 0 && comparison == model.AtMost {
		d.value--
		d.negated = true
	}
	return d
}

// truthOf returns the literal that stands for the condition of a reified difference, and false if it is fixed.
func (c *census) truthOf(d *difference) (move, bool) {
	if d.negated {
		return c.literal(d.enforcer.Not())
	}
	return c.literal(d.enforcer)
}

// key returns a condition that is equivalent to d's in every solution: where x and y
// must differ, x <= y is x < y.
func (c *census) key(d *difference) condition {
	key := d.condition
	if key.value == 0 && key.comparison == model.AtMost && key.sign < 0 && c.mustDiffer(key.x, key.y) {
		key.value = -1
	}
	return key
}

// mergeComparisons gives one Boolean to all reified comparisons that say the same or the
// opposite, such as x < y and y <= x. Propagation on bounds would not tie them together.
func (c *census) mergeComparisons() {
	// An open-addressed table of positions, from 1, is several times cheaper than a map.
	shift := 63 - bits.Len(uint(len(c.differences)))
	table := make([]int32, 1<<(64-shift))
	for i := range c.differences {
		d := &c.differences[i]
		if !d.reified || c.isDropped(d.constraint) {
			continue
		}
		const mix = 0x9e3779b97f4a7c15
		key := c.key(d)
		slot := ((uint64(key.x)<<32|uint64(key.y))*mix + uint64(key.value)) * mix >> shift
		for table[slot] != 0 && c.key(&c.differences[table[slot]-1]) != key {
			slot = (slot + 1) % uint64(len(table))
		}
		if table[slot] == 0 {
			table[slot] = int32(i + 1)
		} else {
			c.merge(&c.differences[table[slot]-1], d)
		}
	}
}

func (c *census) merge(first, second *difference) {
	a, open := c.truthOf(first)
	b, alsoOpen := c.truthOf(second)
	joined := open && alsoOpen && c.join(a, b)
	// Of x < y and x <= y both stay, as each is the stronger one way.
	if joined && first.condition == second.condition {
		c.drop(second.constraint)
	}
}
