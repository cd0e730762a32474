package main

import (
	"errors"
	"io/fs"
	"path/filepath"
	"testing"
)

func TestExportFillsANewFolderOnly(t *testing.T) {
	const maxEdges = 3000
	folder := filepath.Join(t.TempDir(), "batches")
	if err := export(folder, maxEdges); err != nil {
		t.Fatal(err)
	}
	for _, pattern := range []string{"weights", "edges=*/graph", "edges=*/state0000"} {
		if found, _ := filepath.Glob(filepath.Join(folder, pattern+".safetensors")); len(found) == 0 {
			t.Errorf("no file matches %s", pattern)
		}
	}
	if err := export(folder, maxEdges); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second export to the folder gave the error %v", err)
	}
}
