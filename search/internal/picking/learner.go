package picking

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// The learner remembers so many contrasts, and sees about passes of them for each new one.
	remembered, passes = 1 << 15, 12
	// fewestContrasts is what a new network must have learned from to be used.
	fewestContrasts = 256
	batch           = 32
	// These are Adam's.
	learningRate, firstDecay, secondDecay, epsilon = 3e-3, 0.9, 0.999, 1e-8
	// shrink is the weight decay, without which the scores of rare states would run away.
	shrink = 1e-4
)

// Contrast is a variable whose change brought a gain, and one of the same solution that brought none.
type Contrast struct{ Changed, Fruitless Features }

// maxLogged bounds what one search teaches.
const maxLogged = 1024

// Log keeps an even sample of the contrasts of one search.
type Log struct {
	Contrasts []Contrast
	offered   int
	random    rand.PCG
}

func (l *Log) add(changed, fruitless *Features) {
	l.offered++
	if len(l.Contrasts) < maxLogged {
		l.Contrasts = append(l.Contrasts, Contrast{*changed, *fruitless})
	} else if at := l.random.Uint64() % uint64(l.offered); at < maxLogged {
		l.Contrasts[at] = Contrast{*changed, *fruitless}
	}
}

// Learner fits a network, so that it scores the changed variable of each contrast higher.
type Learner struct {
	network *Network
	resumed bool
	memory  []Contrast
	random  *rand.Rand

	gradient, first, second []float32
	steps                   int
}

// NewLearner goes on from a network, if that is usable.
func NewLearner(start *Network, seed uint64) *Learner {
	l := &Learner{random: rand.New(rand.NewPCG(seed, 0)), resumed: start.IsUsable()}
	l.network = start
	if !l.resumed {
		l.network = NewNetwork(l.random)
	}
	l.gradient = make([]float32, len(l.network.Units))
	l.first, l.second = slices.Clone(l.gradient), slices.Clone(l.gradient)
	return l
}

// Network returns the latest, which never changes, or nil while it knows too little.
func (l *Learner) Network() *Network {
	if !l.resumed && len(l.memory) < fewestContrasts {
		return nil
	}
	return l.network
}

// Learn takes in some more contrasts.
func (l *Learner) Learn(fresh []Contrast) {
	l.memory = append(l.memory, fresh...)
	l.memory = slices.Delete(l.memory, 0, max(len(l.memory)-remembered, 0))
	if len(l.memory) < fewestContrasts {
		return
	}
	l.network = &Network{Layout: layout, Units: slices.Clone(l.network.Units)}
	for range passes * len(fresh) / batch {
		clear(l.gradient)
		for range batch {
			l.differentiate(&l.memory[l.random.IntN(len(l.memory))])
		}
		l.step()
	}
}

// differentiate adds the gradient of the logistic loss of the difference between the two scores.
func (l *Learner) differentiate(c *Contrast) {
	lead := l.network.score(&c.Changed) - l.network.score(&c.Fruitless)
	wrong := float32(1 / (1 + math.Exp(lead)) / batch)
	l.propagate(&c.Changed, -wrong)
	l.propagate(&c.Fruitless, wrong)
}

func (l *Learner) propagate(f *Features, slope float32) {
	for k := range hidden {
		unit, gradient := unitOf(l.network.Units, k), unitOf(l.gradient, k)
		active := activation(unit, f)
		if active == 0 {
			continue
		}
		inner := slope * unit[output]
		gradient[output] += slope * active
		gradient[bias] += inner
		for i, x := range f {
			gradient[i] += inner * x
		}
	}
}

func (l *Learner) step() {
	l.steps++
	rate := learningRate * math.Sqrt(1-math.Pow(secondDecay, float64(l.steps))) / (1 - math.Pow(firstDecay, float64(l.steps)))
	for i, g := range l.gradient {
		g += shrink * l.network.Units[i]
		l.first[i] = flushed(l.first[i] + (1-firstDecay)*(g-l.first[i]))
		l.second[i] = flushed(l.second[i] + (1-secondDecay)*(g*g-l.second[i]))
		change := float32(rate * float64(l.first[i]) / (math.Sqrt(float64(l.second[i])) + epsilon))
		l.network.Units[i] = flushed(l.network.Units[i] - change)
	}
}

// flushed keeps the weights of unused features from decaying into subnormal numbers, which processors are slow to multiply.
func flushed(x float32) float32 {
	const negligible = 1e-20
	if -negligible < x && x < negligible {
		return 0
	}
	return x
}
