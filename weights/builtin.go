package weights

import _ "embed" // for the shipped weights

// builtin is made by `make weights`.
//
//go:embed builtin.safetensors
var builtin []byte

// Builtin decodes the weights that ship with the solver.
func Builtin() (*File, error) { return Decode(builtin) }
