package model

// Lexicographic holds if Xs comes before Ys in a dictionary, or equals it unless Strict.
type Lexicographic struct {
	Xs, Ys []Int
	Strict bool
}

// Map implements Relation.
func (r Lexicographic) Map(m Mapper) Relation {
	r.Xs = m.Ints(r.Xs)
	r.Ys = m.Ints(r.Ys)
	return &r
}

// ValueChain holds if each value of Chain occurs in Items only after the one before it.
type ValueChain struct {
	Chain []int64
	Items []Int
}

// Map implements Relation.
func (r ValueChain) Map(m Mapper) Relation {
	r.Items = m.Ints(r.Items)
	return &r
}

// ValueSequence holds if each value above 1 occurs in Items only after the one below it.
type ValueSequence struct {
	Items []Int
}

// Map implements Relation.
func (r ValueSequence) Map(m Mapper) Relation {
	r.Items = m.Ints(r.Items)
	return &r
}

// ArgMax is Result = the earliest position of the greatest item, counted from First.
type ArgMax struct {
	Items  []Int
	First  int64
	Result Int
}

// Map implements Relation.
func (r ArgMax) Map(m Mapper) Relation {
	r.Items = m.Ints(r.Items)
	r.Result = m.Int(r.Result)
	return &r
}

// Output implements Function.
func (r ArgMax) Output() Int { return r.Result }

// Circuit holds if the successors, counted from First, lead through all nodes in one cycle. With Optional
// it leaves out the nodes that are their own successors, and without it a single node is no circuit.
type Circuit struct {
	Next     []Int
	First    int64
	Optional bool
}

// Map implements Relation.
func (r Circuit) Map(m Mapper) Relation {
	r.Next = m.Ints(r.Next)
	return &r
}
