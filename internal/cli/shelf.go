package cli

import (
	"log/slog"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/templates"
)

// newShelf lists the games that the judge offers. The first is the default.
func newShelf(cfg *config.Config, words *templates.Set, log *slog.Logger) (movemaker.Shelf, error) {
	return movemaker.Shelf{}, nil
}
