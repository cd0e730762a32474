//go:build unix

package tests

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// workFolder is where a test of outputs runs its commands.
type workFolder struct {
	t   *testing.T
	dir string
}

// newWorkFolder holds a model with data in d, FlatZinc in flat, and trained weights in w.
func newWorkFolder(t *testing.T) workFolder {
	t.Helper()
	w := workFolder{t, t.TempDir()}
	w.copyIn(colouringModel, "m.mzn")
	w.copyIn("../weights/builtin.safetensors", "w")
	w.put("k.fzn", "var 1..2: x :: output_var; solve satisfy;")
	succeed(t, w.command("generate colouring --vertices 8 --count 2 -o d"))
	succeed(t, w.command("generate colouring --vertices 8 --count 2 --flatzinc -o flat"))
	return w
}

func (w workFolder) require(errs ...error) {
	w.t.Helper()
	if err := errors.Join(errs...); err != nil {
		w.t.Fatal(err)
	}
}

func (w workFolder) path(name string) string { return filepath.Join(w.dir, name) }

func (w workFolder) put(name, text string) {
	w.t.Helper()
	w.require(os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	writeFile(w.t, w.dir, name, text)
}

func (w workFolder) copyIn(source, name string) {
	w.t.Helper()
	text, err := os.ReadFile(source)
	w.require(err)
	w.put(name, string(text))
}

// command reads a line of arguments, which may start with the setting of a variable.
func (w workFolder) command(line string) *exec.Cmd {
	args := strings.Fields(line)
	var settings []string
	if strings.HasPrefix(line, "SEAPEARL_") {
		settings, args = args[:1], args[1:]
	}
	command := direct(w.t, args...)
	command.Dir = w.dir
	command.Env = append(command.Env, settings...)
	return command
}

// contents maps the name of each file to its content.
func (w workFolder) contents() map[string]string {
	w.t.Helper()
	files, root := map[string]string{}, os.DirFS(w.dir)
	w.require(fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(root, name)
		files[name] = string(text)
		return err
	}))
	return files
}

// runHarmlessly fails the test if the command adds, changes or removes a file.
func (w workFolder) runHarmlessly(command *exec.Cmd) result {
	w.t.Helper()
	before := w.contents()
	r := run(w.t, command)
	if !maps.Equal(before, w.contents()) {
		w.t.Errorf("%s changed the files, and gave %+v", command, r)
	}
	return r
}

func (w workFolder) expectFailure(command *exec.Cmd, cause string) {
	w.t.Helper()
	r := w.runHarmlessly(command)
	if r.exitCode != 1 || r.stdout != "" || !strings.Contains(r.stderr, cause) || strings.Count(r.stderr, "\n") != 1 {
		w.t.Errorf("%s gave %+v, want one line with %q", command, r, cause)
	}
}

func TestOutputsThatWouldLoseAFileAreRefused(t *testing.T) {
	t.Parallel()
	w := newWorkFolder(t)
	w.require(os.Symlink("m.mzn", w.path("soft")), os.Link(w.path("m.mzn"), w.path("hard")))
	files := w.contents()
	w.put("later", strings.Replace(files["w"], `"format_version":"1"`, `"format_version":"2"`, 1))
	w.put("edited/colouring-1-0002.dzn", "% my worst case\n"+files["d/colouring-1-0002.dzn"])
	w.copyIn(townFile, "town.txt")
	w.copyIn(townFile, "solomon.dzn")
	for _, name := range []string{
		"notes", "town.dzn", "own/colouring-1-0003.dzn", "own/colouring-1-0003.fzn", "own/report.html", "runs/runs.csv",
		"runs/knapsack.csv", "w.slurm/thesis", "new.slurm", "own/seapearl-go.msc", "runs/seapearl-go-mznlib",
	} {
		w.put(name, "n = 8;\n")
	}
	w.put("numbers", "1\n2\n3\n")
	w.put("d/empty.dzn", "")
	var archive bytes.Buffer
	packer := gzip.NewWriter(&archive)
	_, err := packer.Write([]byte("samples in nanoseconds"))
	w.require(err, packer.Close())
	w.put("notes.gz", archive.String())

	for line, cause := range map[string]string{
		"train m.mzn d -o m.mzn":                           "it is the input m.mzn",
		"train m.mzn d -o d/../m.mzn --resume":             "it is the input m.mzn",
		"train m.mzn d -o soft":                            "it is the input m.mzn",
		"train m.mzn d -o hard":                            "it is the input m.mzn",
		"train m.mzn d -o d/empty.dzn":                     "it is the input d/empty.dzn",
		"train flat -o flat/colouring-1-0001.fzn":          "it is the input flat/",
		"train flat -o notes":                              "it holds no weights",
		"train flat -o later":                              `version "2"`,
		"train flat -o d":                                  "it is a folder",
		"train flat -o absent/w":                           "its folder does not exist",
		"train flat -o /dev/stdout":                        "it is a stream",
		"train flat -o w --slurm":                          "no training wrote its thesis",
		"train flat -o new --slurm":                        "not a directory",
		"--population k.fzn k.fzn":                         "it is the input k.fzn",
		"--population w --weights w k.fzn":                 "it is the input w",
		"--population m.mzn k.fzn":                         "it is not a population",
		"--population numbers k.fzn":                       "it is not a population",
		"--population /dev/stdout k.fzn":                   "it is a stream",
		"SEAPEARL_CPUPROFILE=k.fzn k.fzn":                  "it is the input k.fzn",
		"SEAPEARL_CPUPROFILE=w k.fzn":                      "it is not a CPU profile",
		"SEAPEARL_CPUPROFILE=notes.gz k.fzn":               "it is not a CPU profile",
		"generate colouring -o own":                        "0003.dzn: it is not a generated instance",
		"generate colouring --flatzinc -o own":             "0003.fzn: it is not a generated instance",
		"generate colouring -o edited":                     "0002.dzn: it is not a generated instance",
		"generate routing solomon.dzn -o .":                "it is the input solomon.dzn",
		"generate routing town.txt -o .":                   "town.dzn: it is not a generated instance",
		"generate routing town.txt notes -o never-written": "notes: ",
		"evaluate flat --report own":                       "report.html: it is not a report",
		"evaluate flat --report runs":                      "runs.csv: it is not a table",
		"experiment --report own":                          "report.html: it is not a report",
		"experiment --report runs":                         "knapsack.csv: it is not a table",
		"install --dir own":                                "it is not a configuration",
		"uninstall --dir own":                              "it is not a configuration",
		"install --dir runs":                               "it is not a library folder",
		"uninstall --dir runs":                             "it is not a library folder",
	} {
		w.expectFailure(w.command(line), cause)
	}
}

func TestCommandsReplaceAnEmptyFileAndTheirOwnOutput(t *testing.T) {
	t.Parallel()
	w := newWorkFolder(t)
	w.copyIn(townFile, "town.txt")
	w.copyIn(compile(t, "../examples/routing/routing.mzn", "../examples/routing/town.dzn"), "town.fzn")
	for line, output := range map[string]string{
		"train flat --rounds 2 --node-limit 50 -o flat/w":                    "flat/w",
		"--search scatter --node-limit 150000 --population members town.fzn": "members",
		"SEAPEARL_CPUPROFILE=cpu.prof k.fzn":                                 "cpu.prof",
		"evaluate k.fzn --report report":                                     "report/report.html",
		"generate routing town.txt -o .":                                     "town.dzn",
		"install --dir solvers":                                              "solvers/seapearl-go.msc",
	} {
		w.put(output, "")
		for range 2 {
			succeed(t, w.command(line))
			if w.contents()[output] == "" {
				t.Errorf("%s left %s empty", line, output)
			}
		}
	}
}

func TestGenerateReplacesASeriesOfOtherParameters(t *testing.T) {
	t.Parallel()
	w := workFolder{t, t.TempDir()}
	for _, family := range []string{
		"colouring", "colouring --flatzinc", "knapsack", "knapsack --flatzinc", "set-cover", "max-cut", "job-shop", "routing",
		"flexible-job-shop", "roster", "timetable",
	} {
		line := "generate " + family + " --count 3 -o ."
		succeed(t, w.command(line))
		before := w.contents()
		succeed(t, w.command(line+" --broad"))
		if maps.Equal(before, w.contents()) {
			t.Errorf("%s --broad replaced nothing", line)
		}
	}
}

func TestNullDeviceDiscardsAnOutput(t *testing.T) {
	t.Parallel()
	w := newWorkFolder(t)
	w.require(os.Symlink(os.DevNull, w.path("null")))
	for _, line := range []string{"train k.fzn --rounds 1 -o null", "--population null k.fzn", "SEAPEARL_CPUPROFILE=null k.fzn"} {
		r := w.runHarmlessly(w.command(line))
		if r.exitCode != 0 {
			t.Errorf("%s gave %+v", line, r)
		}
	}
	w.expectFailure(w.command("train k.fzn -o null --slurm"), "name a file as the output")
}

func TestProfileSparesTheOutputOfItsCommand(t *testing.T) {
	t.Parallel()
	w := newWorkFolder(t)
	r := run(t, w.command("SEAPEARL_CPUPROFILE=new train k.fzn --rounds 1 -o new"))
	expectAll(t, r.stderr, "will not overwrite new")
	succeed(t, w.command("-f --weights new k.fzn"))
}

func TestTrainingThatLearnsNothingKeepsTrainedWeights(t *testing.T) {
	t.Parallel()
	w := newWorkFolder(t)
	w.put("fixed.fzn", "var 1..1: x :: output_var; solve satisfy;")
	for _, algorithm := range []string{"imitation", "mcts", "dqn"} {
		r := w.runHarmlessly(w.command("train fixed.fzn --rounds 1 -o w --algorithm " + algorithm))
		expectAll(t, r.stderr, "nothing was learned")
		expectAll(t, r.stdout, "Kept the trained weights in w")
	}
	for _, flags := range []string{"", "", "--resume"} {
		r := succeed(t, w.command("train fixed.fzn --rounds 1 -o untrained "+flags))
		expectAll(t, r.stderr, "nothing was learned")
		expectAll(t, r.stdout, "Wrote untrained")
	}
}

func TestFailedWriteLeavesEveryFileAsItWas(t *testing.T) {
	t.Parallel()
	w := newWorkFolder(t)
	succeed(t, w.command("install --dir solvers"))
	for _, line := range []string{
		"generate colouring --vertices 200 -o d",
		"generate colouring --vertices 200 -o new",
		"train k.fzn --rounds 1 -o w --resume",
		"install --dir solvers",
	} {
		// A limit on the size of a file fails a write halfway, as a full disk does.
		unlimited := w.command(line)
		limited := newCommand(t, "sh", slices.Concat([]string{"-c", `ulimit -f 1; exec "$@"`, "sh"}, unlimited.Args)...)
		limited.Dir = w.dir
		w.expectFailure(limited, "file too large")
	}
}
