package flatzinc

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
)

// failSyntax restates the grammar's objection to an outline in terms of the file.
func (l *itemLexer) failSyntax() {
	place := wellFormedLength(l.outline)
	found := "end of file"
	if place < len(l.outline) {
		if found = describeToken(l.outline[place]); l.outline[place] == nameToken {
			found = quote(l.tokens[place].name)
		}
	}
	l.failAt(l.tokens[min(place, len(l.tokens)-1)].line, unexpected(found, continuations(l.outline[:place])))
}

// wellFormedLength is how many tokens the grammar takes before it objects.
func wellFormedLength(outline []tokenKind) int {
	_, err := itemParser().ParseBytes("", outline)
	if syntax, failed := errors.AsType[participle.Error](err); failed {
		return syntax.Position().Offset
	}
	return len(outline)
}

// continuations asks the grammar which tokens may follow the start of an item.
func continuations(start []tokenKind) string {
	if len(start) == 0 {
		return "a declaration, a constraint or a solve item"
	}
	var allowed []string
	for _, kind := range slices.Sorted(maps.Keys(spellings)) {
		if wellFormedLength(append(slices.Clip(start), kind)) > len(start) {
			allowed = append(allowed, describeToken(kind))
		}
	}
	return strings.Join(allowed, " or ")
}

func describeToken(kind tokenKind) string {
	if nameToken <= kind && kind <= annotationsToken {
		return spellings[kind]
	}
	return quote(spellings[kind])
}
