package kernel

import "slices"

// denseWidth is the widest domain that gets a mark for each value, so that finding one is an index.
const denseWidth = 64

// mark holds the literals for x >= value and x = value. True stands for none.
type mark struct {
	value           int64
	atLeast, equals Lit
}

// find returns the position of the first mark at or above value.
func (d *domain) find(value int64) int {
	marks := d.marks
	if len(marks) == 0 {
		return 0
	}
	if i := uint64(value - marks[0].value); i < uint64(len(marks)) && marks[i].value == value {
		return int(i)
	}
	lo, hi := 0, len(marks)
	for lo < hi {
		if mid := int(uint(lo+hi) >> 1); marks[mid].value < value {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

func (d *domain) markAt(value int64) mark {
	if i := d.find(value); i < len(d.marks) && d.marks[i].value == value {
		return d.marks[i]
	}
	return mark{}
}

func (d *domain) equalsAt(value int64) Lit { return d.markAt(value).equals }

// makeMark returns the mark of value in the positive variable v.
func (s *Store) makeMark(d *domain, v Var, value int64) *mark {
	if d.marks == nil {
		if lo, hi := s.rootLow(v), -s.rootLow(v.Neg()); uint64(hi-lo) < denseWidth {
			d.marks = make([]mark, hi-lo+1)
			for i := range d.marks {
				d.marks[i].value = lo + int64(i)
			}
		}
	}
	i := d.find(value)
	if i == len(d.marks) || d.marks[i].value != value {
		d.marks = slices.Insert(d.marks, i, mark{value: value})
	}
	return &d.marks[i]
}

func (s *Store) newLit(k kind, of Var, value int64) Lit {
	from := origin{value, of, s.origins[of>>1].domain}
	if len(s.spare) > 0 {
		return s.reuse(k, from)
	}
	return Lit(s.newVar(k, 0, 1, from))
}

// Literal returns the literal that is equivalent to a, making it if need be.
// It may be called at any time, also for an atom that is already true or false.
func (s *Store) Literal(a Atom) Lit {
	l := s.nogoodLiteral(a)
	if r := &s.ranks[l>>1]; r.loose {
		r.loose = false
		s.loose--
	}
	return l
}

// nogoodLiteral is Literal for a caller that will not keep it outside a nogood.
func (s *Store) nogoodLiteral(a Atom) Lit {
	switch {
	case s.HoldsAtRoot(a):
		return True
	case s.HoldsAtRoot(a.Not()):
		return False
	case s.IsBool(a.Var):
		return Lit(a.Var)
	}
	return s.boundLiteral(a)
}

// boundLiteral is nogoodLiteral for an integer atom that the root leaves open.
func (s *Store) boundLiteral(a Atom) Lit {
	sign := Lit(a.Var & 1)
	if sign != 0 {
		a = a.Not()
	}
	d := s.domainOf(a.Var)
	a.Min = d.roundUp(a.Var, a.Min)
	m := s.makeMark(d, a.Var, a.Min)
	if m.atLeast == True {
		m.atLeast = s.newLit(atLeastLit, a.Var, a.Min)
		s.ranks[m.atLeast>>1].loose = true
		s.loose++
		if s.Holds(a) {
			s.assignLate(m.atLeast, s.eventOf(a))
		} else if s.Excluded(a) {
			s.assignLate(m.atLeast.Not(), s.eventOf(a.Not()))
		}
	}
	return m.atLeast ^ sign
}

// existingLiteral is boundLiteral without the making. It returns True if there is none.
func (s *Store) existingLiteral(a Atom) Lit {
	if a.Var&1 != 0 {
		a = a.Not()
	}
	d := s.domainOf(a.Var)
	return d.markAt(d.roundUp(a.Var, a.Min)).atLeast
}

// boundOf returns what a true atLeastLit says of its integer.
func (s *Store) boundOf(l Lit) Atom {
	from := &s.origins[l>>1]
	if l&1 != 0 {
		return Atom{from.of.Neg(), 1 - from.value}
	}
	return Atom{from.of, from.value}
}

// Equals returns the literal for x = value, making it if need be. Above the root it can
// only be made while undecided: value must be one of several that x still has.
func (s *Store) Equals(x Int, value int64) Lit {
	if s.IsBool(x.Var) {
		switch l := Lit(x.Var); value - x.Offset + int64(l&1) {
		case 1:
			return l
		case 0:
			return l.Not()
		}
		return False
	}
	if s.level == 0 {
		if !s.Contains(x, value) {
			return False
		}
		if s.Fixed(x) {
			return True
		}
	}
	v, k := x.Var.Positive(), unsigned(x.Var, value-x.Offset)
	d := s.domainOf(v)
	if l := d.equalsAt(k); l != True {
		return l
	}
	if s.Fixed(x) || !s.Contains(x, value) {
		panic("kernel: Equals on a decided value above the root")
	}
	if d.holes == 0 {
		d.holes = s.NewCell(0)
	}
	l := s.newLit(equalsLit, v, k)
	s.makeMark(d, v, k).equals = l
	return l
}

// ValueLits returns the values of x in ascending order, each with its Equals literal.
// It is for the root, and for domains small enough to list.
func (s *Store) ValueLits(x Int) ([]int64, []Lit) {
	values := s.Values(make([]int64, 0, s.Size(x)), x)
	lits := make([]Lit, len(values))
	for i := range values {
		if x.Var&1 != 0 { // marks are cheapest to add in their own order
			i = len(values) - 1 - i
		}
		lits[i] = s.Equals(x, values[i])
	}
	return values, lits
}

// Owner returns the positive variable that v is a literal of, or v's own positive form.
func (s *Store) Owner(v Var) Var {
	if s.kinds[v>>1] == plainBool {
		return v.Positive()
	}
	return s.origins[v>>1].of
}

// ValueUnder returns the value of v when its Owner has the given value.
func (s *Store) ValueUnder(v Var, owner int64) int64 {
	value := owner
	switch from := &s.origins[v>>1]; s.kinds[v>>1] {
	case equalsLit:
		value = bit(owner == from.value)
	case atLeastLit:
		value = bit(owner >= from.value)
	case plainBool, integer:
	}
	return unsigned(v, value)
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// Differs returns the atom x != value, for a value of an unfixed x. At a bound it needs no literal.
func (s *Store) Differs(x Int, value int64) Atom {
	switch value {
	case s.Min(x):
		return x.AtLeast(value + 1)
	case s.Max(x):
		return x.AtMost(value - 1)
	}
	return s.Equals(x, value).Not().Atom()
}
