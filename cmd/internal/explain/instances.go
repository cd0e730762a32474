package explain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/seapearl/seapearl-go/cmd/internal/explain/guard"
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/model"
)

// instances are the guards of a compiled model, in the order of the source.
type instances struct {
	flat   *flatzinc.Model
	sites  []*guard.Site
	marks  []flatzinc.Constraint
	guards []model.Assumption
	items  []int
}

// The arguments of guard.Marker.
const (
	guardArg = iota
	siteArg
	labelArg
	markerArgs
)

func findInstances(guarded *flatzinc.Model, sites []*guard.Site) (*instances, error) {
	in := &instances{sites: sites}
	in.flat, in.marks = guarded.Without(guard.Marker)
	if slices.ContainsFunc(in.marks, in.isForeign) {
		return nil, errors.New("the model must not use the name " + guard.Marker)
	}
	slices.SortStableFunc(in.marks, func(a, b flatzinc.Constraint) int { return cmp.Compare(a.Args[siteArg].Value, b.Args[siteArg].Value) })
	for _, mark := range in.marks {
		in.guards = append(in.guards, mark.Args[guardArg])
		in.items = append(in.items, sites[mark.Args[siteArg].Value].Item)
	}
	return in, nil
}

func (in *instances) isForeign(mark flatzinc.Constraint) bool {
	return len(mark.Args) != markerArgs || mark.Args[labelArg].Kind != flatzinc.String || uint64(mark.Args[siteArg].Value) >= uint64(len(in.sites))
}

func (in *instances) describe(positions []int) []Constraint {
	names := elementNames(in.flat)
	constraints := []Constraint{}
	for _, at := range positions {
		args := in.marks[at].Args
		site := in.sites[args[siteArg].Value]
		c := Constraint{Place: site.Place, Name: in.flat.Text(args[labelArg]), Loops: []Binding{}}
		for _, loop := range site.Loops {
			var value string
			value, c.Name, _ = strings.Cut(c.Name, "\t")
			c.Loops = append(c.Loops, Binding{loop, cmp.Or(names[value], value)})
		}
		constraints = append(constraints, c)
	}
	return constraints
}

// elementNames gives the variables of arrays their user's names, such as x[2,3], for the loops that run over them.
func elementNames(flat *flatzinc.Model) map[string]string {
	names := map[string]string{}
	for _, output := range flat.Outputs {
		if output.Value.Kind != flatzinc.Array {
			continue
		}
		for at, e := range flat.Array(output.Value) {
			if e.Kind == flatzinc.Var && strings.HasPrefix(flat.Variables[e.Value].Name, "X_INTRODUCED_") {
				names[flat.Variables[e.Value].Name] = output.Name + subscript(output.Dims, int64(at))
			}
		}
	}
	return names
}

func subscript(dims []flatzinc.Range, at int64) string {
	indices := make([]string, len(dims))
	for i, dim := range slices.Backward(dims) {
		size := dim.Max - dim.Min + 1
		indices[i] = fmt.Sprint(dim.Min + at%size)
		at /= size
	}
	return "[" + strings.Join(indices, ",") + "]"
}
