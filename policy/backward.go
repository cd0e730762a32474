package policy

import "github.com/seapearl/seapearl-go/policy/internal/tensor"

// backward adds to the gradient buffer, given the loss's derivatives by the last forward pass's outputs.
func (p *pass) backward(network *Network, dValues, dScores []float32) {
	layers, width := network.layers, network.config.Width
	dy := p.matrix(p.convolution[0].y.Rows, width)

	dMeans := p.headGradient(&layers.value, &p.value, dValues)
	p.backend.MeanGradient(dy, dMeans.Reshaped(width), p.kindBounds)
	if p.candidates() > 0 {
		dEnds := p.headGradient(&layers.policy, &p.policy, dScores)
		p.backend.GatherGradient(dy, dEnds.Reshaped(width), p.pairRows)
	}

	dMixed, dx := p.matrix(dy.Rows, width), p.matrix(dy.Rows, width)
	for i := convolutions - 1; i > 0; i-- {
		l := &layers.convolution[i]
		p.parameterGradient(l, &p.convolution[i], dy)
		p.backend.InputGradient(dMixed, dy, l.weight, false)
		p.backend.Aggregate(dx, dMixed)
		if l.sideWeight.Rows > 0 {
			p.backend.InputGradient(dx, dy, l.sideWeight, true)
		}
		dx, dy = dy, dx
	}
	p.parameterGradient(&layers.convolution[0], &p.convolution[0], dy)
}

// headGradient returns the derivative by the head's main input.
func (p *pass) headGradient(h *head, t *headTrace, dOutputs []float32) tensor.Matrix {
	dy := p.input(len(dOutputs), 1, [][]float32{dOutputs})
	return p.layerGradient(&h.hidden, &t.hidden, p.layerGradient(&h.output, &t.output, dy))
}

func (p *pass) layerGradient(l *layer, t *trace, dy tensor.Matrix) tensor.Matrix {
	p.parameterGradient(l, t, dy)
	dx := p.matrix(t.x.Rows, t.x.Cols)
	p.backend.InputGradient(dx, dy, l.weight, false)
	return dx
}

// parameterGradient also takes dy back through the activation, in place.
func (p *pass) parameterGradient(l *layer, t *trace, dy tensor.Matrix) {
	if l.activation == tensor.ReLU {
		p.backend.ReLUGradient(dy, t.y)
	}
	p.backend.WeightGradient(gradientOf(l.weight), t.x, dy)
	if l.sideWeight.Rows > 0 {
		p.backend.WeightGradient(gradientOf(l.sideWeight), t.side, dy)
	}
	p.backend.BiasGradient(gradientOf(l.bias), dy)
}

func gradientOf(parameter tensor.Matrix) tensor.Matrix {
	parameter.Buffer = gradientBuffer
	return parameter
}
