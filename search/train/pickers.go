package train

import (
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/picking"
)

// contrasts are what one search teaches the two pickers.
type contrasts struct{ Freeing, Moving picking.Log }

// loggedBy returns a copy of a tuning, if there is one, under which a search fills in the contrasts.
func (c *contrasts) loggedBy(tuning *search.Tuning) *search.Tuning {
	if tuning == nil {
		return nil
	}
	logging := *tuning
	logging.Freeing.Log, logging.Moving.Log = &c.Freeing, &c.Moving
	return &logging
}

// pickers trains the networks that a tuning holds.
type pickers struct{ freeing, moving *picking.Learner }

func newPickers(start search.Tuning, seed uint64) pickers {
	return pickers{picking.NewLearner(start.Freeing.Network, seed), picking.NewLearner(start.Moving.Network, seed+1)}
}

// learn puts the new networks into a tuning.
func (p pickers) learn(c contrasts, tuning *search.Tuning) {
	p.freeing.Learn(c.Freeing.Contrasts)
	p.moving.Learn(c.Moving.Contrasts)
	tuning.Freeing.Network, tuning.Moving.Network = p.freeing.Network(), p.moving.Network()
}
