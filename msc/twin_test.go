package msc

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// inputTypes returns what each configuration asks for, in the order in which MiniZinc meets them.
func inputTypes(t *testing.T, dir string) []string {
	t.Helper()
	names, err := unsortedNames(dir)
	if err != nil {
		t.Fatal(err)
	}
	var types []string
	for _, name := range names {
		if filepath.Ext(name) != ".msc" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		var c config
		if err := json.Unmarshal(text, &c); err != nil {
			t.Fatal(err)
		}
		types = append(types, c.InputType)
	}
	return types
}

func TestTwinComesFirstOrNotAtAll(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "[solvers]")
	want := map[bool][]string{false: {""}, true: {"JSON", ""}}
	for _, prefersJSON := range []bool{true, true, false} {
		if err := Install(dir, Command{PrefersJSON: prefersJSON}); err != nil {
			t.Fatal(err)
		}
		if got := inputTypes(t, dir); !slices.Equal(got, want[prefersJSON]) {
			t.Errorf("the configurations ask for %q, want %q", got, want[prefersJSON])
		}
	}
}

func TestUninstallRemovesTheTwin(t *testing.T) {
	dir := t.TempDir()
	if err := Install(dir, Command{PrefersJSON: true}); err != nil {
		t.Fatal(err)
	}
	if _, err := Uninstall(dir); err != nil {
		t.Fatal(err)
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}
