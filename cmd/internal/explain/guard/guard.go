// Package guard rewrites MiniZinc source so that each instance of a constraint holds only under a Boolean of its own.
//
// FlatZinc comes too late for that. By then MiniZinc has folded constraints into domains, simplified each with
// the help of the others, and perhaps refuted the model. Under guards it can do none of this.
package guard

import (
	"slices"
	"strings"
)

// Marker is the predicate that tells of a guard in the FlatZinc. Its arguments are the guard,
// the number of its site, and a string: each loop variable's value and a tab, then the constraint's name.
const Marker = "seapearl_instance"

// Library declares what rewritten source calls.
const Library = `predicate ` + Marker + `(var bool: on, int: site, string: label);
function var bool: seapearl_guard(int: site, array [int] of string: labels) :: promise_total =
  let { var bool: on; constraint ` + Marker + `(on, site, join("\t", labels)) } in on;
`

// Place is a stretch of the user's source.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Text is on one line, without comments.
	Text string `json:"text"`
	// Uses are the names in it.
	Uses []string `json:"-"`
}

// Site is an expression that can be guarded, once for each turn of the loops around it.
type Site struct {
	Place
	// Item numbers the constraint item that it is part of.
	Item  int
	Loops []string
	// Names are those of its item and of the expressions around it, as they are written.
	Names []string
	// IsDomain says that it is the declared domain of a variable that has a definition.
	IsDomain bool
	// Kept says that it is to have no guard.
	Kept bool

	file  *File
	edits []edit
}

// Declaration is that of a variable with a domain or a definition.
type Declaration struct {
	Place
	Name string
}

// File is one file of a model.
type File struct {
	Path string
	// Copy is where the rewritten text is to go.
	Copy string

	source     string
	lineStarts []int
	// redirects hold whichever sites are guarded.
	redirects []edit
}

// edit replaces source[start:end].
type edit struct {
	start, end int
	text       string
}

// Model is the user's files. Its zero value has none.
type Model struct {
	Files        []*File
	Sites        []*Site
	Declarations []Declaration
	items        int
}

// Rewrite returns a file's text with a guard at each of the sites that is not kept.
func (f *File) Rewrite(sites []*Site) string {
	edits := slices.Clone(f.redirects)
	for _, site := range sites {
		if site.file == f && !site.Kept {
			edits = append(edits, site.edits...)
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	var text strings.Builder
	done := 0
	for _, e := range edits {
		text.WriteString(f.source[done:e.start])
		text.WriteString(e.text)
		done = e.end
	}
	return text.String() + f.source[done:]
}

// Behind returns the declarations of the variables that some places use, directly or through definitions.
func (m *Model) Behind(places []Place) []Place {
	used := map[string]bool{}
	byName := map[string]Place{}
	for _, d := range m.Declarations {
		byName[d.Name] = d.Place
	}
	for open := slices.Clone(places); len(open) > 0; open = open[1:] {
		for _, name := range open[0].Uses {
			if !used[name] {
				used[name] = true
				open = append(open, byName[name])
			}
		}
	}
	var behind []Place
	for _, d := range m.Declarations {
		if used[d.Name] {
			behind = append(behind, d.Place)
		}
	}
	return behind
}
