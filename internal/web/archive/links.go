package archive

import (
	"net/url"
	"strconv"
	"strings"
)

// links writes the ways from one document to the others.
type links struct {
	root   string // ends in a slash
	static bool
}

func (s *site) links(from route) links {
	if from.depth == 0 {
		return links{"./", s.static}
	}
	return links{strings.Repeat("../", from.depth), s.static}
}

func (l links) to(at route) string {
	if at.search != "" {
		return l.root + "?" + url.Values{"name": {at.search}, "page": {strconv.Itoa(at.page)}}.Encode()
	}
	at.game = url.PathEscape(at.game)
	file := at.file()
	switch {
	case l.static:
	case file == "index.html":
		file = ""
	default:
		file = strings.TrimSuffix(strings.TrimSuffix(file, "/index.html"), ".html")
	}
	return l.root + file
}

// formats links to a game's or a turn's other forms. The pictures are empty
// where there are none.
type formats struct{ Text, JSON, SVG, PNG string }

func (l links) formats(of route, painted bool) formats {
	as := func(format format) string {
		of.format = format
		return l.to(of)
	}
	all := formats{Text: as(asText), JSON: as(asJSON)}
	if painted {
		all.SVG = as(asSVG)
	}
	if painted && !l.static {
		all.PNG = as(asPNG)
	}
	return all
}

// A frame is the fields that every page gets.
type frame struct {
	// Root leads from the page to the archive's root, and ends in a slash.
	Root    string `json:"-"`
	Home    string `json:"-"`
	Static  bool   `json:"-"`
	Policy  string `json:"-"`
	Address string `json:"judge,omitempty"`
	// Playable is set if the judge has pages to play on.
	Playable bool `json:"-"`
}

func (s *site) frame(at route) frame {
	l := s.links(at)
	return frame{
		Root: l.root, Home: l.to(route{list: allGames, page: 1, format: asHTML}), Static: s.static, Policy: policy,
		Address: s.options.Address, Playable: s.options.IsMember != nil,
	}
}
