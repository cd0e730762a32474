package flatzinc

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
)

// MaxNesting is how deep arrays and annotations may nest.
const MaxNesting = 200

const byteOrderMark = "\xef\xbb\xbf"

// ReadFile reads a model: as JSON if it starts with a brace, else as text.
// A fault in the model is an *Error. Once ctx is done, the error is ctx.Err().
func ReadFile(ctx context.Context, path string) (*Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	// Nothing was written, so a failure to close loses nothing.
	closeFile := func() { _ = file.Close() }
	defer closeFile()
	// Closing wakes a read that waits on a pipe.
	defer context.AfterFunc(ctx, closeFile)()

	input := bufio.NewReader(file)
	if startsWithBrace(input) {
		return ReadJSON(ctx, path, input)
	}
	return ReadText(ctx, path, input)
}

// startsWithBrace tells the forms apart. The name cannot: MiniZinc writes either under any name that it is given.
func startsWithBrace(input *bufio.Reader) bool {
	// An error of the input comes up again at the next read.
	start, _ := input.Peek(input.Size())
	start = bytes.TrimPrefix(start, []byte(byteOrderMark))
	return bytes.HasPrefix(bytes.TrimSpace(start), []byte("{"))
}

// source is an input that ends when its context does, and remembers why it ended.
type source struct {
	ctx    context.Context
	reader io.Reader
	err    error
}

func (s *source) Read(buf []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := s.reader.Read(buf)
	if err != nil && err != io.EOF {
		s.err = err
	}
	return n, err
}

// result blames an interrupted input before the syntax error that the interruption caused.
func (s *source) result(b *builder) (*Model, error) {
	switch {
	case s.ctx.Err() != nil:
		return nil, s.ctx.Err()
	case s.err != nil:
		return nil, s.err
	case b.fault != nil:
		return nil, b.fault
	}
	return b.model, nil
}
