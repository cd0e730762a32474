package model

import "reflect"

// Size counts the items of a relation's arrays, constant ones too, without reading them.
func Size(relation Relation) int {
	var count counter
	switch r := relation.(type) {
	case *Linear:
		return 2 * len(r.Terms)
	case *Clause:
		return len(r.Lits)
	case *Lookup:
		return len(r.Values)
	case *Matrix:
		return len(r.Cells)
	case *Table:
		count = counter(len(r.Cells))
	case *Regular:
		count = counter(len(r.Transitions))
	case *Diagram:
		count = counter(len(r.Levels) + 3*len(r.Edges))
	}
	relation.Map(&count)
	return int(count)
}

type counter int

func (c *counter) Int(x Int) Int            { return x }
func (c *counter) Linear(l *Linear) *Linear { return l }

func (c *counter) Ints(xs []Int) []Int {
	*c += counter(len(xs))
	return xs
}

func (c *counter) Lits(lits []Lit) []Lit {
	*c += counter(len(lits))
	return lits
}

// KindOf returns the name of a relation's type.
func KindOf(r Relation) string { return reflect.TypeOf(r).Elem().Name() }
