package construct

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

type box struct {
	x, y          model.Int
	width, height int64
}

// fillShelves puts the rectangles side by side, the tallest first, on shelves that are stacked
// along the axis with more room.
func (d *draft) fillShelves(r *model.Rectangles) {
	boxes := make([]box, len(r.Xs))
	var roomAcross, roomUp int64
	for i := range boxes {
		boxes[i] = box{r.Xs[i], r.Ys[i], d.placeLeast(r.Widths[i]), d.placeLeast(r.Heights[i])}
		roomAcross = max(roomAcross, d.SizeOf(r.Xs[i]))
		roomUp = max(roomUp, d.SizeOf(r.Ys[i]))
	}
	if roomAcross > roomUp {
		for i, b := range boxes {
			boxes[i] = box{b.y, b.x, b.height, b.width}
		}
	}
	slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Or(cmp.Compare(b.height, a.height), cmp.Compare(a.width, b.width)) })
	d.ticks += int64(30 * len(boxes))
	left, floor, ceiling := int64(-maxValue), int64(-maxValue), int64(-maxValue)
	for _, b := range boxes {
		across := d.reach(b.x)
		if left > across.Max {
			left, floor = across.Min, ceiling
		}
		left = max(left, across.Min)
		bottom := max(floor, d.reach(b.y).Min)
		d.place(b.x, left)
		d.place(b.y, bottom)
		left = arith.Add(left, b.width)
		ceiling = max(ceiling, arith.Add(bottom, b.height))
	}
}
