package flatzinc

func (p *valueParser) numberOrRange() Expr {
	low := p.number()
	if p.window[p.pos] != ',' && p.takePair('.') {
		return p.set(p.restOfRange(p.members[:0], low))
	}
	if isInfinite(low) && !p.discarding {
		p.fail(strayInfinity)
	}
	return low
}

// set finishes a set whose first part has been read. MiniZinc 2.6 writes a set that is
// infinite and has holes as a union, such as `-infinity..1 union {3}`.
func (p *valueParser) set(members []Range, floats bool) Expr {
	for p.fault == nil && p.peek() == 'u' && p.accept("union") {
		var partIsFloat bool
		members, partIsFloat = p.setPart(members)
		floats = floats || partIsFloat
	}
	p.members = members
	switch {
	case p.discarding:
		p.floatRanges = p.floatRanges[:0]
		return Expr{}
	case floats:
		return p.floatSet(members)
	}
	return p.sharedSet(members)
}

func (p *valueParser) setPart(members []Range) (extended []Range, floats bool) {
	if p.peek() == '{' {
		return p.enumeration(members)
	}
	low := p.number()
	if !p.takePair('.') {
		p.failExpecting(`".."`)
	}
	return p.restOfRange(members, low)
}

func (p *valueParser) restOfRange(members []Range, low Expr) (extended []Range, floats bool) {
	p.peek()
	high := p.number()
	if low.Kind == Float || high.Kind == Float {
		p.floatRanges = append(p.floatRanges, floatRange(low, high))
		return members, true
	}
	return append(members, Range{Min: low.Value, Max: high.Value}), false
}

// enumeration joins runs as it reads, since a domain with one hole is listed value by value.
func (p *valueParser) enumeration(members []Range) (extended []Range, floats bool) {
	p.expect('{')
	first := len(members)
	for more := !p.take('}'); more; more = p.continues('}') {
		member := p.member()
		if member.Kind == Float {
			floats = true
			p.floatRanges = append(p.floatRanges, floatRange(member, member))
		} else if last := len(members) - 1; last >= first && members[last].Max+1 == member.Value {
			members[last].Max++
		} else {
			members = append(members, Range{Min: member.Value, Max: member.Value})
		}
	}
	return members, floats
}

func (p *valueParser) member() Expr {
	switch c := p.peek(); {
	case c == 't' && p.accept("true"):
		return Expr{1, Bool}
	case c == 'f' && p.accept("false"):
		return Expr{0, Bool}
	}
	member := p.number()
	if isInfinite(member) {
		p.fail(strayInfinity)
	}
	return member
}

// indexSet reads a range and keeps its ends even if it is empty.
func (p *valueParser) indexSet() Range {
	if p.take('{') {
		p.expect('}')
		return Range{Min: 1, Max: 0}
	}
	low := p.member()
	if !p.takePair('.') {
		p.failExpecting(`".."`)
	}
	high := p.member()
	if low.Kind != Int || high.Kind != Int {
		p.fail("an index set must be a range of integers")
	}
	return Range{Min: low.Value, Max: high.Value}
}
