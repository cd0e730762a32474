package flatzinc

// The entry of a set variable in an Assignment is a position after all variables. There stand the
// number of its ranges, and then the two ends of each.

// WithSet gives a set variable a value, and returns the assignment, which grows as by append.
func (a Assignment) WithSet(variable Expr, members IntSet) Assignment {
	a[variable.Value] = int64(len(a))
	a = append(a, int64(len(members)))
	for _, r := range members {
		a = append(a, r.Min, r.Max)
	}
	return a
}

// SetIn returns the members of a constant set, or those that an assignment gives a set variable.
func (m *Model) SetIn(a Assignment, e Expr) IntSet {
	if e.Kind == Set {
		return m.Set(e)
	}
	ends := a.endsOf(e)
	members := make(IntSet, len(ends)/2)
	for i := range members {
		members[i] = Range{Min: ends[2*i], Max: ends[2*i+1]}
	}
	return members
}

func (a Assignment) endsOf(variable Expr) []int64 {
	at := a[variable.Value]
	return a[at+1:][:2*a[at]]
}

// admitsSet reports whether an assignment gives a variable a well-formed set within its universe.
func (m *Model) admitsSet(a Assignment, variable int) bool {
	at, end := a[variable], int64(len(a))
	if at < int64(len(m.Variables)) || at >= end || a[at] < 0 || a[at] > (end-at-1)/2 {
		return false
	}
	members := m.SetIn(a, Expr{int64(variable), Var})
	return isOrdered(members) && m.Variables[variable].Domain.Covers(members)
}

func (m *Model) isSet(e Expr) bool {
	return e.Kind == Set || e.Kind == Var && m.Variables[e.Value].Set
}
