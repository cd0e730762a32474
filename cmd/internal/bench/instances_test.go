package bench

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func folderOf(t *testing.T, names ...string) string {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte("% " + name)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func labels(instances []Instance) (all []string) {
	for _, in := range instances {
		all = append(all, in.label())
	}
	return all
}

func TestChallengeLayout(t *testing.T) {
	dir := folderOf(t, "a/m.mzn", "a/1.dzn", "a/data/2.json", "a/metadata.json", "a/._1.dzn", "a/out/campaign.json",
		"a/b/x.mzn", "a/b/y.mzn", "c/p.mzn", "c/q.mzn", "c/1.dzn", "stray.dzn")
	found, err := Find([]string{dir, filepath.Join(dir, "c")}, filepath.Join(dir, "a", "out"))
	want := []string{"a/1.dzn", "a/data/2.json", "b/x.mzn", "b/y.mzn", "c/p.mzn 1.dzn", "c/q.mzn 1.dzn"}
	if got := labels(found); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestNamesakesAreToldApart(t *testing.T) {
	found, err := Find([]string{folderOf(t, "2018/a/m.mzn", "2021/a/m.mzn")}, "")
	if err != nil || len(found) != 2 || found[0].ID == found[1].ID || found[0].label() == found[1].label() {
		t.Errorf("got %v and %v", found, err)
	}
}

func TestInstanceList(t *testing.T) {
	const header = "problem,model,data_file\n"
	list := filepath.Join(folderOf(t, "a/m.mzn", "a/1.dzn", "shared.dzn"), "list.csv")
	for text, want := range map[string]string{
		header + "p,a/m.mzn,a/1.dzn:shared.dzn\nq,a/m.mzn,\n":               "p/a/1.dzn:shared.dzn q/a/m.mzn",
		"\ufeffModel, data_file, problem\r\n,,\r\na/m.mzn, a/1.dzn , p\r\n": "p/a/1.dzn",
		"p,a/m.mzn,a/1.dzn\n":                     "list.csv:1: expected the header",
		"problem;model;data_file\n":               "separated by commas",
		header:                                    "holds no instance",
		header + "p,a/m.mzn,\np,a/m.mzn,2.dzn\n":  "list.csv:3: open",
		header + "p,a/1.dzn,a/m.mzn\n":            "not a .mzn file",
		header + "p,a/m.mzn,a/1.dzn,shared.dzn\n": "4 cells",
	} {
		if err := os.WriteFile(list, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		found, err := Find([]string{list}, "")
		if got := strings.Join(labels(found), " "); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q gave %q and %v, want %q", text, got, err, want)
		}
	}
}
