package cli

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/diplomacy/savedgame"
	"pbem.example/judge/internal/judge"
	"pbem.example/judge/store"
)

type exportCommand struct {
	Game string `arg:"" help:"The game's name."`
}

func (c *exportCommand) Run(ctx context.Context, env *environment) error {
	s, err := env.load()
	if err != nil {
		return err
	}
	var file []byte
	err = s.readDatabase(ctx, s.withJudge(func(j *judge.Judge, _ *store.DB) (err error) {
		file, err = j.Export(c.Game)
		return err
	}))
	if err == nil {
		_, err = fmt.Fprintf(env.stdout, "%s\n", file)
	}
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

// importGame stores a saved game under a name, or the file's own if that is
// empty.
func (s *setup) importGame(ctx context.Context, file []byte, name, master string) (game judge.Imported, err error) {
	err = s.reach(func(running daemon.Remote) (err error) {
		game, err = running.Import(ctx, file, name, master)
		return err
	}, s.upgraded(s.withJudge(func(j *judge.Judge, _ *store.DB) (err error) {
		game, err = j.Import(time.Now(), file, name, master)
		return err
	})))
	return game, err
}
