package local

import "math"

const (
	// The first cooling has so many steps for each variable, and each is twice as long as the last.
	firstSweeps = 32
	// The share of rises that are accepted falls from startAcceptance to endAcceptance.
	startAcceptance, endAcceptance = 0.05, 0.0005
	// heatStep is the share by which one accepted rise lowers the heat.
	heatStep = 0.02
)

// cooling steers the heat by the share of rises that it lets through, so that the scale of the costs does not matter.
type cooling struct {
	heat         float64
	acceptance   float64
	decay        float64
	left, length int
	// logRises adds up the logarithms of the rises in cost that the first descent has met.
	logRises float64
	rises    int
}

// newCooling starts with a descent.
func newCooling(variables int) cooling {
	return cooling{left: firstSweeps * variables, length: firstSweeps * variables}
}

// advance reports whether a new cooling has begun.
func (c *cooling) advance() bool {
	c.left--
	c.acceptance *= c.decay
	if c.left >= 0 {
		return false
	}
	c.length = min(2*c.length, math.MaxInt32)
	c.left = c.length
	c.acceptance = startAcceptance
	c.decay = math.Pow(endAcceptance/startAcceptance, 1/float64(c.length))
	c.heat = c.typicalRise() / -math.Log(startAcceptance)
	return true
}

func (c *cooling) sample(rise float64) {
	c.logRises += math.Log(rise)
	c.rises++
}

func (c *cooling) typicalRise() float64 { return math.Exp(c.logRises / float64(max(c.rises, 1))) }

func (c *cooling) observe(accepted bool) {
	if accepted {
		c.heat *= 1 - heatStep
	} else {
		c.heat *= 1 + heatStep*c.acceptance
	}
}

// isHot reports whether the first descent is over.
func (c *cooling) isHot() bool { return c.heat > 0 }
