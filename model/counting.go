package model

import (
	"cmp"
	"fmt"
)

// AllDifferent holds if no two items share a value outside Except.
type AllDifferent struct {
	Items  []Int
	Except IntSet
}

// Map implements Relation.
func (r AllDifferent) Map(m Mapper) Relation {
	r.Items = m.Ints(r.Items)
	return &r
}

// Cardinality holds if each of Values is taken by as many items as its count says.
type Cardinality struct {
	Items  []Int
	Values []int64
	Counts []Int
}

// Map implements Relation.
func (r Cardinality) Map(m Mapper) Relation {
	r.Items = m.Ints(r.Items)
	r.Counts = m.Ints(r.Counts)
	return &r
}

// Validate implements Shaped.
func (r Cardinality) Validate() error {
	return countsMatch(len(r.Counts), r.Values)
}

// CardinalityRanges holds if each of Values is taken by from Least to Most items.
type CardinalityRanges struct {
	Items               []Int
	Values, Least, Most []int64
}

// Map implements Relation.
func (r CardinalityRanges) Map(m Mapper) Relation {
	r.Items = m.Ints(r.Items)
	return &r
}

// Validate implements Shaped.
func (r CardinalityRanges) Validate() error {
	return cmp.Or(countsMatch(len(r.Least), r.Values), countsMatch(len(r.Most), r.Values))
}

// Count compares the number of items that have a value with Total.
type Count struct {
	Items []Int
	Value int64
	Total Int
	// MayBeFewer and MayBeMore loosen the comparison, which is equality without them.
	MayBeFewer, MayBeMore bool
}

// Map implements Relation.
func (r Count) Map(m Mapper) Relation {
	r.Items = m.Ints(r.Items)
	r.Total = m.Int(r.Total)
	return &r
}

// Inverse holds if F[i] = j exactly when G[j] = i. Their indices count from FirstOfF and FirstOfG.
type Inverse struct {
	F, G               []Int
	FirstOfF, FirstOfG int64
}

// Map implements Relation.
func (r Inverse) Map(m Mapper) Relation {
	r.F = m.Ints(r.F)
	r.G = m.Ints(r.G)
	return &r
}

// ValueCount is Result = the number of different values among Items.
type ValueCount struct {
	Result Int
	Items  []Int
}

// Map implements Relation.
func (r ValueCount) Map(m Mapper) Relation {
	r.Result = m.Int(r.Result)
	r.Items = m.Ints(r.Items)
	return &r
}

// Output implements Function.
func (r ValueCount) Output() Int { return r.Result }

// Occurs holds if one of Items equals Value.
type Occurs struct {
	Items []Int
	Value Int
}

// Map implements Relation.
func (r Occurs) Map(m Mapper) Relation {
	r.Items = m.Ints(r.Items)
	r.Value = m.Int(r.Value)
	return &r
}

func countsMatch(counts int, values []int64) error {
	if counts != len(values) {
		return fmt.Errorf("it has %d counts for %d values", counts, len(values))
	}
	return nil
}
