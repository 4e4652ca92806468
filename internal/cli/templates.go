package cli

import (
	"fmt"
	"os"

	"pbem.example/judge/templates"
)

type templatesCommand struct {
	Dir string `arg:"" help:"The folder to write. No file in it is overwritten."`
}

func (c templatesCommand) Run(env *environment) error {
	if err := os.CopyFS(c.Dir, templates.Files()); err != nil {
		return err
	}
	_, err := fmt.Fprintf(env.stdout, "Wrote the built-in wordings to %s. Keep the files that you change, and name the folder as templates in judge.toml.\n", c.Dir)
	return err
}
