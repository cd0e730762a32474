package engine

import (
	"sync"

	"github.com/seapearl/seapearl-go/kernel"
)

const (
	// A nogood is passed on if it is no longer than maxSharedSize and has no more glue than maxSharedGlue.
	maxSharedSize = 8
	maxSharedGlue = 3
	// exchangeSize is how many clauses are kept for workers that have not looked yet.
	exchangeSize = 1 << 16
)

type sharedClause struct {
	from   *seat
	clause [maxSharedSize]kernel.Statement
	size   int
}

// exchange is a ring of the latest shared clauses. Each holds for every solution better than
// one that was on the board when it was sent.
type exchange struct {
	mutex sync.RWMutex
	ring  []sharedClause
	sent  int
}

// sharing is a worker's side of the exchange.
type sharing struct {
	received int
	inbox    []sharedClause
	// Glue is a running mean over the worker's latest nogoods. Lower means more fruitful search.
	Glue float64
}

func (w *Worker) learn(floor int) {
	s := w.Store
	glue := s.Learn(floor)
	w.Glue += (float64(glue) - w.Glue) / 32
	if s.Nogoods%nogoodsPerMemoryCheck == 0 {
		w.economize()
	}
	if nogood := s.LastNogood(); len(nogood) <= maxSharedSize && glue <= maxSharedGlue && len(nogood) > 1 {
		var atoms [maxSharedSize]kernel.Atom
		for i, l := range nogood {
			atoms[i] = l.Atom()
		}
		w.send(atoms[:len(nogood)]...)
	}
}

// sendRoot passes on what the root has gained since the last decision.
func (w *Worker) sendRoot() {
	s := w.Store
	if w.Nodes == 0 {
		return // the others find this much by themselves
	}
	for i := range s.Events() {
		if v := s.Changed(i); s.Owner(v) == v.Positive() || s.IsHole(v) {
			w.send(v.AtLeast(s.Low(v)))
		}
	}
}

func (w *Worker) send(clause ...kernel.Atom) {
	if !w.Board.SharesClauses || w.role == Explorer || w.Store.LimitUsed() {
		return
	}
	t := sharedClause{from: w.seat, size: len(clause)}
	for i, a := range clause {
		var common bool
		t.clause[i], common = w.Store.Export(a, w.loadedVars)
		if !common {
			return
		}
	}
	x := &w.Board.exchange
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if len(x.ring) < exchangeSize {
		x.ring = append(x.ring, t)
	} else {
		x.ring[x.sent%exchangeSize] = t
	}
	x.sent++
}

// receive adds, at the root, the bound and the clauses that others have found.
func (w *Worker) receive() {
	s := w.Store
	if bound := w.Board.bound.Load(); -NoCost < bound && bound < NoCost {
		s.Require(w.Cost.AtLeast(bound))
	}
	for w.collect() {
		for i := range w.inbox {
			s.Import(w.inbox[i].clause[:w.inbox[i].size])
		}
		s.Ticks += int64(8 * len(w.inbox))
	}
}

// collect copies some news to the inbox, so that no thread waits while another imports.
// It reports whether there was any.
func (w *Worker) collect() bool {
	const batch = 256
	x := &w.Board.exchange
	x.mutex.RLock()
	defer x.mutex.RUnlock()
	w.inbox = w.inbox[:0]
	for w.received = max(w.received, x.sent-exchangeSize); w.received < x.sent && len(w.inbox) < batch; w.received++ {
		if t := &x.ring[w.received%exchangeSize]; t.from != w.seat {
			w.inbox = append(w.inbox, *t)
		}
	}
	return len(w.inbox) > 0
}
