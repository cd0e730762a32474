package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"runtime/pprof"

	"github.com/seapearl/seapearl-go/internal/outfile"
)

// largestProfile bounds the unpacking of a file that may be any archive.
const largestProfile = 64 << 20

// withCPUProfile calls run, and profiles it into the file that SEAPEARL_CPUPROFILE names, if any.
func withCPUProfile(run func() error) error {
	path := os.Getenv("SEAPEARL_CPUPROFILE")
	if path == "" {
		return run()
	}
	if err := checkProfilePath(path); err != nil {
		return err
	}
	var profile bytes.Buffer
	if err := pprof.StartCPUProfile(&profile); err != nil {
		return err
	}
	runErr := run()
	pprof.StopCPUProfile()
	// The command may have written its own output there meanwhile.
	if err := checkProfilePath(path); err != nil {
		return errors.Join(runErr, err)
	}
	return errors.Join(runErr, outfile.Write(path, profile.Bytes()))
}

// checkProfilePath serves every command, so it takes any argument for an input.
func checkProfilePath(path string) error {
	return outfile.Check(path, recogniseProfile, os.Args[1:]...)
}

// recogniseProfile looks for the unit of a CPU profile, as an entry in the table of strings of its protocol buffer.
func recogniseProfile(content io.Reader) error {
	const unitEntry = "\x32\x0bnanoseconds"
	foreign := errors.New("it is not a CPU profile")
	archive, err := gzip.NewReader(content)
	if err != nil {
		return foreign
	}
	unpacked, err := io.ReadAll(io.LimitReader(archive, largestProfile))
	if err != nil || !bytes.Contains(unpacked, []byte(unitEntry)) {
		return foreign
	}
	return nil
}
