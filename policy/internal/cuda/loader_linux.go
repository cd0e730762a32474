//go:build !nocuda && (amd64 || arm64)

package cuda

import "github.com/ebitengine/purego"

func openModule(path string) (uintptr, error) {
	return purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
}

func findSymbol(module uintptr, name string) (uintptr, error) { return purego.Dlsym(module, name) }
