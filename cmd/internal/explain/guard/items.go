package guard

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// reflections are the functions whose results may depend on a declared domain.
var reflections = []string{"lb", "ub", "dom", "lb_array", "ub_array", "dom_array", "dom_bounds_array", "dom_size", "has_bounds", "is_fixed"}

// Add reads a file, and the user's files that it includes. Their copies are to go in dir.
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
		case "output": // it may be undefined once constraints are dropped
			f.redirects = append(f.redirects, edit{item[0].start, item[len(item)-1].end, "constraint true"})
			continue
		case "constraint":
			m.readConstraint(f, item[1:])
		case "var", "array", "any":
			m.readDeclaration(f, item)
		case "include":
			if err := m.readInclude(f, item[len(item)-1], dir); err != nil {
				return nil, err
			}
		default:
			if item[1:].startsWith("=") {
				m.assignments = append(m.assignments, Declaration{Place: f.place(item), Name: item[0].text, isTelling: true})
			}
		}
		m.Reflects = m.Reflects || item.calls(reflections)
	}
	return f, nil
}

func (m *Model) readInclude(f *File, name token, dir string) error {
	path, isUsers := m.locate(f, strings.Trim(name.text, `"`))
	if !isUsers {
		return nil
	}
	included, err := m.Add(path, dir)
	if err == nil {
		f.redirects = append(f.redirects, edit{name.start, name.end, strconv.Quote(filepath.Base(included.Copy))})
	}
	return err
}

// locate finds an included file as MiniZinc does, for which the library's comes first.
func (m *Model) locate(from *File, name string) (path string, isUsers bool) {
	if filepath.IsAbs(name) {
		return name, isFile(name)
	}
	for _, library := range m.Libraries {
		if _, err := fs.Stat(library, filepath.ToSlash(filepath.Clean(name))); err == nil {
			return "", false
		}
	}
	for _, folder := range append(slices.Clip(m.Folders), filepath.Dir(from.Path)) {
		if path := filepath.Join(folder, name); isFile(path) {
			return path, true
		}
	}
	return "", false
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// readDeclaration notes a variable. If it has a definition, its domain is a constraint like any other, and becomes one.
func (m *Model) readDeclaration(f *File, item tokens) {
	start, colon := item.index("var", "any")+1, item.index(":")
	if start > colon || colon+1 >= len(item) {
		return
	}
	domain, name := item[start:colon], item[colon+1].text
	isDefined := item[colon:].has("=")
	isBounded := len(domain) > 0 && !domain.has("int", "bool", "float")
	m.Declarations = append(m.Declarations, Declaration{f.place(item), name, isBounded, isBounded || isDefined})
	if !isDefined || !isBounded {
		return
	}
	values := f.place(domain).Text
	kind := "any" // the definition's type, which the domain does not show if it is made of names
	rule := fmt.Sprintf("%s in (%s)", name, values)
	if item[0].text == "array" {
		kind = "var int"
		if domain.has(".") {
			kind = "var float"
		}
		rule = fmt.Sprintf("forall(seapearl_x in %s)(seapearl_x in (%s))", name, values)
	}
	site, guard := m.newSite(f, item[:colon+2], scope{})
	site.IsDomain = true
	site.Kept = domain.has("opt", "set", "tuple", "record")
	end := item[len(item)-1].end
	site.edits = []edit{
		{item[start-1].start, domain[len(domain)-1].end, kind},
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
