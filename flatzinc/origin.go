package flatzinc

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// temporaryPrefix starts the name of the file that MiniZinc hands to a solver, and then deletes.
	temporaryPrefix = "mznfile"
	mostNamed       = 4
)

var (
	// origins matches, in both forms of FlatZinc, the annotations that say where an item comes from.
	origins        = regexp.MustCompile(`mzn_(constraint_name|expression_name|path)(?:\s*\(|"\s*,\s*"args"\s*:\s*\[(?:\s*\{\s*"string"\s*:)?)\s*("(?:[^"\\]|\\.)*")`)
	introducedName = regexp.MustCompile(introducedPrefix + `\d+_`)
	loopBinding    = regexp.MustCompile(`^(\w+)=(.+)$`)
)

// WithOrigin adds to an *Error what its file tells of the MiniZinc model behind the fault: the names of
// the constraint, its place if the paths were kept, and its variables. The model is nil if it could not be read.
// The line is read again here, so that no sound model pays for any of this.
func WithOrigin(err error, m *Model) error {
	var fault *Error
	if !errors.As(err, &fault) {
		return err
	}
	if m == nil {
		m = &Model{}
	}
	names := m.itemNames()
	cause := introducedName.ReplaceAllStringFunc(fault.Cause, func(name string) string { return cmp.Or(names[name], name) })
	calls := slices.DeleteFunc(slices.Clone(m.Constraints), func(c Constraint) bool { return int(c.Line) != fault.Line })
	temporary := strings.HasPrefix(filepath.Base(fault.File), temporaryPrefix)
	// MiniZinc writes one item a line. In another file, the annotations on a line might be a neighbour's.
	if !temporary && len(calls) != 1 {
		return &Error{fault.File, fault.Line, cause}
	}
	notes, placed := originsIn(readLine(fault.File, fault.Line))
	if len(calls) == 1 && (temporary || len(notes) > 0) {
		notes = append(notes, m.variablesOf(calls[0], names)...)
	}
	if temporary && !placed && len(calls) == 1 {
		notes = append(notes, "minizinc --keep-paths shows the model's line")
	}
	if len(notes) > 0 {
		cause += " (" + strings.Join(notes, "; ") + ")"
	}
	return &Error{fault.File, fault.Line, cause}
}

// readLine is empty if the line cannot be had. A pipe cannot be read twice.
func readLine(path string, number int) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || number == 0 {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, math.MaxInt32)
	for range number {
		if !lines.Scan() {
			return ""
		}
	}
	return lines.Text()
}

// originsIn describes the annotations of an item, and reports whether they give its place.
func originsIn(line string) (notes []string, placed bool) {
	seen := map[string]bool{}
	for _, match := range origins.FindAllStringSubmatch(line, -1) {
		kind := match[1]
		text, err := strconv.Unquote(match[2])
		if err != nil || seen[kind] {
			continue
		}
		seen[kind] = true
		if kind != "path" {
			notes = append(notes, "in "+quote(text))
		} else if place := placeOf(text); place != "" {
			notes = slices.Insert(notes, 0, place)
			placed = true
		}
	}
	return notes, placed
}

// placeOf reads a path, whose steps are "file|line|column|line|column|kind|detail;" from the model's
// item inwards. It gives the last line and the loop variables before the path leaves the item's file.
func placeOf(path string) string {
	const fileField, lineField, kindField = 0, 1, 5
	var file, line string
	var bindings []string
	for step := range strings.SplitSeq(path, ";") {
		fields := strings.Split(step, "|")
		if len(fields) <= kindField || fields[lineField] == "0" {
			continue
		}
		if file != "" && fields[fileField] != file {
			break
		}
		file = fields[fileField]
		line = fields[lineField]
		if binding := loopBinding.FindStringSubmatch(fields[kindField]); binding != nil {
			bindings = append(bindings, binding[1]+" = "+binding[2])
		}
	}
	if file == "" {
		return ""
	}
	place := strings.Join(append([]string{"at " + filepath.Base(file) + ":" + line}, bindings...), ", ")
	return strings.Join(strings.Fields(place), " ")
}

// itemNames gives each variable in an output array its place there, such as x[2,3].
func (m *Model) itemNames() map[string]string {
	names := map[string]string{}
	for _, output := range m.Outputs {
		if output.Value.Kind != Array {
			continue
		}
		for i, item := range m.Array(output.Value) {
			if item.Kind == Var && strings.HasPrefix(m.Variables[item.Value].Name, introducedPrefix) {
				names[m.Variables[item.Value].Name] = output.itemName(int64(i))
			}
		}
	}
	return names
}

func (o Output) itemName(position int64) string {
	indices := make([]string, len(o.Dims))
	for d, dim := range slices.Backward(o.Dims) {
		size := max(1, dim.Max-dim.Min+1)
		indices[d] = strconv.FormatInt(dim.Min+position%size, 10)
		position /= size
	}
	return fmt.Sprintf("%s[%s]", o.Name, strings.Join(indices, ","))
}

// variablesOf returns a note that lists the first of a call's variables that the user has named, if there are any.
func (m *Model) variablesOf(call Constraint, itemNames map[string]string) []string {
	var named []string
	for _, arg := range call.Args {
		items := []Expr{arg}
		if arg.Kind == Array {
			items = m.Array(arg)
		}
		for _, item := range items {
			if item.Kind != Var || len(named) > mostNamed {
				continue
			}
			name := m.Variables[item.Value].Name
			name = cmp.Or(itemNames[name], name)
			if !strings.HasPrefix(name, introducedPrefix) && !slices.Contains(named, name) {
				named = append(named, name)
			}
		}
	}
	if len(named) == 0 {
		return nil
	}
	if len(named) > mostNamed {
		named[mostNamed] = "..."
	}
	return []string{"on " + strings.Join(named, ", ")}
}
