package msc

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/seapearl/seapearl-go/mznlib"
)

// A MiniZinc before 2.8 rejects a configuration that asks for JSON. So that request is made by a second
// file, the twin: an older driver warns of it and uses the first, and a newer one takes whichever of
// the two the folder lists first. The name explains the warning, and its number sets the place in the list.
const twinFile = Name + "-%v-needs-minizinc-2.8.msc"

// twinNames bounds the search for a name. Where a folder is ordered by hash, it fails once in so many.
const twinNames = 1000

// twinLibrary is a folder within the library. A configuration names only one, so it holds a whole copy.
const twinLibrary = "2.8"

// writeTwinLibrary writes the library with the one file that an older driver would reject.
func writeTwinLibrary(dir string) error {
	if err := os.CopyFS(dir, mznlib.Files); err != nil {
		return err
	}
	return os.Rename(filepath.Join(dir, "seapearl_clause-2.8.mzn"), filepath.Join(dir, "seapearl_clause.mzn"))
}

// findTwins returns the names of the twins in dir, of which Install leaves one at most.
func findTwins(dir string) []string {
	// The only error is for a malformed pattern.
	names, _ := fs.Glob(os.DirFS(dir), fmt.Sprintf(twinFile, "*"))
	return names
}

func removeTwins(dir string) error {
	for _, name := range findTwins(dir) {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// twinName is that of an earlier twin if there is one, which so keeps its place.
func twinName(dir string) string {
	if earlier := findTwins(dir); len(earlier) > 0 {
		return earlier[0]
	}
	return fmt.Sprintf(twinFile, 0)
}

// listTwinFirst renames the twin until the folder lists it before the configuration.
// If no name does that, the solver still works, on text.
func listTwinFirst(dir, name string) error {
	for number := range twinNames {
		listed, err := unsortedNames(dir)
		if err != nil {
			return err
		}
		if slices.Index(listed, name) < slices.Index(listed, configFile) {
			return nil
		}
		next := fmt.Sprintf(twinFile, number)
		if err := os.Rename(filepath.Join(dir, name), filepath.Join(dir, next)); err != nil {
			return err
		}
		name = next
	}
	return nil
}

// unsortedNames lists a folder in the file system's own order, as MiniZinc does.
func unsortedNames(dir string) ([]string, error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return folder.Readdirnames(0)
}
