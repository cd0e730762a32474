package main

import "github.com/seapearl/seapearl-go/cmd/internal/slurm"

type slurmFlags struct {
	Slurm  bool     `help:"Send the solving to Slurm, as job arrays."`
	Sbatch []string `sep:"none" placeholder:"FLAG" help:"A flag for sbatch, as in --sbatch=--partition=short. Repeat it for more."`
}

func (f slurmFlags) queue(dir string, progress *bar) slurm.Queue {
	return slurm.NewQueue(dir, f.Sbatch, progress.warn)
}
