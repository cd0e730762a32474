package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/seapearl/seapearl-go/search/train"
)

// A terminal gets a bar of barSteps, and a log at least logLines lines.
const barSteps, logLines = 1000, 10

// trainingProgress shows the time left and the gain so far.
type trainingProgress struct {
	*bar
	mutex    sync.Mutex
	last     train.Progress
	reported time.Time // zero before the first report
	closed   bool
}

func newTrainingProgress() *trainingProgress {
	p := &trainingProgress{bar: newBar(barSteps, "training", progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))}
	if p.visible {
		p.countDown()
	}
	return p
}

// countDown keeps the time running through a long round.
func (p *trainingProgress) countDown() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.closed {
		p.draw()
		time.AfterFunc(time.Second, p.countDown)
	}
}

func (p *trainingProgress) draw() {
	if p.reported.IsZero() {
		return
	}
	now := p.last
	now.Left -= time.Since(p.reported)
	p.Describe(describeProgress(now))
	_ = p.Set(int(now.Share * (barSteps - 1)))
}

func (p *trainingProgress) report(now train.Progress) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	before, first := p.last, p.reported.IsZero()
	p.last, p.reported = now, time.Now()
	switch {
	case p.visible:
		p.draw()
	case first, now.Racing, now.Latest != before.Latest, int(logLines*now.Share) > int(logLines*before.Share):
		fmt.Fprintln(os.Stderr, describeProgress(now))
	}
}

func (p *trainingProgress) close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.closed = true
	p.bar.close()
}

func describeProgress(p train.Progress) string {
	text := fmt.Sprintf("round %d", p.Rounds)
	if p.Racing {
		text = "racing against no weights"
	}
	if left := p.Left.Round(time.Second); left > 0 {
		text += fmt.Sprintf(", %v left", left)
	}
	switch {
	case p.Racing:
	case p.First > 0:
		text += fmt.Sprintf(": %.1f nodes, best %.1f, from %.1f", p.Latest, p.Best, p.First)
	case p.Pairs > 1: // a lone race is mostly chance
		text += fmt.Sprintf(": speed %.1fx in the last %d short races", p.Speedup, p.Pairs)
	}
	return text
}
