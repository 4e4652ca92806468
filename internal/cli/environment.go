package cli

import (
	"io"
	"log/slog"
	"os"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/templates"
)

// The environment is what every command is given.
type environment struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	configFile     string
}

// A setup is everything that follows from the configuration file.
type setup struct {
	config *config.Config
	log    *slog.Logger // writes to standard error
	words  *templates.Set
	shelf  movemaker.Shelf
}

// load reads the configuration, and the templates and boards that it names.
func (env *environment) load() (*setup, error) {
	cfg, err := config.Load(env.configFile)
	if err != nil {
		return nil, err
	}
	return env.setUp(cfg)
}

func (env *environment) setUp(cfg *config.Config) (*setup, error) {
	s := &setup{config: cfg, log: cfg.Log.Logger(env.stderr)}
	var err error
	if s.words, err = templates.Load(cfg.Templates, s.log); err != nil {
		return nil, err
	}
	if s.shelf, err = newShelf(cfg, s.words, s.log); err != nil {
		return nil, err
	}
	return s, nil
}

// open opens a file named on the command line; "" and "-" are standard input.
func (env *environment) open(file string) (io.ReadCloser, error) {
	if file == "" || file == "-" {
		return io.NopCloser(env.stdin), nil
	}
	return os.Open(file)
}
