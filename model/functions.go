package model

// Absolute is Result = |X|.
type Absolute struct {
	X, Result Int
}

// Map implements Relation.
func (r Absolute) Map(m Mapper) Relation {
	r.X = m.Int(r.X)
	r.Result = m.Int(r.Result)
	return &r
}

// Output implements Function.
func (r Absolute) Output() Int { return r.Result }

// Maximum is Result = the greatest of Items.
type Maximum struct {
	Result Int
	Items  []Int
}

// Map implements Relation.
func (r Maximum) Map(m Mapper) Relation {
	r.Result = m.Int(r.Result)
	r.Items = m.Ints(r.Items)
	return &r
}

// Output implements Function.
func (r Maximum) Output() Int { return r.Result }

// Product is Result = X * Y.
type Product struct {
	X, Y, Result Int
}

// Map implements Relation.
func (r Product) Map(m Mapper) Relation {
	r.X = m.Int(r.X)
	r.Y = m.Int(r.Y)
	r.Result = m.Int(r.Result)
	return &r
}

// Output implements Function.
func (r Product) Output() Int { return r.Result }

// Quotient is Result = X / Y, rounded towards 0.
type Quotient struct {
	X, Y, Result Int
}

// Map implements Relation.
func (r Quotient) Map(m Mapper) Relation {
	r.X = m.Int(r.X)
	r.Y = m.Int(r.Y)
	r.Result = m.Int(r.Result)
	return &r
}

// Output implements Function.
func (r Quotient) Output() Int { return r.Result }

// Remainder is Result = X % Y, with the sign of X.
type Remainder struct {
	X, Y, Result Int
}

// Map implements Relation.
func (r Remainder) Map(m Mapper) Relation {
	r.X = m.Int(r.X)
	r.Y = m.Int(r.Y)
	r.Result = m.Int(r.Result)
	return &r
}

// Output implements Function.
func (r Remainder) Output() Int { return r.Result }

// Power is Result = Base ^ Exponent. 0^0 is 1, and x^-y is 1 / x^y.
type Power struct {
	Base, Exponent, Result Int
}

// Map implements Relation.
func (r Power) Map(m Mapper) Relation {
	r.Base = m.Int(r.Base)
	r.Exponent = m.Int(r.Exponent)
	r.Result = m.Int(r.Result)
	return &r
}

// Output implements Function.
func (r Power) Output() Int { return r.Result }

// Element is Result = Items[Index], counted from First.
type Element struct {
	Index  Int
	Items  []Int
	Result Int
	First  int64
}

// Map implements Relation.
func (r Element) Map(m Mapper) Relation {
	r.Index = m.Int(r.Index)
	r.Items = m.Ints(r.Items)
	r.Result = m.Int(r.Result)
	return &r
}

// Output implements Function.
func (r Element) Output() Int { return r.Result }

// Lookup is Result = Values[Index], counted from First.
type Lookup struct {
	Index  Int
	Values []int64
	Result Int
	First  int64
}

// Map implements Relation.
func (r Lookup) Map(m Mapper) Relation {
	r.Index = m.Int(r.Index)
	r.Result = m.Int(r.Result)
	return &r
}

// Output implements Function.
func (r Lookup) Output() Int { return r.Result }
