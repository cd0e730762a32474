package kernel

// Wake has the next propagation run the propagator, though nothing that it watches has changed.
func (w Watcher) Wake() { w.store.wake(w.wake) }
