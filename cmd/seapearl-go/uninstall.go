package main

import (
	"fmt"

	"github.com/seapearl/seapearl-go/msc"
)

type uninstallCommand struct {
	Folder solverFolder `embed:""`
}

func (c *uninstallCommand) Run() error {
	dir, err := c.Folder.path()
	if err != nil {
		return err
	}
	found, err := msc.Uninstall(dir)
	if err != nil {
		return err
	}
	if found {
		fmt.Printf("Removed %s from %s\n", msc.Name, dir)
	} else {
		fmt.Printf("%s is not registered in %s\n", msc.Name, dir)
	}
	return nil
}
