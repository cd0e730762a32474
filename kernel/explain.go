package kernel

// Past shows the domains as they were just before some event.
type Past struct {
	store *Store
	event int32
}

// Now returns the present as a Past, so that one function can serve both lazy and eager explanations.
func (s *Store) Now() Past { return Past{s, int32(len(s.trail))} }

// Low returns the lower bound that v had.
func (p Past) Low(v Var) int64 {
	if n := &p.store.nodes[v]; n.event < p.event {
		return n.min
	}
	return p.store.lowBefore(v, p.event)
}

// Min returns the lower bound that x had.
func (p Past) Min(x Int) int64 { return p.Low(x.Var) + x.Offset }

// Max returns the upper bound that x had.
func (p Past) Max(x Int) int64 { return x.Offset - p.Low(x.Var^1) }

// Holds reports whether a was true.
func (p Past) Holds(a Atom) bool { return p.Low(a.Var) >= a.Min }

// IsTrue reports whether l was true.
func (p Past) IsTrue(l Lit) bool {
	return p.store.truth[l] > 0 && p.store.nodes[l].event < p.event
}

// IsFalse reports whether l was false.
func (p Past) IsFalse(l Lit) bool { return p.IsTrue(l.Not()) }

// Since returns when a literal that was true became so: larger is later, and 0 is the root.
func (p Past) Since(l Lit) int32 { return p.store.nodes[l].event }

// Fixing appends the premises that x, which was fixed, had its value.
func (p Past) Fixing(why []Atom, x Int) []Atom {
	s, k := p.store, p.Low(x.Var)
	if !s.IsBool(x.Var) {
		if l := s.domainOf(x.Var).equalsAt(unsigned(x.Var, k)); l != True && p.IsTrue(l) {
			return append(why, l.Atom())
		}
	}
	return append(why, Atom{x.Var, k}, Atom{x.Var.Neg(), -k})
}

// Lacking appends the premise that x lacked a value, if it ever had it.
func (p Past) Lacking(why []Atom, x Int, value int64) []Atom {
	s := p.store
	if !s.IsBool(x.Var) && -Limit <= value && value <= Limit {
		if l := s.domainOf(x.Var).equalsAt(unsigned(x.Var, value-x.Offset)); p.IsFalse(l) {
			return append(why, l.Not().Atom())
		}
	}
	switch {
	case value < p.Min(x):
		return append(why, x.AtLeast(value+1))
	case value > p.Max(x):
		return append(why, x.AtMost(value-1))
	}
	return why
}

// explain appends the premises from which event e, no decision, concluded need.
func (s *Store) explain(e int32, need Atom, why []Atom) []Atom {
	ev := &s.trail[e]
	if ev.why.source == byPrevious {
		e--
		ev = &s.trail[e]
		need = Lit(ev.v).Atom()
	}
	switch hint := ev.why.hint; ev.why.source {
	case byFact:
	case byLit:
		why = append(why, Lit(hint).Atom())
	case byClause:
		for _, l := range s.literals(clauseRef(hint))[1:] {
			why = append(why, l.Not().Atom())
		}
	case byAtoms:
		why = append(why, s.premises[hint+1:][:s.premises[hint].Min]...)
	case byBound:
		if moved := Var(hint); s.kinds[ev.v>>1] == equalsLit {
			why = append(why, Atom{moved, unsigned(moved, s.origins[ev.v>>1].value) + 1})
		} else {
			why = append(why, s.boundOf(Lit(ev.v)))
		}
	case byFixing:
		from := &s.origins[ev.v>>1]
		why = append(why, Atom{from.of, from.value}, Atom{from.of.Neg(), -from.value})
	case byHoles:
		d := s.domainOf(ev.v)
		why = append(why, Atom{ev.v, ev.old})
		for k := ev.old; k < need.Min; k = d.roundUp(ev.v, k+1) {
			why = append(why, d.equalsAt(unsigned(ev.v, k)).Not().Atom())
		}
	default:
		if !s.IsBool(ev.v) {
			need.Min = s.domainOf(ev.v).weakest(ev.v, need.Min)
		}
		why = s.slots[ev.why.source].propagator.Explain(Past{s, e}, need, hint, why)
	}
	return why
}

// locate returns the event that made a true, and a in that event's terms.
func (s *Store) locate(a Atom) (int32, Atom) {
	k := s.kinds[a.Var>>1]
	switch {
	case k == integer:
		return s.eventOf(a), a
	case a.Min < Lit(a.Var).Atom().Min: // as an integer, a Boolean has bounds that say nothing
		return 0, a
	case k == atLeastLit:
		return s.nodes[a.Var].event, s.boundOf(Lit(a.Var))
	}
	return s.nodes[a.Var].event, a
}

// LevelOf returns the level at which a true atom became true.
func (s *Store) LevelOf(a Atom) int {
	e, _ := s.locate(a)
	return int(s.trail[e].level)
}
