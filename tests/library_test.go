package tests

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/mznlib"
)

// MiniZinc 2.6.4 crashes only if it collects garbage at the wrong moment, hence several sizes.
func TestManySetsChosenByIndexCompile(t *testing.T) {
	t.Parallel()
	for _, size := range [][2]int{{50, 20}, {60, 20}, {70, 15}, {75, 20}, {65, 25}} {
		compile(t, fixture("walk"), "-D", fmt.Sprintf("towns = %d; steps = %d", size[0], size[1]))
	}
}

func TestDecompositionsGrowLinearly(t *testing.T) {
	t.Parallel()
	const items, mostPerItem = 100, 40
	flat, err := flatzinc.ReadFile(t.Context(), compile(t, fixture("long_globals"), "-D", fmt.Sprint("n = ", items)))
	if err != nil {
		t.Fatal(err)
	}
	if got := len(flat.Constraints); got > items*mostPerItem {
		t.Errorf("%d items take %d constraints", items, got)
	}
}

func TestCumulativesKeepsEverySolution(t *testing.T) {
	t.Parallel()
	needNamedParameters(t)
	const assignments = 8 * 8 * 2
	for _, data := range []string{"least_use = 1", "least_use = -1"} {
		solve(t, minizinc(t, "-a", fixture("machines"), "-D", data)).expect(t, assignments, complete)
	}
}

const checkNames = "--warn-non-authoritative-names"

func needNamedParameters(t *testing.T) {
	t.Helper()
	if !strings.Contains(succeed(t, newCommand(t, driver(), "--help")).stdout, checkNames) {
		t.Skip("this MiniZinc has no named parameters")
	}
}

func TestLibraryUsesTheStandardParameterNames(t *testing.T) {
	t.Parallel()
	needNamedParameters(t)
	// MiniZinc checks only the files that are included, and globals.mzn leaves some out.
	text := `include "globals.mzn"; include "nosets.mzn"; var bool: b;`
	err := fs.WalkDir(mznlib.Files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), "fzn_") {
			text += fmt.Sprintf("\ninclude %q;", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	model := writeFile(t, t.TempDir(), "m.mzn", text)
	solve(t, minizinc(t, checkNames, model)).expect(t, 1, noClaim)
}
