package cli

import (
	"log/slog"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/diplomacy/boardfile"
	"pbem.example/judge/internal/diplomacy/course"
	"pbem.example/judge/internal/duel"
	"pbem.example/judge/internal/mancala"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/templates"
)

// newShelf lists the games that the judge offers. The first is the default.
func newShelf(cfg *config.Config, words *templates.Set, log *slog.Logger) (movemaker.Shelf, error) {
	dip, err := diplomacy.New(words, diplomacy.Options{Rules: cfg.Rules, RuleSets: cfg.RuleSets, Effort: cfg.ComputerEffort, Boards: loadBoards(cfg.Boards, log)})
	if err != nil {
		return nil, err
	}
	return movemaker.Shelf{dip, mancala.New(words), duel.New(words), course.New(words, dip)}, nil
}

// loadBoards reads the operator's boards. One that cannot be used is logged and
// left out, so that the judge serves the rest.
func loadBoards(folder string, log *slog.Logger) (boards []*adjudicator.Board) {
	if folder == "" {
		return nil
	}
	loaded, broken := boardfile.LoadFolder(folder)
	for _, err := range broken {
		log.Error("a board is broken, and is not offered", "error", err)
	}
	for _, b := range loaded {
		if _, taken := adjudicator.FindBoard(b.Name()); taken {
			log.Warn("a board has the name of a built-in one, and is not offered", "board", b.Name(), "folder", folder)
		} else {
			boards = append(boards, b)
		}
	}
	return boards
}
