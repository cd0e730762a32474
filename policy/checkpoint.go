package policy

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/seapearl/seapearl-go/weights"
)

// Prefixes of the tensors' names in a file.
const (
	networkPrefix = ""
	latestPrefix  = "adam.latest."
	firstPrefix   = "adam.first."
	secondPrefix  = "adam.second."
)

// Checkpoint is the content of a weight file.
type Checkpoint struct {
	// Network is the one to solve with: the best so far, which need not be the latest.
	Network *Network
	// Adam, if not nil, lets training go on from its own network, of the same shape.
	Adam *Adam
	// Trainer is free text in which a trainer notes its progress.
	Trainer string
	// Tuning is free text that tells free search how to use the network.
	Tuning string
}

type adamSettings struct {
	LearningRate float64 `json:"learning_rate"`
	MaxNorm      float64 `json:"max_norm"`
	Steps        int     `json:"steps"`
}

// Save replaces the file atomically.
func (c Checkpoint) Save(path string) error {
	config, err := json.Marshal(c.Network.config)
	if err != nil {
		return err
	}
	file := &weights.File{
		FeatureLayout: c.Network.config.Layout, Config: string(config), Trainer: c.Trainer, Tuning: c.Tuning,
		Tensors: map[string]weights.Tensor{},
	}
	store := func(prefix string, vector []float32) {
		for name, tensor := range c.Network.GradientTensors(vector) {
			file.Tensors[prefix+name] = tensor
		}
	}
	store(networkPrefix, c.Network.parameters)
	if adam := c.Adam; adam != nil {
		if adam.network.config != c.Network.config {
			return errors.New("the optimiser trains a network of another shape")
		}
		settings, err := json.Marshal(adamSettings{LearningRate: adam.LearningRate, MaxNorm: adam.MaxNorm, Steps: adam.steps})
		if err != nil {
			return err
		}
		file.Optimiser = string(settings)
		store(latestPrefix, adam.network.parameters)
		store(firstPrefix, adam.first)
		store(secondPrefix, adam.second)
	}
	return file.Write(path)
}

// Load reads a weight file. Network.Accepts says whether it suits the caller's features.
func Load(path string) (Checkpoint, error) {
	file, err := weights.Read(path)
	if err != nil {
		return Checkpoint{}, err
	}
	checkpoint, err := FromFile(file)
	if err != nil {
		return Checkpoint{}, fmt.Errorf("%s: %w", path, err)
	}
	return checkpoint, nil
}

// FromFile interprets a decoded weight file, such as an embedded one.
func FromFile(file *weights.File) (Checkpoint, error) {
	config := Config{Features: Features{Layout: file.FeatureLayout}}
	if err := json.Unmarshal([]byte(file.Config), &config); err != nil {
		return Checkpoint{}, fmt.Errorf("%w: network configuration: %w", weights.ErrDamaged, err)
	}
	if err := config.check(); err != nil {
		return Checkpoint{}, fmt.Errorf("%w: %w", weights.ErrDamaged, err)
	}
	network := &Network{config: config, layers: newLayers(config)}
	var err error
	network.parameters, err = network.loadVector(file, networkPrefix)
	if err != nil {
		return Checkpoint{}, err
	}
	checkpoint := Checkpoint{Network: network, Trainer: file.Trainer, Tuning: file.Tuning}
	if file.Optimiser != "" {
		checkpoint.Adam, err = loadAdam(file, *network)
		if err != nil {
			return Checkpoint{}, err
		}
	}
	return checkpoint, nil
}

func loadAdam(file *weights.File, latest Network) (*Adam, error) {
	var settings adamSettings
	if err := json.Unmarshal([]byte(file.Optimiser), &settings); err != nil {
		return nil, fmt.Errorf("%w: optimiser settings: %w", weights.ErrDamaged, err)
	}
	adam := &Adam{LearningRate: settings.LearningRate, MaxNorm: settings.MaxNorm, steps: settings.Steps, network: &latest}
	var err error
	latest.parameters, err = latest.loadVector(file, latestPrefix)
	if err != nil {
		return nil, err
	}
	adam.first, err = latest.loadVector(file, firstPrefix)
	if err != nil {
		return nil, err
	}
	adam.second, err = latest.loadVector(file, secondPrefix)
	if err != nil {
		return nil, err
	}
	if adam.steps < 0 || slices.Min(adam.second) < 0 {
		return nil, fmt.Errorf("%w: the optimiser has a negative step count or variance", weights.ErrDamaged)
	}
	return adam, nil
}

func (n *Network) loadVector(file *weights.File, prefix string) ([]float32, error) {
	vector := make([]float32, n.layers.size)
	views := n.GradientTensors(vector)
	for _, name := range slices.Sorted(maps.Keys(views)) {
		stored, ok := file.Tensors[prefix+name]
		if !ok {
			return nil, fmt.Errorf("%w: tensor %s is missing", weights.ErrDamaged, prefix+name)
		}
		if want := views[name].Shape; !slices.Equal(stored.Shape, want) {
			return nil, fmt.Errorf("%w: tensor %s has shape %v, want %v", weights.ErrDamaged, prefix+name, stored.Shape, want)
		}
		copy(views[name].Data, stored.Data)
	}
	return vector, nil
}
