package search

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/search/engine"
	"github.com/seapearl/seapearl-go/search/lns"
)

// Tuning is what training has found out about free search on one model. See docs/training.md.
type Tuning struct {
	// Model holds the Traits of the instances. The tuning is ignored on those that are unlike them.
	Model []string `json:"model"`

	// These multiply the weights of arms. Network is relative to the greatest of the others.
	Network        float64 `json:"network"`
	Neighbourhoods float64 `json:"neighbourhoods"`
	Cores          float64 `json:"cores"`
	Relaxation     float64 `json:"relaxation"`
	// ModelSearch multiplies the time that the main search gives to the model's own.
	ModelSearch float64 `json:"model_search"`

	// These are those of lns.Style.
	Effort   float64 `json:"effort"`
	Patience float64 `json:"patience"`
	General  float64 `json:"general"`
	Heat     float64 `json:"heat"`

	// These are those of guided.Settings.
	Dives float64 `json:"dives"`
	Miss  float64 `json:"miss"`
	Stay  float64 `json:"stay"`
}

// Untuned is how free search runs by default.
func Untuned() Tuning {
	return Tuning{Network: 1, Neighbourhoods: 1, Cores: 1, Relaxation: 1, ModelSearch: 1, Effort: 1, Patience: float64(lns.DefaultStyle.Patience), General: 1, Dives: 1, Miss: 0.3, Stay: 0.25}
}

// ParseTuning reads policy.Checkpoint.Tuning. It returns nil for no text.
func ParseTuning(text string) (*Tuning, error) {
	if text == "" {
		return nil, nil
	}
	t := Untuned()
	if err := json.Unmarshal([]byte(text), &t); err != nil {
		return nil, fmt.Errorf("the tuning is damaged: %w", err)
	}
	return &t, t.validate()
}

func (t *Tuning) validate() error {
	const most = 1000
	numbers := []float64{t.Network, t.Neighbourhoods, t.Cores, t.Relaxation, t.ModelSearch, t.Effort, t.Patience, t.General, t.Heat, t.Dives, most * t.Miss, t.Stay}
	if !(slices.Min(numbers) >= 0 && slices.Max(numbers) <= most) {
		return errors.New("the tuning is damaged: a setting is out of range")
	}
	return nil
}

// scaled multiplies the weight of an arm.
type scaled struct {
	engine.Arm
	factor func() float64
}

func (s scaled) Weight() float64 { return s.factor() * s.Arm.Weight() }

func steady(factor float64) func() float64 { return func() float64 { return factor } }

// fading is the factor of an arm that proves nothing. What is above 1 falls away once the best
// solution has stood for most of the run, so that it does not hold up the proof.
func fading(factor float64, board *engine.Board) func() float64 {
	const patience, grace = 4, 1 << 20
	return func() float64 {
		recency := patience * float64(board.LastGain()+board.LoadTicks()+grace) / float64(board.Elapsed()+1)
		return min(factor, math.Pow(factor, min(recency, 1)))
	}
}
