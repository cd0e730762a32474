package minizinc

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Source is one instance: a model with a data file, a model alone, or a FlatZinc file as Data alone.
type Source struct{ Model, Data string }

// Name is the file that tells it from the others.
func (s Source) Name() string {
	if s.Data != "" {
		return s.Data
	}
	return s.Model
}

func hasSuffix(path string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(strings.ToLower(path), suffix) })
}

func isFlatZinc(path string) bool { return hasSuffix(path, ".fzn", ".fzn.json") }

// Sources reads a command's arguments: a .mzn model and its .dzn or .json data, or FlatZinc
// files. A folder stands for the data in it if there is a model, and else for its FlatZinc.
func Sources(paths []string) ([]Source, error) {
	var model string
	if len(paths) > 0 && hasSuffix(paths[0], ".mzn") {
		if _, err := os.Stat(paths[0]); err != nil {
			return nil, err
		}
		model, paths = paths[0], paths[1:]
		if len(paths) == 0 {
			return []Source{{Model: model}}, nil
		}
	}
	suits := isFlatZinc
	wanted := "FlatZinc (.fzn or .fzn.json); data needs its .mzn model as the first argument"
	if model != "" {
		suits = func(path string) bool { return hasSuffix(path, ".dzn", ".json") && !isFlatZinc(path) }
		wanted = "data (.dzn or .json)"
	}
	var sources []Source
	for _, path := range paths {
		files, err := filesAt(path)
		if err != nil {
			return nil, err
		}
		before := len(sources)
		for _, file := range files {
			if suits(file) {
				sources = append(sources, Source{model, file})
			}
		}
		if len(sources) == before {
			return nil, fmt.Errorf("%s: expected %s", path, wanted)
		}
	}
	if len(sources) == 0 {
		return nil, errors.New("no instance is named")
	}
	return sources, nil
}

func filesAt(path string) ([]string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() {
			files = append(files, filepath.Join(path, entry.Name()))
		}
	}
	return files, err
}
