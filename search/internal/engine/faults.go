package engine

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// Fail stops the run with an error. The first one is kept.
func (b *Board) Fail(err error) {
	b = b.run()
	b.mutex.Lock()
	if b.err == nil && !b.exhausted {
		b.err = err
	}
	b.mutex.Unlock()
	b.Stop()
}

// Recover is deferred by each thread of a run. It turns a panic into the run's error, so that
// a fault in one strategy does not lose the solutions already found.
func (b *Board) Recover() {
	switch fault := recover().(type) {
	case nil:
	case Starved:
		b.Starve(fault)
	default:
		b.Fail(fmt.Errorf("internal fault in %s: %v", faultSite(), fault))
	}
}

// RecoverArm is Recover for the turn of an arm. It leaves a lack of memory to the caller.
func (b *Board) RecoverArm(starved **Starved) {
	switch fault := recover().(type) {
	case nil:
	case Starved:
		*starved = &fault
	default:
		b.Fail(fmt.Errorf("internal fault in %s: %v", faultSite(), fault))
	}
}

// faultSite names the innermost function of the solver on a panicking stack.
func faultSite() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	frame, more := frames.Next()
	for more && strings.HasPrefix(frame.Function, "runtime.") {
		frame, more = frames.Next()
	}
	return fmt.Sprintf("%s:%d", path.Base(frame.Function), frame.Line)
}
