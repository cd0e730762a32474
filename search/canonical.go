package search

import (
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/canonical"
	"github.com/seapearl/seapearl-go/search/internal/cores"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// canonicalArm returns a main search and cores on the model with its symmetries broken.
func canonicalArm(board *engine.Board, seed uint64) *engine.Arm {
	return canonical.New(board, seed, func(inner *engine.Board, seed uint64) []*engine.Arm {
		return []*engine.Arm{leadingArm(inner, seed, branch.Settings{}), cores.New(inner, seed+1, branch.Settings{})}
	})
}
