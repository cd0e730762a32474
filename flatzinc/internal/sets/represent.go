package sets

import (
	"fmt"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// thresholds decide among the forms.
type thresholds struct {
	// narrow is the largest universe that always gets bits, on which learning and the LP do best.
	narrow int64
	// bitsPerItem is how many bits cost as much as one comparison of integers.
	bitsPerItem int64
	// cheapList is the cost, in bits, up to which a list is taken without a look at cells.
	cheapList int64
	// cheapBits is the number of a group's bits up to which cells are not worth their weaker search.
	cheapBits int64
	// longSum is the most bits that one sum counts.
	longSum int
}

var usual = thresholds{narrow: 1 << 10, bitsPerItem: 8, cheapList: 1 << 20, cheapBits: 1 << 16, longSum: 1 << 12}

// mostBits is the largest universe that may get bits, at some hundred bytes each in every worker.
const mostBits = 1 << 24

// group is the variables that statements connect, with those statements.
type group struct {
	variables  []*Set
	statements []*Statement
}

func (s *Set) root() *Set {
	for s.leader != s {
		s.leader = s.leader.leader
		s = s.leader
	}
	return s
}

func (s *Statement) firstVariable() *Set {
	if at := slices.IndexFunc(s.Sets, func(set *Set) bool { return !set.fixed }); at >= 0 {
		return s.Sets[at]
	}
	return nil
}

func (y *System) groups() []*group {
	for i := range y.statements {
		s := &y.statements[i]
		first := s.firstVariable()
		for _, set := range s.Sets {
			if !set.fixed {
				set.root().leader = first.root()
				set.mentions += arith.Bit(s.Kind == Member)
				set.isRelated = set.isRelated || len(s.Sets) > 1
			}
		}
	}
	var groups []*group
	byRoot := map[*Set]*group{}
	for _, s := range y.variables {
		if byRoot[s.root()] == nil {
			groups = append(groups, &group{})
			byRoot[s.root()] = groups[len(groups)-1]
		}
		g := byRoot[s.root()]
		g.variables = append(g.variables, s)
	}
	for i := range y.statements {
		if s := y.statements[i].firstVariable(); s != nil {
			g := byRoot[s.root()]
			g.statements = append(g.statements, &y.statements[i])
		}
	}
	return groups
}

// isWide reports whether a variable's universe is much more than the statements name.
func (t thresholds) isWide(s *Set) bool {
	return s.universe.Size() > max(t.narrow, t.bitsPerItem*s.mentions)
}

// listCost is in bits. Each item is compared with each member that is named, and with the items of another set.
func (t thresholds) listCost(s *Set) int64 {
	return arith.Mul(arith.Mul(t.bitsPerItem, s.most), 1+s.mentions+s.most*arith.Bit(s.isRelated))
}

// represent gives each variable of a group its form. The wide ones all get the same, since
// a list that is tied to wide bits costs more than bits of its own.
func (y *System) represent(g *group, keepAll bool) error {
	t := y.thresholds
	var allBits, widest, dearestList int64
	listsPay := true
	for _, s := range g.variables {
		allBits = arith.Add(allBits, s.universe.Size())
		if t.isWide(s) {
			widest = max(widest, s.universe.Size())
			dearestList = max(dearestList, t.listCost(s))
			listsPay = listsPay && t.listCost(s) < min(s.universe.Size(), mostBits)
		}
	}
	needsCells := (!listsPay || dearestList > t.cheapList) && allBits > t.cheapBits
	if needsCells && !keepAll && (g.hasFewKinds() || allBits > mostBits/4) && y.coarsen(g, min(widest, mostBits)) {
		listsPay = false
	}
	for _, s := range g.variables {
		switch {
		case listsPay && t.isWide(s):
			y.giveList(s)
		case s.universe.Size() > mostBits:
			return fmt.Errorf("the set %q needs a Boolean for each of %d values; bound its cardinality", s.name, s.universe.Size())
		default:
			y.giveBits(s)
		}
	}
	return nil
}

// measureAll lowers the statements of size. It comes first, so that the others can draw on them.
func (y *System) measureAll() {
	for i := range y.statements {
		if s := &y.statements[i]; s.Kind == Size {
			y.source = s.Source
			y.measure(s.Sets[0], s.X)
		}
	}
	y.source = 0
	for _, s := range y.variables {
		if s.isList() {
			y.ensureMeasured(s)
		}
	}
}

// ensureMeasured is for a set that is not coarse.
func (y *System) ensureMeasured(s *Set) {
	if !s.isMeasured {
		y.measure(s, y.within(0, s.most))
	}
}

func (y *System) measure(s *Set, size model.Int) {
	if s.isMeasured {
		y.require(compare(s.size, model.Equal, size))
		return
	}
	s.size = size
	s.isMeasured = true
	if s.IsCoarse() {
		y.measureCells(s, size)
		return
	}
	var counts []model.Int
	for _, p := range s.points() {
		counts = append(counts, p.present.Int())
	}
	if len(counts) > y.thresholds.longSum {
		counts = y.subtotals(counts)
	}
	y.total(counts, size)
}

// subtotals cuts a long count into blocks. A sum explains each bit that it fixes by all the others,
// so one conflict would cost the square of its length.
func (y *System) subtotals(bits []model.Int) []model.Int {
	var subtotals []model.Int
	for block := range slices.Chunk(bits, int(math.Sqrt(float64(len(bits))))) {
		subtotal := y.within(0, int64(len(block)))
		y.total(block, subtotal)
		subtotals = append(subtotals, subtotal)
	}
	return subtotals
}

func (y *System) total(counts []model.Int, total model.Int) {
	sum := &model.Linear{Comparison: model.Equal}
	for _, count := range counts {
		sum.Add(1, count)
	}
	sum.Add(-1, total)
	y.post(model.Constraint{Relation: sum}, total.Var)
}
