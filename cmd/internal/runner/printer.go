package runner

import (
	"io"
	"sync"
	"time"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/search"
)

const (
	// flushSize makes system calls rare, and leaves little for a slow reader to drain after a stop.
	flushSize = 16 << 10
	// flushDelay is the longest that a solution waits in the buffer.
	flushDelay = 5 * time.Millisecond
)

// printer writes whole solutions, in batches. Any goroutine may call its methods.
type printer struct {
	out     io.Writer
	onError func()

	mu       sync.Mutex
	buffer   []byte
	flushDue bool
	// held is the solution to print at the end, if heldModel is set.
	held      search.Solution
	heldModel *flatzinc.Model
	received  tally
	sealed    bool
	err       error
}

// tally sums up the solutions that reached the printer in time.
type tally struct {
	solutions      int64
	objective      int64
	floatObjective float64
}

func newPrinter(out io.Writer, onError func()) *printer {
	return &printer{out: out, onError: onError}
}

// print writes a solution, after its statistics, within flushDelay.
func (p *printer) print(model *flatzinc.Model, solution search.Solution, statistics []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.accept(solution) {
		return
	}
	p.buffer = model.AppendSolution(append(p.buffer, statistics...), solution.Values)
	if len(p.buffer) >= flushSize {
		p.flush()
	} else if !p.flushDue {
		p.flushDue = true
		time.AfterFunc(flushDelay, p.flushLate)
	}
}

// hold keeps a solution for the end, in place of the one held before.
func (p *printer) hold(model *flatzinc.Model, solution search.Solution) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.accept(solution) {
		p.heldModel, p.held = model, solution
	}
}

// seal turns away all later solutions.
func (p *printer) seal() tally {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sealed = true
	return p.received
}

// finish writes what is left and then the trailer. It returns the first error of any write.
func (p *printer) finish(trailer []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.heldModel != nil {
		p.buffer = p.heldModel.AppendSolution(p.buffer, p.held.Values)
	}
	p.buffer = append(p.buffer, trailer...)
	p.flush()
	return p.err
}

func (p *printer) accept(solution search.Solution) bool {
	if !p.sealed {
		p.received = tally{p.received.solutions + 1, solution.Objective, solution.FloatObjective}
	}
	return !p.sealed
}

func (p *printer) flushLate() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.flushDue = false
	p.flush()
}

func (p *printer) flush() {
	if p.err == nil && len(p.buffer) > 0 {
		if _, p.err = p.out.Write(p.buffer); p.err != nil {
			p.onError()
		}
	}
	p.buffer = p.buffer[:0]
}
