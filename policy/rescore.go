package policy

import "errors"

// Rescore runs the policy head alone: it scores the state's candidates from the embeddings that
// Evaluate left in output, at a cost that does not depend on the graph. The value stays as it was.
func (e *Evaluator) Rescore(state *State, output *Output) error {
	config := &e.network.config
	if err := state.check(config); err != nil {
		return err
	}
	size := state.Graph.size
	width := config.Width
	count := len(state.Candidates)
	if len(output.Embeddings) != size.Nodes()*width || count == 0 {
		return errors.New("rescoring needs a candidate, and the embeddings of its graph")
	}
	p := &e.pass
	p.nodeFeatures = p.nodeFeatures[:0]
	p.pairFeatures = append(p.pairFeatures[:0], state.PairFeatures)
	for _, c := range state.Candidates {
		p.nodeFeatures = append(p.nodeFeatures,
			output.Embeddings[int(c.Variable)*width:][:width], output.Embeddings[size.ValueRow(c.Value)*width:][:width])
	}
	e.scores = resized(e.scores, count)
	return e.run(func() {
		p.nextBuffer = firstScratchBuffer
		ends := p.input(count, 2*width, p.nodeFeatures)
		head := p.applyHead(&e.network.layers.policy, ends, p.input(count, config.PairFeatures, p.pairFeatures))
		p.backend.Read(e.scores, head.output.y)
		output.set(output.Value, e.scores, state.GroupEnds)
	})
}
