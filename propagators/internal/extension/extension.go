// Package extension posts the constraints that list what they allow: tables, matrices,
// automata and decision diagrams.
package extension

import (
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Rules returns those of the family.
func Rules() []post.Entry {
	return []post.Entry{tableRule.Entry(), matrixRule.Entry(), regularRule.Entry(), diagramRule.Entry()}
}

const manyRows = "it would need a column for each row or edge"
