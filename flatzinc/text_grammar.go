package flatzinc

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar of items. It reads outlines, so its trees hold the places of names and
// expressions, not their content, and one tree serves every item with the same outline.

var itemParser = sync.OnceValue(newItemParser)

func newItemParser() *participle.Parser[item] {
	// Each alternative is known by its first token.
	return participle.MustBuild[item](participle.Lexer(outlineDefinition{}), participle.UseLookahead(0))
}

type item struct {
	Constraint  *constraintItem  `parser:"( @@"`
	Solve       *solveItem       `parser:"| @@"`
	Predicate   *predicateItem   `parser:"| @@"`
	Declaration *declarationItem `parser:"| @@ ) ';'"`
}

type constraintItem struct {
	Name lexer.Token `parser:"'constraint' @Name Arguments Annotations?"`
}

type solveItem struct {
	Goal      string      `parser:"'solve' Annotations? ( @'satisfy' | @( 'minimize' | 'maximize' )"`
	Objective *expression `parser:"@@ )"`
}

type predicateItem struct {
	Parameters []parameter `parser:"'predicate' Name '(' ( @@ ( ',' @@ )* )? ')' Annotations?"`
}

type parameter struct {
	Type scalarType `parser:"( 'array' '[' ( Range | 'int' ( ',' 'int' )* ) ']' 'of' )? @@ ':' Name Annotations?"`
}

type declarationItem struct {
	Array bool        `parser:"( @'array' '[' Range ']' 'of' )?"`
	Type  scalarType  `parser:"@@ ':'"`
	Name  lexer.Token `parser:"@Name Annotations?"`
	Value *expression `parser:"( '=' @@ )?"`
}

type scalarType struct {
	Var    bool        `parser:"@'var'?"`
	Set    bool        `parser:"( @'set' 'of' )?"`
	Bool   bool        `parser:"( @'bool'"`
	Float  bool        `parser:"| @'float' | 'int'"`
	Domain *expression `parser:"| @@ )"`
}

// expression is the place of an expression among the tokens of its item.
type expression struct{ place int }

// Parse implements participle.Parseable.
func (e *expression) Parse(tokens *lexer.PeekingLexer) error {
	if tokens.Peek().Type != lexer.TokenType(valueToken) {
		return participle.NextMatch
	}
	e.place = tokens.Next().Pos.Offset
	return nil
}
