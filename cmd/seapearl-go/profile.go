package main

import (
	"errors"
	"os"
	"runtime/pprof"
)

// withCPUProfile calls run, and profiles it into the file that SEAPEARL_CPUPROFILE names, if any.
func withCPUProfile(run func() error) error {
	path := os.Getenv("SEAPEARL_CPUPROFILE")
	if path == "" {
		return run()
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err = pprof.StartCPUProfile(file); err == nil {
		err = run()
		pprof.StopCPUProfile()
	}
	return errors.Join(err, file.Close())
}
