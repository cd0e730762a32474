// Package guard rewrites MiniZinc source so that each instance of a constraint holds only under a Boolean of its own.
//
// FlatZinc comes too late for that. By then MiniZinc has folded constraints into domains, simplified each with
// the help of the others, and perhaps refuted the model. Under guards it can do none of this.
package guard

import (
	"io/fs"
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
	// isReplaced says that its whole item is a site instead.
	isReplaced bool
}

// Declaration is that of a variable, or an assignment to one.
type Declaration struct {
	Place
	Name string
	// isBounded says that it has a domain, and isTelling that it has that or a definition.
	isBounded, isTelling bool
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
	// Folders are searched for included files, after Libraries and before the folder of the file that includes them.
	Folders []string
	// Libraries hold the files that are not the user's.
	Libraries []fs.FS

	Files        []*File
	Sites        []*Site
	Declarations []Declaration
	// Reflects says that the source asks for the bounds or the domain of some variable.
	Reflects bool

	items int
	// wholes are the constraint items.
	wholes []whole
	// assignments are the items that give a value to a name which is declared elsewhere.
	assignments []Declaration
}

// Rewrite returns a file's text with a guard at each of the sites that is not kept.
func (f *File) Rewrite(sites []*Site) string {
	edits := slices.Clone(f.redirects)
	for _, site := range sites {
		if site.file == f && !site.Kept && !site.isReplaced {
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

// Behind returns the declarations of the variables that some places use, directly or through definitions. It adds
// those with both a domain and a definition that have no guard, as any conflict may rest on them.
func (m *Model) Behind(places []Place) []Place {
	used := map[string]bool{}
	byName := map[string][]Place{}
	declarations := slices.Clone(m.Declarations)
	places = slices.Clone(places)
	for _, a := range m.assignments {
		if at := slices.IndexFunc(m.Declarations, func(d Declaration) bool { return d.Name == a.Name }); at >= 0 {
			declarations = append(declarations, a)
			if m.Declarations[at].isBounded {
				places = append(places, a.Place)
			}
		}
	}
	for _, site := range m.Sites {
		if site.IsDomain && site.Kept {
			places = append(places, site.Place)
		}
	}
	for _, d := range declarations {
		byName[d.Name] = append(byName[d.Name], d.Place)
	}
	for open := places; len(open) > 0; open = open[1:] {
		for _, name := range open[0].Uses {
			if !used[name] {
				used[name] = true
				open = append(open, byName[name]...)
			}
		}
	}
	var behind []Place
	for _, d := range declarations {
		if used[d.Name] && d.isTelling {
			behind = append(behind, d.Place)
		}
	}
	return behind
}
