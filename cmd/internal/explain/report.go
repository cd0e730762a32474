package explain

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/seapearl/seapearl-go/cmd/internal/explain/guard"
	"github.com/seapearl/seapearl-go/search"
)

const (
	satisfiable = "satisfiable"
	// longestText is how many characters of source a line of the text form shows.
	longestText = 160
)

// Report is the JSON form.
type Report struct {
	Status   string    `json:"status"`
	Conflict *Conflict `json:"conflict,omitempty"`
	Repair   *Repair   `json:"repair,omitempty"`
}

// Conflict is constraints that cannot hold together, given the declarations and the constraints that are always kept.
type Conflict struct {
	Minimal      bool          `json:"minimal"`
	Constraints  []Constraint  `json:"constraints"`
	Declarations []guard.Place `json:"declarations"`
	Kept         []guard.Place `json:"kept"`
}

// Repair is constraints to drop, and a solution of the others.
type Repair struct {
	Smallest bool         `json:"smallest"`
	Drop     []Constraint `json:"drop"`
	Solution Solution     `json:"solution"`
}

// Constraint is one instance of a constraint.
type Constraint struct {
	Name string `json:"name,omitempty"`
	guard.Place
	Loops []Binding `json:"loops"`
}

// Binding is a loop variable with its value, as MiniZinc shows it.
type Binding struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Solution is as MiniZinc prints it.
type Solution string

// MarshalJSON implements json.Marshaler. What MiniZinc fails to make valid JSON stays text.
func (s Solution) MarshalJSON() ([]byte, error) {
	if json.Valid([]byte(s)) {
		return []byte(s), nil
	}
	return json.Marshal(string(s))
}

func (r Report) writeJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

func (r Report) conflictText() string {
	c := r.Conflict
	var heading string
	switch {
	case c == nil:
		return ""
	case len(c.Constraints) == 0:
		heading = "The model has no solution, and the cause lies in what it declares, defines or keeps.\n"
	case len(c.Constraints) == 1:
		heading = "The model has no solution. This constraint cannot hold:\n"
	case c.Minimal:
		heading = fmt.Sprintf("The model has no solution. These %d constraints conflict, and each is needed for that:\n", len(c.Constraints))
	default:
		heading = fmt.Sprintf("The model has no solution. These %d constraints conflict (the smallest set so far, not proved minimal):\n", len(c.Constraints))
	}
	return heading + listConstraints(c.Constraints) +
		listPlaces("Given these declarations:", c.Declarations) +
		listPlaces("Given these constraints, which are always kept:", c.Kept)
}

func (r Report) repairText() string {
	var text string
	switch {
	case r.Status == satisfiable:
		return "The model is satisfiable: there is no conflict to explain.\n"
	case r.Conflict == nil && r.Status != search.Unknown.String():
		text = "The model has no solution. The time ran out before a conflict was found.\n"
	case r.Conflict == nil:
		text = "The time ran out before a solution or a conflict was found.\n"
	case r.Repair == nil && len(r.Conflict.Constraints) > 0:
		text = "\nNo set of constraints to drop was found in time.\n"
	}
	if r.Repair == nil {
		return text
	}
	proof := "no fewer will do"
	if !r.Repair.Smallest {
		proof = "the fewest so far, not proved smallest"
	}
	return fmt.Sprintf("%s\nDrop %d (%s):\n%s\nThen this is a solution:\n%s\n", text, len(r.Repair.Drop), proof, listConstraints(r.Repair.Drop), r.Repair.Solution)
}

// listConstraints gives the source once for all its instances.
func listConstraints(constraints []Constraint) string {
	var text strings.Builder
	var last Constraint
	for len(constraints) > 0 {
		c := constraints[0]
		if !c.sharesSource(last) {
			text.WriteString(line(c.Place, c.Name))
		}
		var bindings []string
		for _, b := range c.Loops {
			bindings = append(bindings, b.Name+" = "+b.Value)
		}
		n := 1
		for i := len(c.Loops) - 1; i >= 0 && n == 1; i-- {
			if n = runLength(constraints, i); n > 1 {
				bindings[i] = fmt.Sprintf("%s in %s..%s", c.Loops[i].Name, c.Loops[i].Value, constraints[n-1].Loops[i].Value)
			}
		}
		last = c
		constraints = constraints[n:]
		if len(bindings) > 0 {
			fmt.Fprintf(&text, "      %s\n", strings.Join(bindings, ", "))
		}
	}
	return text.String()
}

func (c Constraint) sharesSource(other Constraint) bool {
	return c.File == other.File && c.Line == other.Line && c.Column == other.Column && c.Name == other.Name
}

// runLength counts the first instances that differ only in one loop, where they take consecutive integers.
func runLength(constraints []Constraint, loop int) int {
	first := constraints[0]
	start, err := strconv.Atoi(first.Loops[loop].Value)
	next := slices.Clone(first.Loops)
	n := 1
	for ; err == nil && n < len(constraints); n++ {
		next[loop].Value = strconv.Itoa(start + n)
		if !constraints[n].sharesSource(first) || !slices.Equal(constraints[n].Loops, next) {
			break
		}
	}
	return n
}

func listPlaces(heading string, places []guard.Place) string {
	if len(places) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString(heading + "\n")
	for _, p := range places {
		text.WriteString(line(p, ""))
	}
	return text.String()
}

func line(p guard.Place, name string) string {
	if name != "" {
		name = fmt.Sprintf("%q: ", name)
	}
	source := p.Text
	if runes := []rune(source); len(runes) > longestText {
		source = string(runes[:longestText]) + " ..."
	}
	return fmt.Sprintf("  %s:%d: %s%s\n", p.File, p.Line, name, source)
}
