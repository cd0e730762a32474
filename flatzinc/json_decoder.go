package flatzinc

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/transform"

	"github.com/seapearl/seapearl-go/model"
)

// lineCounter passes an input through, and turns offsets in it into line numbers.
type lineCounter struct {
	input io.Reader
	read  int64
	// breaks has the offsets of line ends; those from next on lie past the last offset asked for.
	breaks []int64
	next   int
	passed int32
}

func (c *lineCounter) Read(buf []byte) (int, error) {
	if c.next > len(c.breaks)/2 {
		c.breaks, c.next = append(c.breaks[:0], c.breaks[c.next:]...), 0
	}
	n, err := c.input.Read(buf)
	for line := range bytes.Lines(buf[:n]) {
		if c.read += int64(len(line)); line[len(line)-1] == '\n' {
			c.breaks = append(c.breaks, c.read-1)
		}
	}
	return n, err
}

// lineAt must be asked for offsets in ascending order.
func (c *lineCounter) lineAt(offset int64) int32 {
	for c.next < len(c.breaks) && c.breaks[c.next] < offset {
		c.next++
		c.passed++
	}
	return c.passed + 1
}

// jsonDecoder reads typed JSON values, and turns each fault into one that names a line.
type jsonDecoder struct {
	*builder
	tokens *jsontext.Decoder
	lines  *lineCounter
	text   []byte
}

func newJSONDecoder(b *builder, input io.Reader) jsonDecoder {
	buffered := bufio.NewReaderSize(input, windowSize)
	// An error of the input comes up again at the next read.
	if start, _ := buffered.Peek(len(byteOrderMark)); string(start) == byteOrderMark {
		_, _ = buffered.Discard(len(start))
	}
	lines := &lineCounter{input: transform.NewReader(buffered, &jsonRepair{})}
	// The table of symbols finds a name that is declared twice, at a fraction of the cost.
	tokens := jsontext.NewDecoder(lines, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return jsonDecoder{builder: b, tokens: tokens, lines: lines}
}

// line is where the last token ended.
func (d *jsonDecoder) line() int32 { return d.lines.lineAt(d.tokens.InputOffset()) }

func (d *jsonDecoder) fail(cause string) { d.failAt(d.line(), cause) }

func (d *jsonDecoder) failSyntax(err error) {
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	if !isSyntax || errors.Is(err, io.ErrUnexpectedEOF) {
		d.fail("unexpected end of file")
		return
	}
	d.failAt(d.lines.lineAt(syntax.ByteOffset), "malformed JSON: "+syntax.Err.Error())
}

// token returns the kind of the token that it takes.
func (d *jsonDecoder) token() jsontext.Kind {
	token, err := d.tokens.ReadToken()
	if err != nil {
		d.failSyntax(err)
	}
	return token.Kind()
}

var jsonKindNames = map[jsontext.Kind]string{
	'{': "an object", '}': "the end of an object", '[': "an array", ']': "the end of an array",
	'"': "a string", '0': "a number", 't': "true", 'f': "false", 'n': "null",
}

func (d *jsonDecoder) failFinding(found jsontext.Kind, wanted string) {
	d.fail(unexpected(jsonKindNames[found], wanted))
}

func (d *jsonDecoder) expect(kind jsontext.Kind) {
	if found := d.token(); found != kind {
		d.failFinding(found, jsonKindNames[kind])
	}
}

// more reports whether an array or an object goes on, and otherwise takes its closer.
func (d *jsonDecoder) more(closer jsontext.Kind) bool {
	if d.fault != nil {
		return false
	}
	if d.tokens.PeekKind() != closer {
		return true
	}
	d.token()
	return false
}

// scalar returns the text of a string or a number, which lasts until the next token.
func (d *jsonDecoder) scalar(kind jsontext.Kind) []byte {
	if d.tokens.PeekKind() != kind {
		d.expect(kind)
		return nil
	}
	raw, err := d.tokens.ReadValue()
	if err != nil {
		d.failSyntax(err)
	}
	return raw
}

// string returns bytes that last until the next token.
func (d *jsonDecoder) string() []byte {
	raw := d.scalar('"')
	if raw == nil {
		return nil
	}
	if bytes.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	// The decoder has checked the escapes, so the only error left is for bytes that it let pass.
	d.text, _ = jsontext.AppendUnquote(d.text[:0], raw)
	return d.text
}

func (d *jsonDecoder) number() Expr {
	raw := d.scalar('0')
	if value, err := strconv.Atoi(string(raw)); err == nil && -model.MaxInt <= int64(value) && int64(value) <= model.MaxInt {
		return Expr{int64(value), Int}
	}
	asWritten := bytes.Replace(raw, []byte(infinityNumber), []byte(infinityWord), 1)
	value, cause := parseNumber(asWritten)
	if cause != "" {
		d.fail(cause)
	}
	return value
}

func (d *jsonDecoder) boolean() Expr {
	switch found := d.token(); found {
	case 't':
		return Expr{1, Bool}
	case 'f':
	default:
		d.failFinding(found, "true or false")
	}
	return Expr{0, Bool}
}

// skip passes over a value a token at a time, so that it needs no memory and heeds MaxNesting.
func (d *jsonDecoder) skip() {
	start := d.tokens.StackDepth()
	for d.token(); d.fault == nil && d.tokens.StackDepth() > start; d.token() {
		if d.tokens.StackDepth()-start > MaxNesting {
			d.fail(tooDeep)
		}
	}
}

// readEach calls read for each element of an array, or each member of an object.
func (d *jsonDecoder) readEach(opener, closer jsontext.Kind, read func()) {
	for d.expect(opener); d.more(closer); {
		read()
	}
}
