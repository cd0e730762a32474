package policy

// Widen returns the checkpoint for a layout that appends columns to its own. The new columns
// have no weight, so the network answers as before.
func (c Checkpoint) Widen(features Features) Checkpoint {
	narrow, config := c.Network, c.Network.config
	config.Features = features
	wide := &Network{config: config, layers: newLayers(config)}
	widen := func(vector []float32) []float32 {
		widened := make([]float32, wide.layers.size)
		tensors := wide.GradientTensors(widened)
		for name, tensor := range narrow.GradientTensors(vector) {
			copy(tensors[name].Data, tensor.Data) // an input is a row, so the new ones come last
		}
		return widened
	}
	c.Network = wide.withParameters(widen(narrow.parameters))
	if c.Adam != nil {
		adam := *c.Adam
		adam.network, adam.first, adam.second = wide.withParameters(widen(adam.network.parameters)), widen(adam.first), widen(adam.second)
		c.Adam = &adam
	}
	return c
}
