package local

import (
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// shops has a way to keep tasks apart for each kind of link and resource that a plan reads.
var shops = map[string]func(b *model.Builder, tasks []model.Interval, random *rand.Rand){
	"machines": func(b *model.Builder, tasks []model.Interval, _ *rand.Rand) {
		b.NoOverlap(tasks[:4]...)
		b.NoOverlap(tasks[3:]...)
	},
	"modes": func(b *model.Builder, tasks []model.Interval, random *rand.Rand) {
		var demands []model.Expr
		for _, task := range tasks {
			mode := b.Int("", 0, 2)
			b.Require(task.Length.Eq(b.Lookup(mode, draws(random, 3, 1, 9))))
			demands = append(demands, b.Lookup(mode, draws(random, 3, 1, 4)))
		}
		b.Cumulative(tasks, demands, model.Const(5))
	},
	"set-ups": func(b *model.Builder, tasks []model.Interval, random *rand.Rand) {
		for i, x := range tasks {
			for _, y := range tasks[:i] {
				gaps := draws(random, 2, 0, 3)
				b.Require(model.Any(b.Truth(x.End().Offset(gaps[0]).Le(y.Start)), b.Truth(y.End().Offset(gaps[1]).Le(x.Start))))
			}
		}
	},
	"alternatives": func(b *model.Builder, tasks []model.Interval, random *rand.Rand) {
		var machines [3][]model.Interval
		for _, task := range tasks {
			present := b.Bools("", len(machines))
			b.Require(model.ExactlyOne(present...))
			for m, length := range draws(random, len(machines), 1, 9) {
				option := model.Interval{Start: b.Int("", 0, horizon), Length: model.Const(length), Present: present[m]}
				b.RequireIf(option.Present, option.Start.Eq(task.Start), task.Length.Eq(option.Length))
				machines[m] = append(machines[m], option)
			}
		}
		for _, options := range machines {
			b.NoOverlap(options...)
		}
	},
}

const horizon = 200

func randomShop(kind string, random *rand.Rand) *model.Builder {
	const size = 7
	b := model.NewBuilder()
	var tasks []model.Interval
	var ends []model.Expr
	for _, length := range draws(random, size, 1, 9) {
		task := model.Interval{Start: b.Int("", random.Int64N(3), horizon), Length: model.Const(length)}
		if kind == "modes" || kind == "alternatives" {
			task.Length = b.Int("", 1, 9)
		}
		tasks = append(tasks, task)
		ends = append(ends, task.End())
	}
	b.Require(ends[0].Le(tasks[5].Start), ends[6].Le(tasks[1].Start))
	shops[kind](b, tasks, random)
	b.Minimize(model.WeightedSum(draws(random, size, 1, 4), ends))
	return b
}

func TestSchedulesReachTheOptimumFromAFirstSolution(t *testing.T) {
	for kind := range shops {
		t.Run(kind, func(t *testing.T) {
			for seed := range uint64(4) {
				b := randomShop(kind, rand.New(rand.NewPCG(seed, 1)))
				proof, board := boardFor(t, b), boardFor(t, b)
				for prover := byCores(proof, seed); !proof.Stopped(); {
					prover.Turn(1 << 20)
				}
				w := engine.NewWorker(board, seed)
				w.Descend(branch.NewPlan(w, branch.Settings{}).Guided(), 1000, false)
				first, arm := board.Cost(), NewSchedules(board, seed)
				for turn := 0; turn < 100 && board.Cost() > proof.Cost(); turn++ {
					arm.Turn(1 << 16)
				}
				if board.Cost() != proof.Cost() {
					t.Errorf("seed %d: from %d to %d, want %d", seed, first, board.Cost(), proof.Cost())
				}
			}
		})
	}
}
