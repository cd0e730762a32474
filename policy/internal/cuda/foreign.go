//go:build !nocuda && (linux || windows) && (amd64 || arm64)

package cuda

import (
	"reflect"

	"github.com/ebitengine/purego"
)

// Supported reports whether this build can load the libraries.
const Supported = true

func foreignFunction(signature reflect.Type, entry uintptr) reflect.Value {
	function := reflect.New(signature)
	purego.RegisterFunc(function.Interface(), entry)
	return function.Elem()
}
