package cpu

// kernels are the two operations that take nearly all the time.
type kernels interface {
	multiply(p *product)
	aggregate(y, x []float32, cols int, graph *liveGraph)
}

// InstructionSet is one implementation of the kernels.
type InstructionSet struct {
	Name       string
	newKernels func() kernels
}

// InstructionSets lists what this processor can run, fastest first. The last is the portable path.
func InstructionSets() []InstructionSet {
	return append(vectorSets(), InstructionSet{Name: "portable", newKernels: func() kernels { return portable{} }})
}
