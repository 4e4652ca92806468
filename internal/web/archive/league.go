package archive

import (
	"bytes"
	"context"
	"slices"

	"pbem.example/judge/internal/league/standings"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// mostLeagues is how many the list of games links to.
const mostLeagues = 50

// A leagueView is a league's page. Its table holds nothing secret.
type leagueView struct {
	frame
	standings.Table
	Comment string `json:"comment,omitempty"`
	// Links has the way to each public board.
	Links   map[string]string `json:"-"`
	Formats leagueFormats     `json:"-"`
}

type leagueFormats struct{ JSON, CSV string }

// A leagueLink leads to a league's page.
type leagueLink struct{ Name, Link string }

func leagueLinks(tx *store.Tx, l links) (all []leagueLink) {
	for name := range tx.Tagged(record.PublicLeagues) {
		if all = append(all, leagueLink{name, l.to(route{league: name, format: asHTML})}); len(all) == mostLeagues {
			break
		}
	}
	return all
}

func (s *site) renderLeague(ctx context.Context, at route) ([]byte, error) {
	if at.format == asHTML || at.format == asJSON {
		return show(ctx, s, at, "archive.league", s.leagueView)
	}
	if at.format != asCSV {
		return nil, record.ErrMissing
	}
	var out bytes.Buffer
	err := s.db.View(func(tx *store.Tx) error {
		view, err := s.leagueView(ctx, tx, at)
		if err != nil {
			return err
		}
		return standings.WriteCSV(&out, view.Table)
	})
	return out.Bytes(), err
}

func (s *site) leagueView(_ context.Context, tx *store.Tx, at route) (view leagueView, err error) {
	ledger, l := record.NewLedger(tx), s.links(at)
	lobby, err := ledger.Game(at.league)
	if err != nil {
		return view, err
	}
	if lobby.League == nil || lobby.Settings.Private && !at.member {
		return view, record.ErrMissing
	}
	season, err := ledger.Season(at.league)
	if err != nil {
		return view, err
	}
	view = leagueView{
		frame: s.frame(at), Table: standings.Of(lobby, season, s.words), Comment: masked(lobby.Settings.Comment), Links: map[string]string{},
		Formats: leagueFormats{l.to(route{league: at.league, format: asJSON}), l.to(route{league: at.league, format: asCSV})},
	}
	for _, round := range view.Rounds {
		for _, board := range round.Boards {
			view.Links[board] = l.to(route{game: board, format: asHTML})
		}
	}
	return view, nil
}

// leagueRoutes lists every document of the public leagues.
func leagueRoutes(tx *store.Tx) (routes []route) {
	for _, name := range slices.Collect(tx.Tagged(record.PublicLeagues)) {
		for _, as := range []format{asHTML, asJSON, asCSV} {
			routes = append(routes, route{league: name, format: as})
		}
	}
	return routes
}
