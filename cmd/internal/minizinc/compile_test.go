package minizinc

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/seapearl/seapearl-go/msc"
)

func TestLoadIgnoresAnInstalledLibrary(t *testing.T) {
	installed := t.TempDir()
	if _, err := prepare(installed, WritesJSON(t.Context())); err != nil {
		t.Fatal(err)
	}
	t.Setenv("MZN_SOLVER_PATH", installed)
	model := filepath.Join(t.TempDir(), "model.mzn")
	for path, text := range map[string]string{
		filepath.Join(installed, msc.Name+"-mznlib", "redefinitions.mzn"): "a damaged library",
		model: "var 1..3: x; solve satisfy;",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var cause error
	if _, err := Load(t.Context(), []Source{{Model: model}}, time.Time{}, func(_ Source, err error) { cause = err }); err != nil {
		t.Errorf("%v: %v", err, cause)
	}
}
