package flatzinc

// annotations reads a run of annotations, after its first `::`. Those of the solve item go
// into the model whole. Of the others, which are most of a large file, only notes remain.
func (p *valueParser) annotations(n *notes, ofSolve bool) {
	p.inAnnotation = true
	for more := true; more; more = p.fault == nil && p.takePair(':') {
		switch c := p.peek(); {
		case c == '"':
			// MiniZinc's shorthand for naming an item.
			p.stringLiteral()
		case !startsWord(c):
			p.failExpecting("an annotation")
		case ofSolve:
			solve := &p.model.Solve
			solve.Annotations = append(solve.Annotations, p.call(p.word()))
		default:
			p.noteAnnotation(n)
		}
	}
	p.inAnnotation = false
}

func (p *valueParser) noteAnnotation(n *notes) {
	p.discarding = true
	switch name := p.word(); string(name) {
	case "defines_var":
		p.expect('(')
		n.defines = variableIndex(p.value())
		p.expect(')')
	case "output_array":
		n.output, n.dims = true, nil
		p.expect('(')
		p.expect('[')
		for more := true; more; more = p.continues(']') {
			n.dims = append(n.dims, p.indexSet())
		}
		p.expect(')')
	default:
		n.note(name)
		p.callArguments()
	}
	p.discarding = false
}
