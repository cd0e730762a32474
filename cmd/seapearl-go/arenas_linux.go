package main

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// spareAddressSpace starts the program again with one arena for the C library, if ulimit -v
// is set. glibc would reserve 64 MB for each thread, and reads this setting only at the start.
func spareAddressSpace() {
	const arenas = "MALLOC_ARENA_MAX"
	var limit unix.Rlimit
	_, chosen := os.LookupEnv(arenas)
	if err := unix.Getrlimit(unix.RLIMIT_AS, &limit); err != nil || limit.Cur == unix.RLIM_INFINITY || chosen {
		return
	}
	if self, err := os.Executable(); err == nil {
		_ = syscall.Exec(self, os.Args, append(os.Environ(), arenas+"=1")) // failing that, there is less room
	}
}
