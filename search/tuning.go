package search

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/seapearl/seapearl-go/search/internal/lns"
	"github.com/seapearl/seapearl-go/search/internal/picking"
)

// Tuning is what training has found out about free search on one model. See docs/learning.md.
type Tuning struct {
	// Model holds the Traits of the instances. The tuning is ignored on those that are unlike them.
	Model []string `json:"model"`

	// These multiply the weights of arms. Network is relative to the greatest of the others.
	Network        float64 `json:"network"`
	Neighbourhoods float64 `json:"neighbourhoods"`
	Cores          float64 `json:"cores"`
	Relaxation     float64 `json:"relaxation"`
	Local          float64 `json:"local"`
	// Specialists are the local searches of 0/1 programs, of routes and of schedules.
	Specialists float64 `json:"specialists"`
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

	// Freeing picks the variables that neighbourhoods free, and Moving those that local search moves.
	Freeing Picker `json:"freeing,omitzero"`
	Moving  Picker `json:"moving,omitzero"`
}

// Picker is a small network that picks variables.
type Picker struct {
	// Use is 1 to pick by the network, and 0 to keep it only for further training.
	Use     float64          `json:"use"`
	Network *picking.Network `json:"network,omitempty"`
	// Log, if set, gathers lessons from a search on one thread.
	Log *picking.Log `json:"-"`
}

func (p Picker) source() picking.Source {
	if p.Use == 0 {
		p.Network = nil
	}
	return picking.Source{Network: p.Network, Log: p.Log}
}

// Untuned is how free search runs by default.
func Untuned() Tuning {
	style := lns.DefaultStyle
	return Tuning{
		Network: 1, Neighbourhoods: 1, Cores: 1, Relaxation: 1, Local: 1, Specialists: 1, ModelSearch: 1,
		Effort: style.Effort, Patience: float64(style.Patience), General: style.General, Heat: style.Heat,
		Dives: 1, Miss: 0.3, Stay: 0.25,
	}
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
	numbers := []float64{t.Network, t.Neighbourhoods, t.Cores, t.Relaxation, t.Local, t.Specialists, t.ModelSearch, t.Effort, t.Patience, t.General, t.Heat, t.Dives, most * t.Miss, t.Stay}
	if !(slices.Min(numbers) >= 0 && slices.Max(numbers) <= most && t.General > 0) {
		return errors.New("the tuning is damaged: a setting is out of range")
	}
	return nil
}
