// Package msc registers the solver with MiniZinc, by writing its solver configuration and its library.
package msc

import (
	"bytes"
	"encoding/json"

	"github.com/seapearl/seapearl-go/internal/outfile"
)

// The solver's identity, as MiniZinc lists it.
const (
	Name        = "seapearl-go"
	ID          = "org.seapearl." + Name
	Version     = "0.1.0"
	Description = "A constraint solver for MiniZinc that learns clauses, and how to branch"
)

// Command tells MiniZinc how to run the solver.
type Command struct {
	// Executable is an absolute path.
	Executable string `json:"executable"`
	// StandardFlags are those of MiniZinc's own flags that the solver takes, such as "-a".
	StandardFlags []string `json:"stdFlags"`
	ExtraFlags    []Flag   `json:"extraFlags"`
	// PrefersJSON asks for FlatZinc as JSON from the drivers that have it. The others then print a warning.
	PrefersJSON bool `json:"-"`
}

// Flag is one of the solver's own flags. MiniZinc passes it on, and the IDE offers a control for it.
type Flag struct {
	Name, Help string
	// Type is "bool", "int", "float", "string", or a choice written as "opt:a:b".
	Type    string
	Default string
}

// MarshalJSON writes the flag as a row of extraFlags.
func (f Flag) MarshalJSON() ([]byte, error) {
	return json.Marshal([]string{f.Name, f.Help, f.Type, f.Default})
}

// config is a .msc file. MiniZinc rejects it for any key that it does not know, and 2.6.4 knows all but inputType.
type config struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Version     string   `json:"version"`
	Description string   `json:"description"`
	Tags        []string `json:"tags"`
	Library     string   `json:"mznlib"`
	InputType   string   `json:"inputType,omitempty"`
	Command
}

const (
	// textTag lets "--solver seapearl-go,text" pass over the twin. MiniZinc needs that to run
	// a .fzn file, which it cannot always turn into JSON.
	textTag = "text"
	// hiddenTag keeps the twin out of the lists of MiniZinc and its IDE, so the user sees one solver.
	hiddenTag = "__internal__"
)

func tagsWith(tag string) []string { return []string{"cp", "lcg", "int", tag} }

func newConfig(command Command) config {
	return config{
		ID:          ID,
		Name:        Name,
		Version:     Version,
		Description: Description,
		Tags:        tagsWith(textTag),
		Library:     "./" + libraryFolder,
		Command:     command,
	}
}

// twin is the same solver, asking for JSON and with a library of its own.
func (c config) twin() config {
	c.InputType = "JSON"
	c.Library += "/" + twinLibrary
	c.Tags = tagsWith(hiddenTag)
	return c
}

func (c config) write(path string) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // MiniZinc 2.6.4 does not read \u escapes
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(c); err != nil {
		return err
	}
	return outfile.Write(path, text.Bytes())
}
