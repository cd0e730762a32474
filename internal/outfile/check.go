package outfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// headSize is how much of a file ByHead looks at.
const headSize = 64 << 10

// Kind recognises what a command writes. It says why content, which is not empty, is something else.
type Kind func(content io.Reader) error

// ByHead is the kind whose files are known by how they begin. Its name is a phrase such as "a report".
func ByHead(name string, recognise func(head []byte) bool) Kind {
	return func(content io.Reader) error {
		head, err := io.ReadAll(io.LimitReader(content, headSize))
		if err != nil {
			return err
		}
		if !recognise(head) {
			return errors.New("it is not " + name)
		}
		return nil
	}
}

// Check returns an error unless path can be written without loss: it is none of the inputs, by any
// name, and it is new, empty, of the given kind, or a stream.
func Check(path string, kind Kind, inputs ...string) error {
	old, err := existing(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	if old != nil {
		if err := checkReplaceable(path, old, kind, inputs); err != nil {
			return fmt.Errorf("will not overwrite %s: %w", path, err)
		}
		if isStream(old) {
			return nil
		}
	}
	target, err := resolve(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	_, err = probe(filepath.Dir(target))
	return cannotWrite(path, err)
}

// CheckRewritable is Check for a file that is written again and again. The versions would run
// together in a stream, so it refuses any but the null device.
func CheckRewritable(path string, kind Kind, inputs ...string) error {
	old, err := existing(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	if old != nil && isStream(old) && !Discards(path) {
		return cannotWrite(path, errors.New("it is a stream, and this output needs a file that can be rewritten"))
	}
	return Check(path, kind, inputs...)
}

// Discards reports whether path leads to the null device.
func Discards(path string) bool {
	info, err := os.Stat(path)
	return err == nil && leadsTo(os.DevNull, info)
}

func leadsTo(path string, file fs.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, file)
}

func checkReplaceable(path string, old fs.FileInfo, kind Kind, inputs []string) error {
	if !old.Mode().IsRegular() {
		return nil
	}
	for _, input := range inputs {
		if leadsTo(input, old) {
			return errors.New("it is the input " + input)
		}
	}
	if isStream(old) {
		return nil
	}
	// Renaming over a file takes no notice of its permissions.
	if old.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer file.Close()
	if old.Size() == 0 {
		return nil
	}
	return kind(file)
}
