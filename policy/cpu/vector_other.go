//go:build !amd64

package cpu

func vectorSets() []InstructionSet { return nil }
