package flatzinc

import "fmt"

// valueParser reads expressions straight into the model, with identifiers resolved.
type valueParser struct {
	scanner
	// inAnnotation admits calls and undeclared names.
	inAnnotation bool
	// discarding checks the syntax of an annotation that the model does not keep.
	discarding bool
	members    []Range
	lastWord   []byte
}

// value reads any expression.
func (p *valueParser) value() Expr {
	switch c := p.peek(); {
	case startsWord(c):
		return p.named()
	case isDigit(c) || c == '-' || c == '+':
		return p.numberOrRange()
	case c == '[':
		p.pos++
		items := p.list(']')
		if p.discarding {
			return Expr{}
		}
		return p.newArray(items)
	case c == '{':
		return p.set(p.enumeration(p.members[:0]))
	case c == '"':
		text := p.stringLiteral()
		if p.discarding {
			return Expr{}
		}
		return p.model.NewText(string(text))
	}
	p.failExpecting("an expression")
	return Expr{}
}

// list reads expressions up to and including closer.
func (p *valueParser) list(closer byte) []Expr {
	list := p.openList(p.line)
	if list == nil {
		return nil
	}
	for more := !p.take(closer); more; more = p.continues(closer) {
		list.push(p.value())
	}
	if p.discarding {
		p.lists.discard()
		return nil
	}
	return p.lists.close()
}

// continues takes what follows an element of a list, and reports whether another is due.
func (p *valueParser) continues(closer byte) bool {
	switch {
	case p.fault != nil:
	case p.window[p.pos] == closer:
		p.pos++
	case p.take(','):
		return p.peek() != closer || !p.take(closer)
	case !p.take(closer):
		p.failExpecting(`"," or ` + quote(string(closer)))
	}
	return false
}

func (p *valueParser) named() Expr {
	name := p.word()
	switch string(name) {
	case "true":
		return Expr{1, Bool}
	case "false":
		return Expr{0, Bool}
	}
	value, declared := p.symbols.lookup(name)
	if p.inAnnotation {
		// Looking ahead may move the window from under name.
		p.lastWord = append(p.lastWord[:0], name...)
		if !declared || p.peek() == '(' {
			return p.call(p.lastWord)
		}
	} else if !declared {
		p.fail("unknown identifier " + quote(string(name)))
	}
	if value.Kind == Array && p.take('[') {
		return p.element(p.array(value))
	}
	return value
}

// call reads the arguments, if any, that follow an annotation's name.
func (p *valueParser) call(name []byte) Expr {
	if p.discarding {
		p.callArguments()
		return Expr{}
	}
	shared := p.sharedName(name)
	return p.model.NewCall(shared, p.callArguments()...)
}

func (p *valueParser) callArguments() []Expr {
	if !p.take('(') {
		return nil
	}
	return p.list(')')
}

// element reads the subscript in `xs[3]`, which FlatZinc had before MiniZinc 2.
func (p *valueParser) element(items []Expr) Expr {
	p.peek()
	index := p.number()
	p.expect(']')
	if index.Kind != Int || index.Value < 1 || index.Value > int64(len(items)) {
		p.fail(fmt.Sprintf("the subscript is outside 1..%d", len(items)))
		return Expr{}
	}
	return items[index.Value-1]
}
