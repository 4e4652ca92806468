package archive

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

// marker shows that a folder's pages are ours to replace and delete.
const marker = ".judge-archive"

// A Tally counts what [Write] wrote.
type Tally struct{ Games, Turns int }

// Write writes the archive to a folder, as files that work from disk and under
// any path. It deletes the pages of an earlier run that are no longer public.
// A game that cannot be read is reported, and the others are still written.
func Write(ctx context.Context, dir string, db *store.DB, shelf movemaker.Shelf, words *templates.Set, options Options) (Tally, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return Tally{}, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return Tally{}, err
	}
	defer root.Close()
	w := writer{site: newSite(db, shelf, words, options), root: root, written: map[string]bool{}}
	w.site.static = true
	if err := w.claim(); err != nil {
		return Tally{}, err
	}
	routes, games, err := w.contents()
	if err == nil {
		err = w.write(ctx, routes)
	}
	if err != nil {
		return Tally{}, err
	}
	var faults []error
	for _, game := range games {
		if err := w.writeGame(ctx, game); ctx.Err() != nil {
			return w.tally, ctx.Err()
		} else if err != nil {
			faults = append(faults, fmt.Errorf("game %s: %w", game, err))
		}
	}
	return w.tally, errors.Join(append(faults, w.prune("games"), w.prune("lists"), w.prune("leagues"))...)
}

type writer struct {
	site    *site
	root    *os.Root
	written map[string]bool
	tally   Tally
}

// claim refuses a folder in which somebody else's files would be lost.
func (w *writer) claim() error {
	if _, err := w.root.Stat(marker); err == nil {
		return nil
	}
	ours := []string{"index.html", "index.txt", "index.json", "games", "lists", "leagues"}
	for _, asset := range assets() {
		ours = append(ours, asset.asset)
	}
	for _, name := range ours {
		if _, err := w.root.Lstat(name); err == nil {
			return fmt.Errorf("%s already holds %s, which the judge did not write; choose another folder", w.root.Name(), name)
		}
	}
	return w.root.WriteFile(marker, nil, 0o644)
}

// contents lists the assets and the pages of the lists and leagues, and names the games.
func (w *writer) contents() (routes []route, games []string, err error) {
	routes = assets()
	err = w.site.db.View(func(tx *store.Tx) error {
		games, routes = slices.Collect(allGames.names(tx)), append(routes, leagueRoutes(tx)...)
		for _, list := range lists() {
			for page := range pagesFor(len(slices.Collect(list.names(tx)))) {
				routes = append(routes, inFormats(route{list: list, page: page + 1}, false)...)
			}
		}
		return nil
	})
	return routes, games, err
}

func inFormats(at route, painted bool) []route {
	var routes []route
	for _, at.format = range []format{asHTML, asText, asJSON, asSVG} {
		if at.format != asSVG || painted {
			routes = append(routes, at)
		}
	}
	return routes
}

func (w *writer) writeGame(ctx context.Context, name string) error {
	var g publicGame
	err := w.site.db.View(func(tx *store.Tx) (err error) {
		g, err = w.site.open(tx, route{game: name})
		return err
	})
	if errors.Is(err, record.ErrMissing) {
		return nil
	} else if err != nil {
		return err
	}
	routes := inFormats(route{game: name}, g.painted())
	for _, step := range g.line.Steps {
		routes = append(routes, inFormats(route{game: name, phase: step.Phase.ID}, g.painted())...)
	}
	if err = w.write(ctx, routes); err == nil {
		w.tally.Games++
		w.tally.Turns += len(g.line.Steps)
	}
	return err
}

func (w *writer) write(ctx context.Context, routes []route) error {
	for _, at := range routes {
		file := at.file()
		at.depth = strings.Count(file, "/")
		body, err := w.site.render(ctx, at)
		if err == nil {
			err = errors.Join(w.root.MkdirAll(path.Dir(file), 0o755), w.root.WriteFile(file, body, 0o644))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		w.written[file], w.written[path.Dir(file)] = true, true
	}
	return nil
}

// prune deletes what this run did not write, such as a game now private.
func (w *writer) prune(folder string) error {
	err := fs.WalkDir(w.root.FS(), folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == folder || w.written[name] {
			return err
		}
		if err := w.root.RemoveAll(name); err != nil || !entry.IsDir() {
			return err
		}
		return fs.SkipDir
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
