// Package mznlib holds the solver's MiniZinc library. One library serves MiniZinc 2.6.4 to 2.10.
package mznlib

import "embed"

// Files are the library's files.
//
//go:embed *.mzn experimental
var Files embed.FS
