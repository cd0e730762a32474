package flatzinc

import (
	"fmt"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

var boolDomain = IntSet{{Min: 0, Max: 1}}

// declaredType is the type of a scalar, or of each element of an array.
type declaredType struct {
	kind     Kind // Int, Bool, Float or Set
	variable bool
	// domain holds an integer's or a Boolean's values, or a set's universe.
	domain IntSet
	// ranges hold a float's values. Nil means all.
	ranges []interval.Interval
}

// declaration is a named parameter, variable or array.
type declaration struct {
	declaredType
	name       string
	line       int32
	introduced bool
}

// notes is what the annotations of one item say, as far as the model keeps it.
type notes struct {
	introduced bool
	output     bool
	strength   Strength
	defines    int32
	dims       []Range
}

// note records an annotation that has no arguments.
func (n *notes) note(name []byte) {
	switch string(name) {
	case "var_is_introduced":
		n.introduced = true
	case "output_var":
		n.output = true
	case "domain", "domain_propagation":
		n.strength = model.DomainStrength
	case "bounds", "bounds_propagation":
		n.strength = model.BoundsStrength
	case "value_propagation":
		n.strength = model.ValueStrength
	}
}

func variableIndex(e Expr) int32 {
	if e.Kind != Var {
		return NoVariable
	}
	return int32(e.Value)
}

func (b *builder) bind(name string, value Expr, line int32) {
	if !b.symbols.declare(name, value) {
		b.failAt(line, quote(name)+" is declared twice")
	}
}

// newVariable adds a variable that has no initial value.
func (b *builder) newVariable(d *declaration) Expr {
	if d.kind == Float {
		if d.ranges == nil {
			return b.newFloat(d, anyFloat)
		}
		return b.newFloat(d, d.ranges)
	}
	return Expr{int64(b.variables.add(Variable{Name: d.name, Domain: d.domain, Bool: d.kind == Bool, Set: d.kind == Set, Introduced: d.introduced})), Var}
}

// assign holds a value to the declared type, and returns what the name then stands for.
func (b *builder) assign(d *declaration, value Expr) Expr {
	kind := value.Kind
	if kind == Var && d.variable {
		kind = b.variables.at(value.Value).kind()
	}
	switch {
	case d.kind == Float && kind == Int && value.Kind == Int:
		return b.assignFloat(d, NewFloat(float64(value.Value)))
	case kind != d.kind:
		b.failAt(d.line, fmt.Sprintf("%s needs %s, not %s", quote(d.name), kindNames[d.kind], kindNames[kind]))
	case kind == Float:
		return b.assignFloat(d, value)
	case value.Kind == Var:
		if v := b.variables.at(value.Value); !d.domain.Covers(v.Domain) {
			v.Domain = v.Domain.Intersect(d.domain)
		}
	case b.admits(d.domain, value):
	case d.variable:
		// The model is well formed and has no solution, which an empty domain says.
		empty := b.variables.add(Variable{Name: d.name, Bool: kind == Bool, Introduced: d.introduced})
		if kind != Set {
			return Expr{int64(empty), Var}
		}
	default:
		b.failAt(d.line, "the value of "+quote(d.name)+" is outside its declared domain")
	}
	return value
}

func (b *builder) admits(domain IntSet, constant Expr) bool {
	if constant.Kind == Set {
		return domain.Covers(b.model.Set(constant))
	}
	return domain.Contains(constant.Value)
}

func (v *Variable) kind() Kind {
	switch {
	case v.Bool:
		return Bool
	case v.Float:
		return Float
	case v.Set:
		return Set
	}
	return Int
}

// assignElements is assign for each element of an array.
func (b *builder) assignElements(d *declaration, array Expr) Expr {
	items, copied := b.array(array), false
	anyInt := d.kind == Int && d.domain.Covers(model.Unbounded)
	for i, item := range items {
		if item.Kind == Int && anyInt {
			continue
		}
		if value := b.assign(d, item); value != item {
			// Another name may stand for the same array.
			if !copied {
				items, copied = slices.Clone(items), true
			}
			items[i] = value
		}
	}
	if copied {
		return b.newArray(items)
	}
	return array
}

// addOutput lists a value for printing. An array without dims counts from 1.
func (b *builder) addOutput(name string, value Expr, dims []Range, line int32) {
	items := []Expr{value}
	if value.Kind == Array {
		items = b.array(value)
		if dims == nil {
			dims = []Range{{Min: 1, Max: int64(len(items))}}
		}
	}
	if cellCount(dims) != float64(len(items)) || value.Kind != Array && dims != nil {
		b.failAt(line, "the index sets in output_array do not fit "+quote(name))
	}
	if slices.ContainsFunc(items, func(e Expr) bool { return e.Kind > Set }) {
		b.failAt(line, quote(name)+" is not a value that can be output")
	}
	b.model.Outputs = append(b.model.Outputs, Output{name, value, dims})
}

// cellCount is a float so that no product wraps round to a plausible length.
func cellCount(dims []Range) float64 {
	count := 1.0
	for _, r := range dims {
		if r.Min > r.Max {
			return 0
		}
		count = math.Min(count*(float64(uint64(r.Max-r.Min))+1), math.MaxInt64)
	}
	return count
}

var kindNames = [...]string{
	Int:        "an integer",
	Bool:       "a Boolean",
	Var:        "a variable",
	Float:      "a float",
	Set:        "a set",
	Array:      "an array",
	String:     "a string",
	Annotation: "an annotation",
}
