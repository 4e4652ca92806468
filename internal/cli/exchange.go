package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"pbem.example/judge/internal/diplomacy/savedgame"
)

type exportCommand struct {
	Game string `arg:"" help:"The game's name."`
}

func (c *exportCommand) Run(ctx context.Context, env *environment) error {
	s, err := env.load()
	if err != nil {
		return err
	}
	file, err := s.exportGame(ctx, c.Game)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(env.stdout, "%s\n", file)
	return err
}

type importCommand struct {
	File   string `arg:"" help:"A saved game, or a judge's LIST and HISTORY mails; - for standard input."`
	Name   string `help:"The game's name here (default: the one in the file)." placeholder:"NAME"`
	Master string `help:"The address of its master, for a game that is to go on." placeholder:"ADDR"`
}

func (c *importCommand) Run(ctx context.Context, env *environment) error {
	s, err := env.load()
	if err != nil {
		return err
	}
	in, err := env.open(c.File)
	if err != nil {
		return err
	}
	defer in.Close()
	file, err := io.ReadAll(io.LimitReader(withoutBOM(in), savedgame.MaxSize+1))
	if err != nil {
		return err
	}
	if s.requireDatabase() != nil {
		fmt.Fprintf(env.stderr, "Creating %s. For another judge's database, name its configuration with --config.\n", s.config.Database)
	}
	imported, err := s.importGame(ctx, file, c.Name, c.Master)
	if err != nil {
		return fmt.Errorf("%s was not imported: %w", c.File, err)
	}
	text := fmt.Sprintf("Imported as %s.\n", imported.Game)
	if len(imported.Left) > 0 {
		text += "Not carried over:\n- " + strings.Join(imported.Left, "\n- ") + "\n"
	}
	_, err = io.WriteString(env.stdout, text)
	return err
}
