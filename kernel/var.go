package kernel

// Limit is the largest magnitude of a variable's value.
const Limit = 1 << 62

// MaxOffset is the largest magnitude of an Int's offset. With it, a bound of up to
// Limit + 2*MaxOffset can be stated on any Int without overflow.
const MaxOffset = 1 << 60

// Var is a variable or its negation; the lowest bit is the sign. Only lower bounds
// are stored: the upper bound of v is minus the lower bound of v.Neg().
type Var int32

// Neg returns -v.
func (v Var) Neg() Var { return v ^ 1 }

// Index numbers the variables densely, v and -v alike.
func (v Var) Index() int { return int(v >> 1) }

// Positive strips the sign.
func (v Var) Positive() Var { return v &^ 1 }

// AtLeast returns the atom v >= k.
func (v Var) AtLeast(k int64) Atom { return Atom{v, k} }

// Int returns v as a view.
func (v Var) Int() Int { return Int{v, 0} }

// Lit is a 0/1 variable or its complement. Literals and variables share their numbering,
// so a Boolean costs nothing to use as an integer.
type Lit Var

// The constant literals.
const (
	True  Lit = 0
	False Lit = 1
)

// Not returns the complement.
func (l Lit) Not() Lit { return l ^ 1 }

// Atom returns the statement that l is true.
func (l Lit) Atom() Atom { return Atom{Var(l), int64(^l & 1)} }

// Int returns l as 0 or 1.
func (l Lit) Int() Int { return Int{Var(l), int64(l & 1)} }

// Atom is the statement Var >= Min. Premises, conclusions and decisions are all atoms.
type Atom struct {
	Var Var
	Min int64
}

// Not returns the opposite statement.
func (a Atom) Not() Atom { return Atom{a.Var.Neg(), 1 - a.Min} }

// Int is the view Var + Offset.
type Int struct {
	Var    Var
	Offset int64
}

// Const returns a view that is always k, for |k| <= MaxOffset.
func Const(k int64) Int { return Int{Var(True), k - 1} }

// Neg returns -x.
func (x Int) Neg() Int { return Int{x.Var.Neg(), -x.Offset} }

// Plus returns x + k.
func (x Int) Plus(k int64) Int { return Int{x.Var, x.Offset + k} }

// AtLeast returns the atom x >= k.
func (x Int) AtLeast(k int64) Atom { return Atom{x.Var, k - x.Offset} }

// AtMost returns the atom x <= k.
func (x Int) AtMost(k int64) Atom { return Atom{x.Var.Neg(), x.Offset - k} }

// Needed reads an atom on x.Var as x >= k, and returns k.
// For an upper bound u of x, x.Neg().Needed gives -u.
func (x Int) Needed(a Atom) int64 { return a.Min + x.Offset }
