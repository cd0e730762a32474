package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/seapearl/seapearl-go/search"
)

// knob is one setting of free search, with the levels that are tried.
type knob struct {
	of     func(*search.Tuning) *float64
	levels []float64
}

var knobs = []knob{
	{func(t *search.Tuning) *float64 { return &t.Network }, []float64{0, 1, 8}},
	{func(t *search.Tuning) *float64 { return &t.Neighbourhoods }, []float64{0.1, 1, 4, 20}},
	{func(t *search.Tuning) *float64 { return &t.Cores }, []float64{0.1, 1, 8}},
	{func(t *search.Tuning) *float64 { return &t.Relaxation }, []float64{0.1, 1, 12}},
	{func(t *search.Tuning) *float64 { return &t.Local }, []float64{0.1, 1, 64}},
	{func(t *search.Tuning) *float64 { return &t.Specialists }, []float64{0.1, 1, 16}},
	{func(t *search.Tuning) *float64 { return &t.Freeing.Use }, []float64{0, 1}},
	{func(t *search.Tuning) *float64 { return &t.Moving.Use }, []float64{0, 1}},
	{func(t *search.Tuning) *float64 { return &t.ModelSearch }, []float64{0.1, 1, 8}},
	{func(t *search.Tuning) *float64 { return &t.Effort }, []float64{0.1, 0.3, 1, 3}},
	{func(t *search.Tuning) *float64 { return &t.Patience }, []float64{8, 100}},
	{func(t *search.Tuning) *float64 { return &t.Heat }, []float64{0, 0.3}},
	{func(t *search.Tuning) *float64 { return &t.General }, []float64{0.05, 1}},
	{func(t *search.Tuning) *float64 { return &t.Dives }, []float64{0, 1, 2}},
	{func(t *search.Tuning) *float64 { return &t.Miss }, []float64{0.03, 0.1, 0.3, 0.6}},
	{func(t *search.Tuning) *float64 { return &t.Stay }, []float64{0.05, 0.25, 1}},
}

// These are in the unit of lateness, the logarithm of time.
const (
	// effectSpread is how much a level is expected to matter, and raceNoise how much one search is off by chance.
	effectSpread, raceNoise = 0.3, 0.5
	// A level must seem to gain this much to replace the default, or the one that an earlier training chose.
	freshInertia, resumedInertia = 0.06, 0.2
	// fade is the weight that a contest keeps at each later one. The network learns, and the other knobs settle.
	fade = 0.98
)

// tuner fits the lateness of a search as a sum of one effect for each knob's level, by Bayesian
// regression, and tries what a draw from that belief favours. So every search informs every knob.
type tuner struct {
	start     search.Tuning
	inertia   float64
	precision *mat.SymDense
	evidence  *mat.VecDense
}

func newTuner(start search.Tuning, inertia float64) *tuner {
	size := 0
	for _, k := range knobs {
		size += len(k.levels)
	}
	return &tuner{start, inertia, mat.NewSymDense(size, nil), mat.NewVecDense(size, nil)}
}

func encode(tuning search.Tuning) *mat.VecDense {
	var flags []float64
	for _, k := range knobs {
		own := make([]float64, len(k.levels))
		if level := slices.Index(k.levels, *k.of(&tuning)); level >= 0 {
			own[level] = 1
		}
		flags = append(flags, own...)
	}
	return mat.NewVecDense(len(flags), flags)
}

// record takes in one contest. Only the differences within it count, as instances differ in hardness.
func (t *tuner) record(tunings []search.Tuning, lateness []float64) {
	t.precision.ScaleSym(fade, t.precision)
	t.evidence.ScaleVec(fade, t.evidence)
	centre := mat.NewVecDense(t.evidence.Len(), nil)
	mean := stat.Mean(lateness, nil)
	for _, tuning := range tunings {
		centre.AddScaledVec(centre, 1/float64(len(tunings)), encode(tuning))
	}
	for i, tuning := range tunings {
		x := encode(tuning)
		x.SubVec(x, centre)
		t.precision.SymRankOne(t.precision, 1/(raceNoise*raceNoise), x)
		t.evidence.AddScaledVec(t.evidence, (lateness[i]-mean)/(raceNoise*raceNoise), x)
	}
}

// belief returns the mean of the effects, and the factors of their precision.
func (t *tuner) belief() (mean *mat.VecDense, factors *mat.Cholesky) {
	size := t.evidence.Len()
	precision := mat.NewSymDense(size, nil)
	precision.CopySym(t.precision)
	for i := range size {
		precision.SetSym(i, i, precision.At(i, i)+1/(effectSpread*effectSpread))
	}
	// The prior makes the matrix positive definite and well conditioned, so solving with it never fails.
	mean, factors = &mat.VecDense{}, &mat.Cholesky{}
	factors.Factorize(precision)
	_ = factors.SolveVecTo(mean, t.evidence)
	return mean, factors
}

func (t *tuner) best() search.Tuning {
	mean, _ := t.belief()
	return t.favoured(mean.RawVector().Data)
}

func (t *tuner) draw(random *rand.Rand) search.Tuning {
	mean, factors := t.belief()
	noise := mat.NewVecDense(mean.Len(), nil)
	for i := range noise.Len() {
		noise.SetVec(i, random.NormFloat64())
	}
	var effects mat.VecDense
	_ = effects.SolveVec(factors.RawU(), noise)
	effects.AddVec(&effects, mean)
	return t.favoured(effects.RawVector().Data)
}

func (t *tuner) favoured(effects []float64) search.Tuning {
	tuning := t.start
	for _, k := range knobs {
		least := math.Inf(1)
		for i, level := range k.levels {
			effect := effects[i]
			if level == *k.of(&t.start) {
				effect -= t.inertia
			}
			if effect < least {
				least, *k.of(&tuning) = effect, level
			}
		}
		effects = effects[len(k.levels):]
	}
	return tuning
}
