//go:build checked

package kernel

const (
	checked = true
	// haste divides the thresholds of what is rare, so that small models reach it.
	haste = 128
)
