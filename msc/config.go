// Package msc registers the solver with MiniZinc, by writing its solver configuration and its library.
package msc

import "encoding/json"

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

// config is a .msc file. It has only keys that MiniZinc 2.6.4 knows, as any other rejects the file.
type config struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Version     string   `json:"version"`
	Description string   `json:"description"`
	Tags        []string `json:"tags"`
	Library     string   `json:"mznlib"`
	Command
}

func newConfig(command Command) config {
	return config{
		ID:          ID,
		Name:        Name,
		Version:     Version,
		Description: Description,
		Tags:        []string{"cp", "lcg", "int"},
		Library:     "./" + libraryFolder,
		Command:     command,
	}
}
