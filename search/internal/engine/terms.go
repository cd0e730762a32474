package engine

// Terms are the numbers in the one rule that turns an arm's promise into its share of time.
type Terms struct {
	Needs Need
	// HeadStart is how long the run goes on before the arm has any weight.
	HeadStart Span
	// The weight runs from Least, without promise, to Most.
	Least, Most float64
	// An arm has at least the weight OnTrial until it has had a turn, and has spent Trial.
	OnTrial float64
	Trial   Span
	// Leads lets the arm start on a large model as soon as the main search.
	Leads bool
}

// Fixed returns the terms of an arm whose weight does not depend on its promise.
func Fixed(weight float64) Terms { return Terms{Least: weight, Most: weight} }

// Span is a length of time: so many ticks, and so many times what posting the model takes.
type Span struct{ Ticks, Loads int64 }

// On returns the span in ticks.
func (s Span) On(b *Board) int64 { return s.Ticks + s.Loads*b.LoadTicks() }

// Need is what must be true of a run for an arm to be of use.
type Need uint8

// The needs.
const (
	Nothing Need = iota
	AnObjective
	// AnIncumbent is a solution to improve on.
	AnIncumbent
	NoSolution
)

func (t Terms) admit(b *Board) bool {
	met := true
	switch t.Needs {
	case AnObjective:
		met = b.Optimizes()
	case AnIncumbent:
		met = b.Optimizes() && b.Best() != nil
	case NoSolution:
		met = b.Best() == nil
	}
	return met && b.Elapsed() >= t.HeadStart.On(b)
}

func (t Terms) weight(b *Board, promise float64, spent int64) float64 {
	if promise == Resting {
		return 0
	}
	weight := t.Least + (t.Most-t.Least)*min(promise, 1)
	if spent <= t.Trial.On(b) {
		return max(weight, t.OnTrial)
	}
	return weight
}
