package archive

import (
	"bytes"
	"context"
	"encoding/json"
	"html/template"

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
		return show(ctx, s, at, "archive.list", s.listView)
	case at.league != "":
		return s.renderLeague(ctx, at)
	case at.game == "":
		return nil, record.ErrMissing
	case at.format == asSVG, at.format == asPNG:
		return s.paint(ctx, at)
	case at.phase != "":
		return show(ctx, s, at, "archive.turn", s.turnView)
	default:
		return show(ctx, s, at, "archive.game", s.gameView)
	}
}

// show gathers a view in one transaction, and words it after that has ended.
func show[V any](ctx context.Context, s *site, at route, wording templates.Name, gather func(context.Context, *store.Tx, route) (V, error)) ([]byte, error) {
	var view V
	err := s.db.View(func(tx *store.Tx) (err error) {
		view, err = gather(ctx, tx, at)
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

// A publicGame is a stored game that the reader may see.
type publicGame struct {
	stored *record.Game
	ledger *record.Ledger
	maker  movemaker.Movemaker
	line   *record.Line
}

// readPublic is the only way by which a game enters this package.
func readPublic(ledger *record.Ledger, name string, member bool) (*record.Game, error) {
	g, err := ledger.Game(name)
	if err == nil && (g.Settings.Private && !member || g.League != nil) {
		return nil, record.ErrMissing
	}
	return g, err
}

func (s *site) open(tx *store.Tx, at route) (g publicGame, err error) {
	g.ledger = record.NewLedger(tx)
	if g.stored, err = readPublic(g.ledger, at.game, at.member); err != nil {
		return g, err
	}
	if g.maker, err = s.shelf.Maker(g.stored.Kind); err != nil {
		return g, err
	}
	g.line, err = g.ledger.Line(at.game)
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
	turn, err = g.ledger.Turn(g.stored.Name, g.line.Steps[index].Serial)
	return index, turn, err
}

// picture is the map of a turn with its orders or, without a turn, of the position
// now. It is nil in a game that has no map.
func (g publicGame) picture(turn *record.Turn, as format) *picture {
	painter, ok := g.maker.(movemaker.Painter)
	if !ok {
		return nil
	}
	scene := movemaker.Scene{Game: g.stored.Name, Rules: g.stored.Rules, State: g.stored.State}
	if turn != nil {
		scene.Rules, scene.State, scene.Record = turn.Rules, turn.Before, turn.Record
	}
	return &picture{painter, g.stored.Kind, scene, as}
}

// paint returns a map as a file.
func (s *site) paint(ctx context.Context, at route) ([]byte, error) {
	var wanted *picture
	err := s.db.View(func(tx *store.Tx) error {
		g, err := s.open(tx, at)
		if err != nil {
			return err
		}
		var turn *record.Turn
		if at.phase != "" {
			if _, turn, err = g.turn(at.phase); err != nil {
				return err
			}
		}
		if wanted = g.picture(turn, at.format); wanted == nil {
			return record.ErrMissing
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.pictures.get(ctx, wanted)
}

// An inlineMap is a page's map. It is drawn when a template asks for it, which is
// after the transaction has ended. It is nil in a game that has no map.
type inlineMap func() ([]byte, error)

func (s *site) inlineMap(ctx context.Context, p *picture) inlineMap {
	if p == nil {
		return nil
	}
	return func() ([]byte, error) { return s.pictures.get(ctx, p) }
}

// SVG returns the svg element. It is empty if the map cannot be drawn, so that the
// rest of the page is still shown; the map's own route reports the fault.
func (m inlineMap) SVG() template.HTML {
	if m == nil {
		return ""
	}
	svg, _ := m()
	return template.HTML(svg) // The painter escapes all text.
}
