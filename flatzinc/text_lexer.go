package flatzinc

import (
	"fmt"
	"io"

	"github.com/alecthomas/participle/v2/lexer"
)

// maxItemTokens stops an item that never ends. A list, however long, is one token.
const maxItemTokens = 2000

// tokenKind is a punctuation character, or one of the constants below.
type tokenKind = byte

const (
	nameToken tokenKind = 0x80 + iota
	valueToken
	indexSetToken
	argumentsToken
	annotationsToken
	arrayKeyword
	boolKeyword
	constraintKeyword
	floatKeyword
	intKeyword
	maximizeKeyword
	minimizeKeyword
	ofKeyword
	predicateKeyword
	satisfyKeyword
	setKeyword
	solveKeyword
	varKeyword
)

var spellings = map[tokenKind]string{
	nameToken: "a name", valueToken: "an expression", indexSetToken: "a range",
	argumentsToken: "arguments", annotationsToken: "an annotation",
	arrayKeyword: "array", boolKeyword: "bool", constraintKeyword: "constraint", floatKeyword: "float",
	intKeyword: "int", maximizeKeyword: "maximize", minimizeKeyword: "minimize", ofKeyword: "of",
	predicateKeyword: "predicate", satisfyKeyword: "satisfy", setKeyword: "set", solveKeyword: "solve",
	varKeyword: "var",
	':':        ":", ';': ";", ',': ",", '=': "=", '(': "(", ')': ")", '[': "[", ']': "]",
}

// kindOfWord is a switch, not a look-up in spellings, because it runs for every item.
func kindOfWord(word []byte) tokenKind {
	switch string(word) {
	case "array":
		return arrayKeyword
	case "bool":
		return boolKeyword
	case "constraint":
		return constraintKeyword
	case "float":
		return floatKeyword
	case "int":
		return intKeyword
	case "maximize":
		return maximizeKeyword
	case "minimize":
		return minimizeKeyword
	case "of":
		return ofKeyword
	case "predicate":
		return predicateKeyword
	case "satisfy":
		return satisfyKeyword
	case "set":
		return setKeyword
	case "solve":
		return solveKeyword
	case "var":
		return varKeyword
	}
	return nameToken
}

// token is the content of one token. Its kind is in the item's outline.
type token struct {
	name  string
	value Expr
	line  int32
}

// itemLexer cuts the input into items, and an item into a few tokens: a whole expression,
// argument list or run of annotations is one. The kinds of these tokens are its outline.
type itemLexer struct {
	valueParser
	outline []tokenKind
	tokens  []token

	// The grammar allows a declaration or a constraint at most one of each of these.
	indices   Range
	arguments []Expr
	notes     notes
}

// nextItem reads up to a semicolon or the end of the input, and reports whether it read anything.
func (l *itemLexer) nextItem() bool {
	l.outline, l.tokens = l.outline[:0], l.tokens[:0]
	l.indices, l.notes = Range{}, notes{defines: NoVariable}
	for kind := tokenKind(0); kind != ';' && l.fault == nil; {
		c := l.peek()
		if l.atEnd() {
			break
		}
		if len(l.tokens) == maxItemTokens {
			l.fail(fmt.Sprintf("the item does not end within %d tokens", maxItemTokens))
		}
		l.tokens = append(l.tokens, token{line: l.line})
		kind = l.lex(c, kind, &l.tokens[len(l.tokens)-1])
		l.outline = append(l.outline, kind)
	}
	return len(l.outline) > 0 && l.fault == nil
}

func (l *itemLexer) opensWith(keyword tokenKind) bool {
	return len(l.outline) > 0 && l.outline[0] == keyword
}

// lex reads the token that starts with c.
func (l *itemLexer) lex(c byte, previous tokenKind, t *token) tokenKind {
	switch {
	case previous == '=' || previous == minimizeKeyword || previous == maximizeKeyword:
		t.value = l.value()
		return valueToken
	case startsWord(c):
		word := l.word()
		kind := kindOfWord(word)
		if kind == nameToken && previous == constraintKeyword {
			t.name = l.sharedName(word)
		} else if kind == nameToken {
			t.name = l.names.keep(word)
		}
		return kind
	case c == '(' && l.opensWith(constraintKeyword):
		l.pos++
		l.arguments = l.list(')')
		return argumentsToken
	case c == ':' && l.takePair(':'):
		l.annotations(&l.notes, l.opensWith(solveKeyword))
		return annotationsToken
	}
	switch c {
	case ':', ';', ',', '=', '(', ')', '[', ']':
		l.pos++
		return c
	case '{', '"', '-', '+', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		if previous == '[' {
			l.indices = l.indexSet()
			return indexSetToken
		}
		t.value = l.value()
		return valueToken
	}
	l.fail("unexpected character " + quote(string([]byte{c})))
	return c
}

// outlineDefinition lets participle read an outline. A token's offset is its place in the item.
type outlineDefinition struct{}

func (outlineDefinition) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF":         lexer.EOF,
		"Name":        lexer.TokenType(nameToken),
		"Range":       lexer.TokenType(indexSetToken),
		"Arguments":   lexer.TokenType(argumentsToken),
		"Annotations": lexer.TokenType(annotationsToken),
	}
}

func (outlineDefinition) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	outline, err := io.ReadAll(r)
	return &outlineLexer{outline: outline}, err
}

type outlineLexer struct {
	outline []tokenKind
	next    int
}

func (l *outlineLexer) Next() (lexer.Token, error) {
	place := lexer.Position{Offset: l.next}
	if l.next == len(l.outline) {
		return lexer.EOFToken(place), nil
	}
	kind := l.outline[l.next]
	l.next++
	return lexer.Token{Type: lexer.TokenType(kind), Value: spellings[kind], Pos: place}, nil
}
