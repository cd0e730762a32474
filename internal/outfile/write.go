// Package outfile writes files so that nothing is lost. Check says, before the work, whether a
// path may be written, and Write leaves the old content or the new, never a part.
package outfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"
)

// Write replaces the file at path, or the one that it links to, and keeps its permissions.
// A stream, such as a pipe or standard output, is appended to.
func Write(path string, data []byte) error {
	return cannotWrite(path, write(path, data))
}

func write(path string, data []byte) error {
	old, err := existing(path)
	if err != nil {
		return err
	}
	if old != nil && isStream(old) {
		return writeStream(path, old, data)
	}
	target, err := resolve(path)
	if err != nil {
		return err
	}
	if old != nil {
		return atomicwriter.WriteFile(target, data, old.Mode().Perm())
	}
	permissions, err := probe(filepath.Dir(target))
	if err != nil {
		return err
	}
	return atomicwriter.WriteFile(target, data, permissions)
}

// existing describes what path leads to, which is nil if there is nothing yet.
func existing(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case path == "":
		return nil, errors.New("the name is empty")
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case info.Mode().Type() == fs.ModeDevice:
		return nil, errors.New("it is a disk")
	}
	return info, nil
}

// isStream includes a regular file that standard output goes to, as replacing it would lose what is printed.
func isStream(info fs.FileInfo) bool { return !info.Mode().IsRegular() || standardStream(info) != nil }

func standardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		own, err := stream.Stat()
		if err == nil && os.SameFile(info, own) {
			return stream
		}
	}
	return nil
}

func writeStream(path string, info fs.FileInfo, data []byte) error {
	stream := standardStream(info)
	if stream == nil {
		return os.WriteFile(path, data, 0)
	}
	_, err := stream.Write(data)
	return err
}

// resolve returns the absolute path, free of links, of the file that opening path would reach or
// create. It cleans no path before its links are followed, since "link/.." is not ".".
// The caller's Stat has ruled out a cycle of links.
func resolve(path string) (string, error) {
	folder, name := filepath.Split(path)
	folder, err := realFolder(folder)
	if err != nil {
		return "", err
	}
	path = filepath.Join(folder, name)
	target, err := os.Readlink(path)
	if err != nil {
		return path, nil // it is no link
	}
	if !filepath.IsAbs(target) {
		target = folder + string(filepath.Separator) + target
	}
	return resolve(target)
}

func realFolder(folder string) (string, error) {
	folder, err := filepath.EvalSymlinks(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return "", errors.New("its folder does not exist")
	}
	if err != nil {
		return "", err
	}
	if !strings.HasPrefix(folder, "..") {
		return filepath.Abs(folder)
	}
	// Abs would climb from $PWD, which may itself lead through a link.
	working, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(working + string(filepath.Separator) + folder)
}

// probe shows that a folder takes a new file and that its disk is not full. It returns the
// permissions that a new file gets there, because atomicwriter ignores the umask.
func probe(folder string) (fs.FileMode, error) {
	path := filepath.Join(folder, ".tmp-"+rand.Text())
	defer os.Remove(path)
	if err := os.WriteFile(path, []byte{0}, 0o644); err != nil {
		return 0, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return 0, err
	}
	return info.Mode().Perm(), nil
}

// cannotWrite names the user's path, in place of the temporary one that the system's error may have.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
