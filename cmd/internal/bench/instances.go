package bench

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Instance is a model with its data.
type Instance struct {
	// ID stands for the names and the content of the files, wherever they lie.
	ID      string `json:"id"`
	Problem string `json:"problem"`
	Name    string `json:"name"`
	// Files are absolute paths, the model first.
	Files []string `json:"files"`
}

func (in Instance) label() string { return in.Problem + "/" + in.Name }

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:12])
}

// newInstance reads the files, and so reports a missing one before anything runs.
func newInstance(problem, name string, files ...string) (Instance, error) {
	in := Instance{Problem: problem, Name: filepath.ToSlash(name)}
	content := sha256.New()
	for _, file := range files {
		path, err := filepath.Abs(file)
		if err != nil {
			return in, err
		}
		f, err := os.Open(path)
		if err != nil {
			return in, err
		}
		_, err = io.Copy(content, io.MultiReader(f, bytes.NewReader([]byte{0})))
		f.Close()
		if err != nil {
			return in, err
		}
		in.Files = append(in.Files, path)
	}
	in.ID = digest(in.Problem, in.Name, string(content.Sum(nil)))
	return in, nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

func isModel(path string) bool { return extension(path) == ".mzn" }

// isData leaves out FlatZinc, and the description that the Challenge keeps beside a model.
func isData(path string) bool {
	return extension(path) == ".dzn" ||
		extension(path) == ".json" && !strings.HasSuffix(path, ".fzn.json") && filepath.Base(path) != "metadata.json"
}

// Find lists the instances of folders in the Challenge's layout, of mzn-bench's CSV files, and of lone models.
// It does not look into the folder skip.
func Find(paths []string, skip string) ([]Instance, error) {
	skip, err := filepath.Abs(skip)
	if err != nil {
		return nil, err
	}
	var all []Instance
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := findAt(path, skip)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s holds no instance: expected a .mzn model, a folder with one, or a .csv list", path)
		}
		for _, in := range found {
			if !seen[in.ID] {
				all, seen[in.ID] = append(all, in), true
			}
		}
	}
	tellApart(all)
	return all, nil
}

func findAt(path, skip string) ([]Instance, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return readFolder(path, skip)
	case extension(path) == ".csv":
		return readList(path)
	case isModel(path):
		return pair(filepath.Dir(path), []string{path}, nil)
	}
	return nil, nil
}

// readFolder takes each folder that holds a model for a problem, with the data in it and below it.
func readFolder(root, skip string) ([]Instance, error) {
	var folders []string
	models, data := map[string][]string{}, map[string][]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		switch hidden := name != "." && strings.HasPrefix(filepath.Base(name), "."); {
		case err != nil:
			return fmt.Errorf("%s: %w", root, err)
		case entry.IsDir() && (hidden || path == skip && name != "."):
			return fs.SkipDir
		case entry.IsDir():
			folders = append(folders, path)
		case hidden, isStored(path, skip):
		case isModel(path):
			models[filepath.Dir(path)] = append(models[filepath.Dir(path)], path)
		case isData(path):
			data[filepath.Dir(path)] = append(data[filepath.Dir(path)], path)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, folder := range slices.Backward(folders[1:]) {
		if parent := filepath.Dir(folder); models[folder] == nil {
			data[parent] = append(data[parent], data[folder]...)
		}
	}
	var all []Instance
	for _, folder := range folders {
		found, err := pair(folder, models[folder], slices.Sorted(slices.Values(data[folder])))
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// pair gives each model each data file, or takes it alone if there is none.
func pair(folder string, models, data []string) ([]Instance, error) {
	var all []Instance
	for _, model := range models {
		for i := range max(len(data), 1) {
			name, files := filepath.Base(model), []string{model}
			if len(data) > 0 {
				name = strings.TrimLeft(data[i][len(folder):], `/\`)
				files = append(files, data[i])
				if len(models) > 1 {
					name = filepath.Base(model) + " " + name
				}
			}
			in, err := newInstance(filepath.Base(folder), name, files...)
			if err != nil {
				return nil, err
			}
			all = append(all, in)
		}
	}
	return all, nil
}

// tellApart adds the model's path to instances that would read the same, such as those of two years.
func tellApart(all []Instance) {
	count := map[string]int{}
	for _, in := range all {
		count[in.label()]++
	}
	for i, in := range all {
		if count[in.label()] > 1 {
			all[i].Name = fmt.Sprintf("%s (%s)", in.Name, in.Files[0])
		}
	}
}
