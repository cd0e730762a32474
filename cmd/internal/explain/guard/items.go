package guard

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Add reads a file, and those that it includes from its own folder or by a full path. Their copies are to go in dir.
func (m *Model) Add(path, dir string) (*File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	for _, f := range m.Files {
		if other, err := os.Stat(f.Path); err == nil && os.SameFile(info, other) {
			return f, nil
		}
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	f := &File{Path: path, Copy: filepath.Join(dir, fmt.Sprintf("guarded%d.mzn", len(m.Files))), lineStarts: []int{0}}
	f.source = strings.TrimPrefix(string(source), "\ufeff")
	for i := range len(f.source) {
		if f.source[i] == '\n' {
			f.lineStarts = append(f.lineStarts, i+1)
		}
	}
	m.Files = append(m.Files, f)
	for _, item := range (&scanner{source: f.source}).until("").split(";") {
		m.items++
		switch item[0].text {
		case "constraint":
			m.readConstraint(f, item[1:])
		case "var", "array":
			m.readDeclaration(f, item)
		case "include":
			if err := m.readInclude(f, item[len(item)-1], dir); err != nil {
				return nil, err
			}
		}
	}
	return f, nil
}

func (m *Model) readInclude(f *File, name token, dir string) error {
	path := strings.Trim(name.text, `"`)
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(f.Path), path)
	}
	if !isFile(path) {
		return nil // it is the library's
	}
	included, err := m.Add(path, dir)
	// A model may share its name with the library file that it includes.
	if err == nil && included != f {
		f.redirects = append(f.redirects, edit{name.start, name.end, strconv.Quote(filepath.Base(included.Copy))})
	}
	return err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// readDeclaration notes a variable. If it has a definition, its domain is a constraint like any other, and becomes one.
func (m *Model) readDeclaration(f *File, item tokens) {
	start, colon := item.index("var")+1, item.index(":")
	if start >= colon || colon+1 >= len(item) {
		return
	}
	domain, name := item[start:colon], item[colon+1].text
	isDefined := item[colon:].has("=")
	isBounded := !domain.has("int", "bool", "float")
	if isDefined || isBounded {
		m.Declarations = append(m.Declarations, Declaration{f.place(item), name})
	}
	if !isDefined || !isBounded || domain.has("opt", "set", "tuple", "record") {
		return
	}
	values := f.place(domain).Text
	kind := "int"
	if domain.has(".") {
		kind = "float"
	}
	rule := fmt.Sprintf("%s in (%s)", name, values)
	if item[0].text == "array" {
		rule = fmt.Sprintf("forall(seapearl_x in %s)(seapearl_x in (%s))", name, values)
	}
	site, guard := m.newSite(f, item[:colon+2], scope{})
	site.IsDomain = true
	end := item[len(item)-1].end
	site.edits = []edit{
		{domain[0].start, domain[len(domain)-1].end, kind},
		{end, end, fmt.Sprintf("; constraint %s -> %s", guard, rule)},
	}
}

// newSite returns a site without edits, and the expression for its guard.
func (m *Model) newSite(f *File, expression tokens, in scope) (*Site, string) {
	var labels []string
	for _, loop := range in.loops {
		labels = append(labels, "show("+loop+")")
	}
	guard := fmt.Sprintf("seapearl_guard(%d, [%s])", len(m.Sites), strings.Join(append(labels, in.name()), ", "))
	site := &Site{Place: f.place(expression), Item: m.items, Loops: in.loops, Names: in.names, file: f}
	m.Sites = append(m.Sites, site)
	return site, guard
}

func (f *File) place(list tokens) Place {
	start := list[0].start
	line, _ := slices.BinarySearch(f.lineStarts, start+1)
	column := utf8.RuneCountInString(f.source[f.lineStarts[line-1]:start]) + 1
	return Place{f.Path, line, column, oneLine(f.source[start:list[len(list)-1].end]), list.names(nil)}
}

// oneLine puts one space for each run of spaces and comments.
func oneLine(source string) string {
	var text strings.Builder
	for s := (scanner{source: source}); s.at < len(source); {
		start := s.at
		s.advance()
		text.WriteString(source[start:s.at])
		end := s.at
		s.skipSpace()
		if s.at > end {
			text.WriteByte(' ')
		}
	}
	return text.String()
}
