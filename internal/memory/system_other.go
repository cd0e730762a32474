//go:build !linux

package memory

import "github.com/KimMachineGun/automemlimit/memlimit"

func machineBytes() (int64, error) {
	bytes, err := memlimit.FromSystem()
	return int64(bytes), err
}

func enforcedCeilings() []ceiling { return nil }
