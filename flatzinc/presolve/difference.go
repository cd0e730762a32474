package presolve

import "math/bits"

// condition compares x + sign*y with a value, by AtMost or Equal. x and y are roots, and x < y.
type condition struct {
	value    int64
	x, y     int32
	sign     int8
	relation Relation
}

// difference is a constraint on a condition, or if negated is set on its opposite.
type difference struct {
	condition
	constraint int32
	control    int32 // the Boolean of a reified one
	negated    bool
	half       bool
}

func newDifference(i int32, l *Linear, sum shortSum) difference {
	c := condition{sum.constant, sum.roots[0], sum.roots[1], int8(sum.coefs[0] * sum.coefs[1]), min(l.Relation, Equal)}
	lead, negated := sum.coefs[0], l.Relation == Unequal
	if c.x > c.y {
		c.x, c.y, lead = c.y, c.x, sum.coefs[1]
	}
	if c.value *= lead; lead < 0 && c.relation == AtMost {
		c.value, negated = c.value-1, true
	}
	return difference{c, i, int32(l.Control.Value), negated, l.Half}
}

// literal returns the literal that stands for the condition of a full reification, and false if it is fixed.
func (s *survey) literal(d *difference) (Move, bool) {
	m, open := s.rise(d.control)
	if d.negated {
		m ^= 1
	}
	return m, open
}

// key returns a condition that is equivalent to d's in every solution: where x and y
// must differ, x <= y is x < y.
func (s *survey) key(d *difference) condition {
	c := d.condition
	if c.value == 0 && c.relation == AtMost && c.sign < 0 && s.distinct != nil && s.distinct[c.x] != 0 && s.distinct[c.x] == s.distinct[c.y] {
		c.value = -1
	}
	return c
}

// mergeComparisons gives one Boolean to all reified comparisons that say the same or the
// opposite, such as x < y and y <= x. Propagation on bounds would not tie them together.
func (s *survey) mergeComparisons() {
	// An open-addressed table of positions, from 1, is several times cheaper than a map.
	shift := 63 - bits.Len(uint(len(s.differences)))
	table := make([]int32, 1<<(64-shift))
	for i := range s.differences {
		d := &s.differences[i]
		if d.half || s.Absorbed[d.constraint] {
			continue
		}
		const mix = 0x9e3779b97f4a7c15
		key := s.key(d)
		slot := ((uint64(key.x)<<32|uint64(key.y))*mix + uint64(key.value)) * mix >> shift
		for table[slot] != 0 && s.key(&s.differences[table[slot]-1]) != key {
			slot = (slot + 1) % uint64(len(table))
		}
		if table[slot] == 0 {
			table[slot] = int32(i + 1)
			continue
		}
		first := &s.differences[table[slot]-1]
		a, open := s.literal(first)
		if b, alsoOpen := s.literal(d); open && alsoOpen && s.join(a, b) {
			// Of x < y and x <= y both stay, as each is the stronger one way.
			s.Absorbed[d.constraint] = d.condition == first.condition
		}
	}
}
