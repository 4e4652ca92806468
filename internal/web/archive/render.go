package archive

import (
	"bytes"
	"context"
	"encoding/json"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
	"pbem.example/judge/templates"
)

// render makes a document. The error is [record.ErrMissing] if there is none.
func (s *site) render(ctx context.Context, at route) ([]byte, error) {
	switch {
	case at.asset != "":
		body, _ := s.words.Asset("archive/" + at.asset)
		return body, nil
	case at.list != "":
		return show(s, at, "archive.list", s.listView)
	case at.game == "":
		return nil, record.ErrMissing
	case at.format == asSVG, at.format == asPNG:
		return s.paint(ctx, at)
	case at.phase != "":
		return show(s, at, "archive.turn", s.turnView)
	default:
		return show(s, at, "archive.game", s.gameView)
	}
}

// show gathers a view in one transaction, and words it after that has ended.
func show[V any](s *site, at route, wording templates.Name, gather func(*store.Tx, route) (V, error)) ([]byte, error) {
	var view V
	err := s.db.View(func(tx *store.Tx) (err error) {
		view, err = gather(tx, at)
		return err
	})
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	switch at.format {
	case asHTML:
		err = s.words.HTML(&out, wording, view)
	case asText:
		out.WriteString(s.words.Text(wording, view) + "\n")
	case asJSON:
		encoder := json.NewEncoder(&out)
		encoder.SetIndent("", " ")
		err = encoder.Encode(view)
	default:
		err = record.ErrMissing
	}
	return out.Bytes(), err
}

// A publicGame is a stored game that anyone may see.
type publicGame struct {
	*record.Game
	ledger *record.Ledger
	maker  movemaker.Movemaker
	line   *record.Line
}

// readPublic is the only way by which a game enters this package.
func readPublic(ledger *record.Ledger, name string) (*record.Game, error) {
	g, err := ledger.Game(name)
	if err == nil && g.Settings.Private {
		return nil, record.ErrMissing
	}
	return g, err
}

func (s *site) open(tx *store.Tx, name string) (g publicGame, err error) {
	g.ledger = record.NewLedger(tx)
	if g.Game, err = readPublic(g.ledger, name); err != nil {
		return g, err
	}
	if g.maker, err = s.shelf.Maker(g.Kind); err != nil {
		return g, err
	}
	g.line, err = g.ledger.Line(name)
	return g, err
}

func (g publicGame) painted() bool {
	_, ok := g.maker.(movemaker.Painter)
	return ok
}

// turn finds a phase among those that stand; a rolled-back one is missing.
func (g publicGame) turn(id movemaker.PhaseID) (index int, turn *record.Turn, err error) {
	if index = g.line.Find(id); index < 0 {
		return 0, nil, record.ErrMissing
	}
	turn, err = g.ledger.Turn(g.Name, g.line.Steps[index].Serial)
	return index, turn, err
}

// paint draws a turn with its orders, or a game's position now.
func (s *site) paint(ctx context.Context, at route) ([]byte, error) {
	var painter movemaker.Painter
	var scene movemaker.Scene
	err := s.db.View(func(tx *store.Tx) error {
		g, err := s.open(tx, at.game)
		if err != nil {
			return err
		}
		if painter, _ = g.maker.(movemaker.Painter); painter == nil {
			return record.ErrMissing
		}
		if scene = (movemaker.Scene{Game: g.Name, Rules: g.Rules, State: g.State}); at.phase == "" {
			return nil
		}
		_, turn, err := g.turn(at.phase)
		if err == nil {
			scene.Rules, scene.State, scene.Record = turn.Rules, turn.Before, turn.Record
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	select {
	case s.easel <- struct{}{}:
		defer func() { <-s.easel }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if at.format == asPNG {
		return painter.PNG(scene)
	}
	return painter.SVG(scene)
}
