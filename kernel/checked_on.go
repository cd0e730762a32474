//go:build checked

package kernel

const checked = true
