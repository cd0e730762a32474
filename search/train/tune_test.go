package train

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/search"
)

func TestTheTunerFindsPlantedLevelsInNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	tuner := newTuner(search.Untuned(), freshInertia)
	for range 60 {
		tunings := make([]search.Tuning, contestSize)
		late := make([]float64, contestSize)
		hardness := 3 * random.NormFloat64()
		for i := range tunings {
			tunings[i] = tuner.draw(random)
			late[i] = hardness + raceNoise*random.NormFloat64()
			if tunings[i].Network == 8 {
				late[i]--
			}
			if tunings[i].Effort != 3 {
				late[i] += 0.7
			}
		}
		tuner.record(tunings, late)
	}
	if best := tuner.best(); best.Network != 8 || best.Effort != 3 {
		t.Errorf("got %+v", best)
	}
}

// trial reaches each cost at the second that precedes it in the list.
func trial(end int64, finished bool, secondsAndCosts ...int64) search.Trial {
	at := func(seconds int64) search.Effort { return search.Effort{Ticks: seconds * (1 / tick)} }
	t := search.Trial{Total: at(end), Finished: finished}
	for i := 0; i < len(secondsAndCosts); i += 2 {
		t.Improvements = append(t.Improvements, search.Improvement{Effort: at(secondsAndCosts[i]), Cost: secondsAndCosts[i+1]})
	}
	return t
}

func TestLatenessIsTheLogarithmOfASlowdown(t *testing.T) {
	for name, c := range map[string]struct {
		fast, slow search.Trial
		factor     float64
	}{
		"the same course at half the speed": {trial(64, false, 1, 9, 8, 7, 20, 5), trial(64, false, 2, 9, 16, 7, 40, 5), 2},
		"only the proof counts":             {trial(10, true, 9, 5), trial(40, true, 1, 5), 4},
		"no solution":                       {trial(64, false, 2, 5), trial(64, false), missed * 64 / 2},
		"a proof is half":                   {trial(12, true, 2, 5), trial(64, false, 2, 5), math.Sqrt(missed * 64 / 12)},
		"nothing to tell apart":             {trial(64, false), trial(64, false), 1},
	} {
		late := lateness([]search.Trial{c.fast, c.slow}, byTicks)
		if got := math.Exp(late[1] - late[0]); !(math.Abs(got/c.factor-1) < 0.01) {
			t.Errorf("%s: %g times as slow, want %g", name, got, c.factor)
		}
	}
}
