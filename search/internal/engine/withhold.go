package engine

// Withhold makes the board accept solutions only from workers that follow the model's search,
// or from all again. The others are left to prove bounds and to refute. No arm may be running.
func (b *Board) Withhold(on bool) {
	b.withholding = on
	b.withheld.Store(nil)
}

// Withheld returns the best solution that the board has turned away, or nil.
func (b *Board) Withheld() *Incumbent { return b.withheld.Load() }

// Irrefutable reports whether a solution is known to lie where the workers still search,
// so that no proof can succeed before the model's search has got as far.
func (b *Board) Irrefutable() bool {
	withheld := b.Withheld()
	return withheld != nil && withheld.Cost < b.Cost()
}

func (b *Board) turnAway(solution *Incumbent) {
	b.offering.Lock()
	defer b.offering.Unlock()
	if known := b.Withheld(); known == nil || solution.Cost < known.Cost {
		b.withheld.Store(solution)
	}
}

// Busy reports whether the worker's turn goes on: its clock is short of the deadline, and it
// has something to find or to prove.
func (w *Worker) Busy(deadline int64) bool {
	return w.Clock() < deadline && (w.FollowsModel || !w.Board.Irrefutable())
}
