package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/seapearl/seapearl-go/internal/outfile"
)

// format is the version of the stored files. A reader refuses any other.
const format = 1

// stored is the content of one of a campaign's JSON files.
type stored interface {
	// validate refuses what no campaign writes, and the reports cannot bear.
	validate() error
	// remedy tells the user how to replace a damaged file.
	remedy() string
}

func load[T stored](path string, into *T) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	damaged := func(cause error) error { return fmt.Errorf("%s is damaged: %w; %s", path, cause, (*into).remedy()) }
	var header struct{ Format *int }
	if err := json.Unmarshal(text, &header); err != nil {
		return damaged(err)
	}
	if header.Format == nil {
		return damaged(errors.New("it names no format"))
	}
	if *header.Format != format {
		return fmt.Errorf("%s has format %d, and this version reads format %d", path, *header.Format, format)
	}
	if err := json.Unmarshal(text, into); err != nil {
		return damaged(err)
	}
	if err := (*into).validate(); err != nil {
		return damaged(err)
	}
	return nil
}

func save[T stored](path string, value T) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return outfile.Write(path, append(text, '\n'))
}

func (p Plan) validate() error {
	if p.Seconds <= 0 {
		return errors.New("it has no time limit")
	}
	return nil
}

func (Plan) remedy() string {
	return "delete it, and repeat the campaign's command with the same limits, which keeps its runs"
}

func (r Run) validate() error {
	switch r.Status {
	case Optimal, Satisfied:
		if len(r.Trace) == 0 {
			return fmt.Errorf("it is %s, but its trace has no solution", r.Status)
		}
	case Unsatisfiable, Unknown, OutOfMemory, Failed:
	default:
		return fmt.Errorf("%q is no status", r.Status)
	}
	return nil
}

func (Run) remedy() string { return "delete it, and the campaign's command repeats that run" }

func (flat) validate() error { return nil }

func (flat) remedy() string { return "delete it, and the instance is compiled anew" }
