//go:build !linux

package bench

import (
	"os/exec"
	"syscall"
)

// bindToParent lets MiniZinc stop its solver, where the system has SIGTERM.
func bindToParent(command *exec.Cmd) {
	command.Cancel = func() error {
		if command.Process.Signal(syscall.SIGTERM) == nil {
			return nil
		}
		return command.Process.Kill()
	}
}

// residentBytes is measured on Linux only.
func residentBytes(int) int64 { return 0 }
