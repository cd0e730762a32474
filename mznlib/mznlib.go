// Package mznlib holds the solver's MiniZinc library. One library serves MiniZinc 2.6.4 to 2.10.
package mznlib

import "embed"

// Files are the library's files, all in the root folder.
//
//go:embed *.mzn
var Files embed.FS
