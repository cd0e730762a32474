package branch

import (
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

func TestARankingChoosesAsAScanDoes(t *testing.T) {
	proptest.Seeded(t, func(g *proptest.Gen) {
		g.Puzzle()
		w := engine.NewWorker(engine.NewBoard(proptest.Prepare(g, g.Model).Structure, nil), 0)
		s, random := w.Store, rand.New(rand.NewPCG(uint64(g.Between(0, 99)), 0))
		var vars []kernel.Int
		for v := range 2 * s.NumVars() {
			vars = append(vars, kernel.Var(v).Int())
		}
		plan, choice := NewPlan(w, Settings{}), byOwnDomain[random.IntN(len(byOwnDomain))]
		scanned, ranked := plan.NewGroup(vars, choice, Random), plan.NewGroup(vars, choice, Random)
		ranked.ranking = newRanking(ranked)
		for range 60 {
			if s.Propagate() == kernel.Conflict {
				if s.ConflictLevel() == 0 {
					return
				}
				s.Learn(0)
				continue
			}
			want, open := scanned.Select()
			if random.IntN(3) > 0 {
				if got, _ := ranked.Select(); got != want {
					g.Fatalf("the ranking chooses %v, and a scan %v", got, want)
				}
			}
			if open && random.IntN(4) > 0 {
				s.Decide(Random(w, want).Not())
			} else {
				s.Backtrack(random.IntN(s.Level() + 1))
			}
		}
	})
}
