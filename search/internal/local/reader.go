package local

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// From longArray items on, an element reads only its chosen one, unless constraints define some.
const longArray = 16

// reader is an element in the list of the variable that it reads now.
type reader struct {
	*model.Element
	node           int32
	item           model.Var
	previous, next *reader
}

// anyDefined reports whether the model defines an item of a long array. If not, no node will.
func (n *network) anyDefined(items []model.Int, known map[*model.Int]bool) bool {
	defined, seen := known[&items[0]]
	if seen {
		return defined
	}
	definitions := n.model.Definitions()
	defined = slices.ContainsFunc(items, func(x model.Int) bool { return definitions[x.Var] != structure.None })
	for _, x := range items {
		n.vars[x.Var].undefinable = n.vars[x.Var].undefinable || !defined
	}
	known[&items[0]] = defined
	return defined
}

// follow moves a reader to the item that its index points at.
func (n *network) follow(r *reader) {
	item := model.One
	if at, inside := post.Position(n.Of(r.Index), r.First, len(r.Items)); inside {
		item = r.Items[at].Var
	}
	if item == r.item {
		return
	}
	if r.next != nil {
		r.next.previous = r.previous
	}
	if r.previous != nil {
		r.previous.next = r.next
	} else if r.item != model.One {
		n.vars[r.item].readers = r.next
	}
	*r = reader{Element: r.Element, node: r.node, item: item}
	if item == model.One {
		return
	}
	r.next = n.vars[item].readers
	if r.next != nil {
		r.next.previous = r
	}
	n.vars[item].readers = r
}
