// Command seapearl-go solves FlatZinc models for MiniZinc, and registers itself with it.
package main

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"github.com/seapearl/seapearl-go/msc"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

// commandLine has a field for each subcommand. Each lives in the file of its name.
type commandLine struct {
	Solve      solveCommand      `cmd:"" default:"withargs" help:"Solve a FlatZinc model. This is the default command."`
	Explain    explainCommand    `cmd:"" help:"Say which constraints of a MiniZinc model conflict, and which to drop."`
	Install    installCommand    `cmd:"" help:"Register this executable with MiniZinc."`
	Uninstall  uninstallCommand  `cmd:"" help:"Remove the registration."`
	Generate   generateCommand   `cmd:"" help:"Write random instances of an example family."`
	Train      trainCommand      `cmd:"" help:"Train the network on a model's instances."`
	Evaluate   evaluateCommand   `cmd:"" help:"Compare the strategies on a model's instances."`
	Experiment experimentCommand `cmd:"" help:"Train and compare the learners on colouring and multiple knapsack."`
	Bench      benchCommand      `cmd:"" help:"Race solvers, and score them as the MiniZinc Challenge does."`

	// What --slurm runs on a node.
	BenchTask benchTaskCommand `cmd:"" hidden:""`
	TrainTask trainTaskCommand `cmd:"" hidden:""`

	Version kong.VersionFlag `help:"Print the version."`
}

func main() {
	spareAddressSpace()
	setHeapFloor()
	parser := kong.Must(&commandLine{},
		kong.Name(msc.Name),
		kong.Description(msc.Description+"."),
		kong.Vars{"version": msc.Name + " " + msc.Version},
		kong.Help(printHelp),
		kong.WithHyphenPrefixedParameters(true),
	)
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v (see %[1]s --help)\n", msc.Name, err)
		os.Exit(exitUsage)
	}
	if err := withCPUProfile(func() error { return command.Run() }); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitFailure)
	}
}

// printHelp lists the default command's flags in the program's own help, since no one types "solve".
func printHelp(options kong.HelpOptions, command *kong.Context) error {
	if command.Selected() == nil {
		root := command.Model.Node
		root.Flags = append(root.Flags, root.DefaultCmd.Flags...)
	}
	options.Compact = true
	return kong.DefaultHelpPrinter(options, command)
}
