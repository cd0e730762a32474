//go:build !checked

package kernel

const (
	checked = false
	haste   = 1
)
