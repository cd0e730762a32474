package guard

import "slices"

// scope is what an expression has around it.
type scope struct {
	names []string // string literals, the innermost last
	loops []string
}

func (in scope) name() string {
	if len(in.names) == 0 {
		return `""`
	}
	return in.names[len(in.names)-1]
}

func (in scope) named(name token) scope {
	in.names = append(slices.Clip(in.names), name.text)
	return in
}

func (m *Model) readConstraint(f *File, body tokens) {
	var in scope
	if body.startsWith("::") && len(body) > 1 {
		in = in.named(body[1])
		body = body[2:]
	}
	first := len(m.Sites)
	m.descend(f, body, in)
	m.wholes = append(m.wholes, whole{f, body, in, m.items, m.Sites[first:]})
}

// whole is a constraint item, with its sites.
type whole struct {
	file  *File
	body  tokens
	in    scope
	item  int
	parts []*Site
}

// Coarsen makes each item one site, unless a part of it is kept. That also guards what lies around the parts: a
// generator or a parameter that is undefined makes an item false.
func (m *Model) Coarsen() {
	for _, w := range m.wholes {
		if len(w.parts) == 0 || slices.ContainsFunc(w.parts, func(part *Site) bool { return part.Kept }) {
			continue
		}
		for _, part := range w.parts {
			part.isReplaced = true
		}
		m.wrap(w.file, w.body, w.body, w.in).Item = w.item
	}
	m.wholes = nil
}

// descend finds the sites of an expression: the smallest parts of which it only asks that they all hold.
func (m *Model) descend(f *File, e tokens, in scope) {
	if len(e) == 0 || len(e) == 1 && e[0].text == "true" {
		return
	}
	// The body of a let takes in all that follows it.
	head := e[:e.index("let")]
	isLoose := head.has("<->", "->", "<-", `\/`, "xor")
	for !isLoose && head.has(`/\`) {
		and := head.index(`/\`)
		m.descend(f, e[:and], in)
		e, head = e[and+1:], head[and+1:]
	}
	bare := e
	if len(head) == len(e) {
		bare, in = withoutAnnotations(e, in)
	}
	if len(bare) == 0 || !isLoose && m.enter(f, bare, in) {
		return
	}
	m.wrap(f, e, bare, in)
}

// wrap makes an expression a site, which is shown without its annotations.
func (m *Model) wrap(f *File, e, bare tokens, in scope) *Site {
	site, guard := m.newSite(f, bare, in)
	start, end := e[0].start, e[len(e)-1].end
	site.edits = []edit{{start, start, " (" + guard + " -> ("}, {end, end, "))"}}
	return site
}

// withoutAnnotations takes the annotations off the end of an expression. A string among them names it.
func withoutAnnotations(e tokens, in scope) (tokens, scope) {
	for {
		n := len(e)
		switch {
		case n > 2 && e[n-2].text == "::" && e[n-1].isString():
			in = in.named(e[n-1])
			e = e[:n-2]
		case n > 2 && e[n-2].text == "::":
			e = e[:n-2]
		case n > 3 && e[n-3].text == "::" && e[n-1].text == "(":
			e = e[:n-3]
		default:
			return e, in
		}
	}
}

// enter descends into the parts of an expression, and reports whether it has any.
func (m *Model) enter(f *File, e tokens, in scope) bool {
	last := e[len(e)-1]
	isCall := len(e) == 2 && last.text == "("
	switch {
	case len(e) == 1 && last.text == "(", isCall && e.has("symmetry_breaking_constraint", "redundant_constraint", "implied_constraint"):
		m.descend(f, last.inner, in)
	case len(e) == 1 && last.text == "if":
		m.enterBranches(f, last.inner, in)
	case len(e) == 3 && e.startsWith("forall", "(", "("):
		m.descend(f, last.inner, in.within(e[1].inner))
	case isCall && e.has("forall", "assume") && len(last.inner) == 1 && last.inner[0].text == "[":
		if !m.enterArray(f, last.inner[0].inner, in) {
			return false
		}
		f.redirects = append(f.redirects, edit{e[0].start, e[0].end, "forall"}) // assume cannot be reified
	case e.startsWith("let", "{", "in") && !e[1].inner.has("var", "constraint"):
		m.descend(f, e[3:], in)
	default:
		return false
	}
	return true
}

func (m *Model) enterBranches(f *File, inner tokens, in scope) {
	for _, clause := range inner.split("elseif") {
		if then := clause.index("then"); then < len(clause) {
			for _, branch := range clause[then+1:].split("else") {
				m.descend(f, branch, in)
			}
		}
	}
}

// enterArray takes a comprehension or a list, unless that is a matrix or gives indices.
func (m *Model) enterArray(f *File, inner tokens, in scope) bool {
	bar := inner.index("|")
	if bar == 0 || inner.has(":") {
		return false
	}
	if bar < len(inner) {
		in = in.within(inner[bar+1:])
	}
	for _, element := range inner[:bar].split(",") {
		m.descend(f, element, in)
	}
	return true
}

// within adds the variables of some generators, but for those that are merely assigned.
func (in scope) within(generators tokens) scope {
	in.loops = slices.Clone(in.loops)
	for _, generator := range generators.split(",") {
		if name := generator[0]; name.isName() && !generator[1:].startsWith("=") {
			in.loops = append(slices.DeleteFunc(in.loops, func(hidden string) bool { return hidden == name.text }), name.text)
		}
	}
	return in
}
