package policy

import "fmt"

// Sample is a state with what the network should say of it. Each term of the loss
// has its own weight, and a weight of zero leaves that term out.
type Sample struct {
	State *State

	// Value is the target of the value head, under squared error.
	Value, ValueWeight float32

	// Policy has a target probability for each candidate, under cross-entropy summed over the groups.
	// A group whose targets are all zero teaches nothing.
	Policy       []float32
	PolicyWeight float32

	// Q is the target of the raw score of candidate Chosen, under squared error.
	Chosen     int
	Q, QWeight float32
}

// Loss has the weighted terms of the loss, each a mean over the samples.
type Loss struct{ Value, Policy, Q float64 }

// Total is the quantity whose gradient is taken.
func (l Loss) Total() float64 { return l.Value + l.Policy + l.Q }

func (s *Sample) check(config *Config) error {
	if err := s.State.check(config); err != nil {
		return err
	}
	candidates := len(s.State.Candidates)
	if s.PolicyWeight != 0 && len(s.Policy) != candidates {
		return fmt.Errorf("%d policy targets for %d candidates", len(s.Policy), candidates)
	}
	if s.QWeight != 0 && (s.Chosen < 0 || s.Chosen >= candidates) {
		return fmt.Errorf("chosen candidate %d is not one of %d", s.Chosen, candidates)
	}
	return nil
}

// add counts a share of the sample's loss, and gives its derivatives by the value and the scores.
func (l *Loss) add(s *Sample, share, value float32, scores, dScores []float32) (dValue float32) {
	clear(dScores)
	if s.PolicyWeight != 0 {
		start := int32(0)
		for _, end := range s.State.GroupEnds {
			l.Policy += crossEntropy(share*s.PolicyWeight, s.Policy[start:end], scores[start:end], dScores[start:end])
			start = end
		}
	}
	if s.QWeight != 0 {
		loss, derivative := squaredError(share*s.QWeight, s.Q, scores[s.Chosen])
		l.Q += loss
		dScores[s.Chosen] += derivative
	}
	if s.ValueWeight == 0 {
		return 0
	}
	loss, dValue := squaredError(share*s.ValueWeight, s.Value, value)
	l.Value += loss
	return dValue
}

func squaredError(weight, target, actual float32) (loss float64, derivative float32) {
	miss := float64(actual - target)
	return float64(weight) * miss * miss, 2 * weight * float32(miss)
}

func crossEntropy(weight float32, targets, scores, dScores []float32) float64 {
	logSum := softmax(dScores, scores)
	loss, mass := 0.0, float32(0)
	for i, target := range targets {
		loss += float64(target) * (logSum - float64(scores[i]))
		mass += target
	}
	for i, target := range targets {
		dScores[i] = weight * (mass*dScores[i] - target)
	}
	return float64(weight) * loss
}
