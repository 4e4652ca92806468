package archive

import (
	"net/url"
	"path"
	"strconv"
	"strings"

	"pbem.example/judge/internal/movemaker"
)

// A format is a file's extension.
type format string

const (
	asHTML   format = ".html"
	asText   format = ".txt"
	asJSON   format = ".json"
	asCSV    format = ".csv"
	asSVG    format = ".svg"
	asPNG    format = ".png"
	asStyle  format = ".css"
	asScript format = ".js"
)

func (f format) contentType() string {
	return map[format]string{
		asHTML: "text/html; charset=utf-8", asText: "text/plain; charset=utf-8", asJSON: "application/json", asCSV: "text/csv; charset=utf-8",
		asSVG: "image/svg+xml", asPNG: "image/png", asStyle: "text/css; charset=utf-8", asScript: "text/javascript; charset=utf-8",
	}[f]
}

// A route names one document: an asset, a page of a list, a league, a game or a turn.
// With none of them set it names nothing.
type route struct {
	asset  string
	list   listName
	page   int
	search string
	game   string
	league string
	phase  movemaker.PhaseID
	format format
	// depth is how many folders down the document was asked for.
	depth int
	// member is set if a member of the game asks.
	member bool
}

func assets() []route {
	var routes []route
	for _, file := range []string{"style.css", "keys.js", "icon.svg", "map.css", "map.js", "province.js"} {
		routes = append(routes, route{asset: file, format: format(path.Ext(file))})
	}
	return routes
}

func parseRoute(u *url.URL) route {
	at := route{format: asHTML, depth: strings.Count(strings.TrimPrefix(u.EscapedPath(), "/"), "/")}
	name := strings.ToLower(strings.Trim(u.Path, "/"))
	for _, asset := range assets() {
		if name == asset.asset {
			return asset
		}
	}
	if ext := format(path.Ext(name)); ext.contentType() != "" {
		at.format, name = ext, strings.TrimSuffix(name, string(ext))
	}
	switch parts := strings.Split(name, "/"); {
	case name == "", name == "index", name == "games":
		at.list, at.page, at.search = allGames, 1, strings.ToLower(strings.TrimSpace(u.Query().Get("name")))
		if page := u.Query().Get("page"); page != "" && at.search != "" {
			at.page, _ = strconv.Atoi(page) // There is no page 0.
		}
	case len(parts) == 3 && parts[0] == "lists":
		at.list = listName(parts[1])
		at.page, _ = strconv.Atoi(parts[2]) // There is no page 0.
	case len(parts) == 2 && parts[0] == "leagues":
		at.league = parts[1]
	case len(parts) == 2 && parts[0] == "games":
		at.game = parts[1]
	case len(parts) == 3 && parts[0] == "games":
		at.game, at.phase = parts[1], movemaker.PhaseID(strings.ToUpper(parts[2]))
	}
	return at
}

// file is the route's path from the archive's root, as a static file.
func (r route) file() string {
	switch {
	case r.asset != "":
		return r.asset
	case r.list == allGames && r.page == 1:
		return "index" + string(r.format)
	case r.list != "":
		return "lists/" + string(r.list) + "/" + strconv.Itoa(r.page) + string(r.format)
	case r.league != "" && r.format == asHTML:
		return "leagues/" + r.league + "/index.html"
	case r.league != "":
		return "leagues/" + r.league + string(r.format)
	case r.phase != "":
		return "games/" + r.game + "/" + string(r.phase) + string(r.format)
	case r.format == asHTML:
		return "games/" + r.game + "/index.html"
	default:
		return "games/" + r.game + string(r.format)
	}
}
