package local

import "math"

const (
	// The first descent has so many steps for each variable. Each pair of coolings is three times as long as the last.
	firstSweeps = 32
	// The share of rises that are accepted falls to endAcceptance, by turns from the mild and the hot one.
	mildAcceptance, hotAcceptance, endAcceptance = 0.01, 0.05, 0.0005
	// heatStep is the share by which one accepted rise lowers the heat.
	heatStep = 0.02
)

// cooling steers the heat by the share of rises that it lets through, so that the scale of the costs does not matter.
type cooling struct {
	heat         float64
	acceptance   float64
	decay        float64
	left, length int
	coolings     int
	// warmth multiplies both ends of a hot cooling.
	warmth float64
	// logRises adds up the logarithms of the rises in cost that the first descent has met.
	logRises float64
	rises    int
}

// newCooling starts with a descent.
func newCooling(variables int) cooling {
	return cooling{warmth: 1, left: firstSweeps * variables, length: firstSweeps * variables}
}

// advance reports whether a new cooling has begun.
func (c *cooling) advance() bool {
	c.left--
	c.acceptance *= c.decay
	if c.left >= 0 {
		return false
	}
	c.coolings++
	c.acceptance = mildAcceptance
	end := endAcceptance
	if c.isHot() {
		c.acceptance = hotAcceptance * c.warmth
		end *= c.warmth
	} else {
		c.length = min(3*c.length, math.MaxInt32)
	}
	c.left = c.length
	c.decay = math.Pow(end/c.acceptance, 1/float64(c.length))
	c.heat = c.typicalRise() / -math.Log(c.acceptance)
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

// isHot reports whether the search is on a way of its own, far from the solution that it started with.
func (c *cooling) isHot() bool { return c.coolings > 0 && c.coolings%2 == 0 }
