package main

import (
	"context"
	"fmt"
	"os"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/seapearl/seapearl-go/cmd/internal/minizinc"
	"github.com/seapearl/seapearl-go/msc"
)

type solverFolder struct {
	Dir string `type:"path" placeholder:"DIR" help:"The folder of solver configurations (default: the current user's)."`
}

func (f solverFolder) path() (string, error) {
	if f.Dir != "" {
		return f.Dir, nil
	}
	return msc.UserDir()
}

type installCommand struct {
	Folder solverFolder `embed:""`
}

func (c *installCommand) Run(parser *kong.Context) error {
	dir, err := c.Folder.path()
	if err != nil {
		return err
	}
	command := describeFlags(parser.Model.DefaultCmd.Flags)
	command.Executable, err = os.Executable()
	if err != nil {
		return err
	}
	command.PrefersJSON = minizinc.WritesJSON(context.Background())
	if err := msc.Install(dir, command); err != nil {
		return err
	}
	fmt.Printf("Registered %s in %s\n", command.Executable, dir)
	if c.Folder.Dir != "" {
		fmt.Println("If MiniZinc does not search that folder, add it to MZN_SOLVER_PATH.")
	}
	fmt.Printf("Solve a model with: minizinc --solver %s model.mzn\n", msc.Name)
	return nil
}

// describeFlags declares the command line's flags to MiniZinc. The standard ones are those with a short name.
func describeFlags(flags []*kong.Flag) msc.Command {
	var command msc.Command
	for _, flag := range flags {
		if flag.Hidden {
			continue
		}
		if flag.Short != 0 {
			command.StandardFlags = append(command.StandardFlags, "-"+string(flag.Short))
			continue
		}
		command.ExtraFlags = append(command.ExtraFlags,
			msc.Flag{Name: "--" + flag.Name, Help: flag.Help, Type: flagType(flag), Default: flag.Default})
	}
	return command
}

func flagType(flag *kong.Flag) string {
	switch {
	case flag.Enum != "":
		return "opt:" + strings.Join(flag.EnumSlice(), ":")
	case flag.Target.Kind() == reflect.Bool:
		return "bool"
	case flag.Target.CanInt() || flag.Target.CanUint():
		return "int"
	case flag.Target.CanFloat():
		return "float"
	default:
		return "string"
	}
}
