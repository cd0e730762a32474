package assuming

import "github.com/seapearl/seapearl-go/kernel"

// The solutions kept are at most so many, with at most so many values in all.
const mostSolutions, mostValues = 512, 1 << 21

// solutions are the latest ones, oldest first.
type solutions []kernel.Snapshot

func (known *solutions) add(solution kernel.Snapshot) {
	if n := len(*known); n >= mostSolutions || n*len(solution) > mostValues {
		(*known)[0] = nil
		*known = (*known)[1:]
	}
	*known = append(*known, solution)
}

// nearest returns the latest of those that break the fewest atoms, or nil.
func (known solutions) nearest(s *kernel.Store, atoms []kernel.Atom) (best kernel.Snapshot) {
	fewest := len(atoms) + 1
	for i := len(known) - 1; i >= 0 && fewest > 0; i-- {
		broken := 0
		for k := 0; k < len(atoms) && broken < fewest; k++ {
			if value, _ := s.ValueIn(known[i], atoms[k].Var.Int()); value < atoms[k].Min {
				broken++
			}
		}
		if broken < fewest {
			best, fewest = known[i], broken
		}
	}
	return best
}
