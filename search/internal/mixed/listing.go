package mixed

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// distinct is by how many tolerances two solutions must differ in a float to count as two.
const distinct = 10

// listing is the state of a search for all solutions.
type listing struct {
	outputs *engine.Outputs
	shown   []int32
	// listed has, for each solution with a float in it, the ways in which another can differ. See discreteKey.
	listed map[uint64][][]kernel.Lit
	seed   maphash.Seed
}

func (m *searcher) prepareListing() {
	if !m.w.Board.Enumerate {
		return
	}
	m.outputs = engine.NewOutputs(m.w)
	m.listed = map[uint64][][]kernel.Lit{}
	m.seed = maphash.MakeSeed()
	for j, c := range m.system.Columns {
		if c.Shown {
			m.shown = append(m.shown, int32(j))
		}
	}
}

// discreteKey hashes the discrete outputs, which must be fixed. Solutions with another key differ in those.
func (m *searcher) discreteKey() uint64 {
	var hash maphash.Hash
	hash.SetSeed(m.seed)
	for _, x := range m.outputs.Vars {
		maphash.WriteComparable(&hash, m.store.Min(x))
	}
	return hash.Sum64()
}

// list rules out the solution that the store holds, and those that look the same. It returns to the root.
func (m *searcher) list(point []float64) {
	s := m.store
	fixing, _ := m.outputs.Fixing()
	same := slices.Clone(fixing)
	for _, j := range m.shown {
		n := m.lp.Number(j)
		if n.Integer {
			same = s.Now().Fixing(same, n.View)
			continue
		}
		radius := distinct * model.Allowance(m.Tolerance, math.Abs(point[j]))
		same = append(same, n.View.AtLeast(interval.Code(point[j]-radius)), n.View.AtMost(interval.Code(point[j]+radius)))
	}
	key := m.discreteKey()
	s.Backtrack(0)
	differences := make([]kernel.Lit, len(same))
	for i, a := range same {
		differences[i] = s.Literal(a).Not()
	}
	if len(m.shown) > 0 {
		m.listed[key] = append(m.listed[key], slices.Clone(differences))
	}
	s.AddClause(differences...)
}

// leaveListed makes sure that the box differs from each listed solution, which a clause alone
// does not while floats are open.
func (m *searcher) leaveListed() (kernel.Atom, bool) {
	s := m.store
	if len(m.listed) == 0 {
		return kernel.Atom{}, false
	}
	for _, differences := range m.listed[m.discreteKey()] {
		if !slices.ContainsFunc(differences, s.IsTrue) {
			return differences[slices.IndexFunc(differences, s.IsOpen)].Atom(), true
		}
	}
	return kernel.Atom{}, false
}
