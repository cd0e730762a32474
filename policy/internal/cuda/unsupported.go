//go:build nocuda || !(linux || windows) || !(amd64 || arm64)

package cuda

import (
	"errors"
	"reflect"
)

// Supported reports whether this build can load the libraries. This one leaves out purego,
// which on Linux makes the executable depend on the C library.
const Supported = false

func openModule(string) (uintptr, error) { return 0, errors.ErrUnsupported }

func findSymbol(uintptr, string) (uintptr, error) { return 0, errors.ErrUnsupported }

func foreignFunction(signature reflect.Type, _ uintptr) reflect.Value { return reflect.Zero(signature) }
