//go:build unix

package outfile_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/seapearl/seapearl-go/internal/outfile"
)

var note = outfile.ByHead("a note", func(head []byte) bool { return bytes.HasPrefix(head, []byte("note")) })

func require(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func expectContent(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	require(t, err)
	if string(got) != want {
		t.Errorf("%s holds %q, want %q", path, got, want)
	}
}

// enterExamples moves to a folder with a file of every sort.
func enterExamples(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	require(t,
		os.WriteFile("input", []byte("note"), 0o644),
		os.WriteFile("earlier", []byte("note"), 0o644),
		os.WriteFile("protected", []byte("note"), 0o444),
		os.WriteFile("foreign", []byte("thesis"), 0o644),
		os.WriteFile("empty", nil, 0o600),
		os.MkdirAll("outer/inner", 0o755),
		os.Link("input", "hard"),
		os.Symlink("input", "soft"),
		os.Symlink("foreign", "to-foreign"),
		os.Symlink("outer/inner", "shortcut"),
		os.Symlink("shortcut/../absent", "dangling"),
		os.Symlink("cycle", "cycle"),
	)
}

func TestCheckNamesTheCause(t *testing.T) {
	enterExamples(t)
	for path, cause := range map[string]string{
		"input":                "it is the input input",
		"hard":                 "it is the input input",
		"soft":                 "it is the input input",
		"shortcut/../../input": "it is the input input",
		"foreign":              "it is not a note",
		"to-foreign":           "it is not a note",
		"protected":            "it is read-only",
		"outer":                "it is a folder",
		"absent/new":           "its folder does not exist",
		"absent/":              "its folder does not exist",
		"absent/../foreign":    "its folder does not exist",
		"foreign/new":          "not a directory",
		"cycle":                "too many levels",
		"":                     "the name is empty",
	} {
		err := outfile.Check(path, note, "absent", "input")
		if err == nil || !strings.Contains(err.Error(), path+": "+cause) {
			t.Errorf("%q gave %v, want %q", path, err, cause)
		}
	}
}

func TestWriteReachesTheFileThatWasChecked(t *testing.T) {
	enterExamples(t)
	for path, target := range map[string]string{
		"new":                 "new",
		"earlier":             "earlier",
		"empty":               "empty",
		"dangling":            "outer/absent",
		"shortcut/../foreign": "outer/foreign",
	} {
		require(t, outfile.CheckRewritable(path, note, "input"))
		require(t, outfile.Write(path, []byte(path)))
		expectContent(t, target, path)
	}
	expectContent(t, "foreign", "thesis")
}

func TestParentOfALinkedWorkingFolder(t *testing.T) {
	enterExamples(t)
	root, err := os.Getwd()
	require(t, err)
	t.Chdir(filepath.Join(root, "shortcut"))
	require(t, outfile.Write("../foreign", []byte("note")))
	expectContent(t, filepath.Join(root, "outer", "foreign"), "note")
	expectContent(t, filepath.Join(root, "foreign"), "thesis")
}

func TestPermissionsAreKeptOrFollowTheUmask(t *testing.T) {
	enterExamples(t)
	defer syscall.Umask(syscall.Umask(0o027))
	for path, want := range map[string]os.FileMode{"empty": 0o600, "new": 0o640} {
		require(t, outfile.Write(path, []byte("note")))
		info, err := os.Stat(path)
		require(t, err)
		if info.Mode() != want {
			t.Errorf("%s has the mode %v, want %v", path, info.Mode(), want)
		}
	}
}

func TestPipeIsWrittenOnlyOnce(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	require(t, syscall.Mkfifo(pipe, 0o600))
	if outfile.CheckRewritable(pipe, note) == nil {
		t.Error("a pipe passes as rewritable")
	}
	reader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	require(t, err)
	defer reader.Close()
	require(t, outfile.Check(pipe, note))
	require(t, outfile.Write(pipe, []byte("note")))
	got, err := io.ReadAll(reader)
	require(t, err)
	if string(got) != "note" {
		t.Errorf("the pipe gave %q", got)
	}
}

func TestRedirectedOutputKeepsWhatWasPrinted(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require(t, err)
	defer log.Close()
	_, err = log.WriteString("printed ")
	require(t, err)

	stdout := os.Stdout
	os.Stdout = log
	refusal := outfile.CheckRewritable(log.Name(), note)
	err = errors.Join(outfile.Check(log.Name(), note), outfile.Write(log.Name(), []byte("note")))
	os.Stdout = stdout

	require(t, err)
	if refusal == nil {
		t.Error("standard output passes as rewritable")
	}
	expectContent(t, log.Name(), "printed note")
}
