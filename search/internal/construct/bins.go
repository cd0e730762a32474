package construct

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/seapearl/seapearl-go/model/structure"
)

// rooms is a tree over bins from index 1 on, which holds the most room among the leaves below each node.
type rooms []int64

func newRooms(bins int) rooms { return slices.Repeat([]int64{-1}, 2<<bits.Len(uint(bins))) }

func (r rooms) of(bin int) int64 { return r[len(r)/2+bin] }

func (r rooms) set(bin int, room int64) {
	node := len(r)/2 + bin
	r[node] = room
	for node /= 2; node > 0; node /= 2 {
		r[node] = max(r[2*node], r[2*node+1])
	}
}

// firstFit returns the first bin from a given one on with so much room, or -1.
func (r rooms) firstFit(from int, weight int64) int {
	leaves := len(r) / 2
	if from >= leaves {
		return -1
	}
	node := leaves + from
	for r[node] < weight {
		for node%2 == 1 {
			node /= 2
		}
		if node == 0 {
			return -1
		}
		node++
	}
	for node < leaves {
		node *= 2
		if r[node] < weight {
			node++
		}
	}
	return node - leaves
}

// packer fills the bins of one constraint.
type packer struct {
	*draft
	*structure.Packing
	loads []int64
	// room has what each bin can still take, and need what it must. spare is the weight that is left for the former.
	room, need rooms
	spare      int64
}

// pack is first fit decreasing. It turns to the bins that are below their least once it must.
func (d *draft) pack(packing *structure.Packing) {
	n := len(packing.Bins)
	p := &packer{draft: d, Packing: packing, loads: make([]int64, n), room: newRooms(n), need: newRooms(n)}
	for k, bin := range p.Bins {
		load := d.reach(bin.Load)
		p.room.set(k, load.Max+bin.Most)
		p.need.set(k, max(load.Min+bin.Least, 0))
		p.spare -= p.need.of(k)
	}
	order := make([]int, len(p.Items))
	for i := range order {
		order[i] = i
		p.spare += p.Weight(i)
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(p.urgency(j), p.urgency(i)), cmp.Compare(p.steepness(j), p.steepness(i)))
	})
	for _, i := range order {
		p.put(i)
	}
	for k, bin := range p.Bins {
		d.place(bin.Load, p.loads[k])
	}
	d.ticks += int64(60 * (len(order) + n))
}

func (p *packer) urgency(item int) int64 {
	if p.placed[p.Items[item].Var] {
		return math.MaxInt64
	}
	return p.Weight(item)
}

func (p *packer) steepness(item int) float64 { return math.Abs(p.slope(p.Items[item])) }

func (p *packer) put(item int) {
	x, weight := p.Items[item], p.Weight(item)
	if p.spare < weight {
		p.tryBins(item, p.need, 1)
	}
	p.tryBins(item, p.room, weight)
	p.placed[x.Var] = true
	p.spare -= weight
	if bin, inside := p.BinOf(p.values.Of(x)); inside {
		needed := min(p.need.of(bin), weight)
		p.spare += needed
		p.need.set(bin, p.need.of(bin)-needed)
		p.room.set(bin, p.room.of(bin)-weight)
		p.loads[bin] += weight
	}
}

// tryBins places an item in the first bin that has so much in a tree, and room for it.
func (p *packer) tryBins(item int, tree rooms, least int64) {
	x := p.Items[item]
	bin := int(min(max(p.reach(x).Min-p.First, 0), int64(len(p.Bins))))
	for tries := 0; tries < maxHoles && !p.placed[x.Var]; tries++ {
		bin = tree.firstFit(bin, least)
		if bin < 0 {
			return
		}
		if p.room.of(bin) >= p.Weight(item) {
			p.place(x, p.First+int64(bin))
		}
		bin++
	}
}
