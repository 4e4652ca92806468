package boardfile

import (
	"cmp"
	"strconv"
	"strings"

	"pbem.example/judge/adjudicator"
)

// Format writes a board in the judge's own format. [Parse] reads it back with
// the same numbering of powers and provinces.
func Format(b *adjudicator.Board) string {
	w := writer{board: b}
	start := b.Start()
	w.put("name", b.Name())
	w.put("title", b.Title())
	w.put("description", b.Description())
	w.put("start", start.Phase.String())
	w.put("victory", strconv.Itoa(b.Victory()))
	if b.BuildAnywhere() && b.BuildsNeedHome() {
		w.put("build", "anywhere_with_home")
	} else if b.BuildAnywhere() {
		w.put("build", "anywhere")
	}
	w.Builder.WriteString("\n")
	for _, p := range b.Powers() {
		w.put("power", b.PowerName(p)+", "+b.Adjective(p)+", "+b.Letter(p))
	}
	w.putUnits(start.Units)
	for _, p := range b.Provinces() {
		w.Builder.WriteString("\n")
		w.putProvince(p, start.Owners[p])
	}
	return w.Builder.String()
}

type writer struct {
	Builder strings.Builder
	board   *adjudicator.Board
}

func (w *writer) put(key, value string) {
	if value != "" {
		w.Builder.WriteString(key + ": " + value + "\n")
	}
}

// putUnits gives a line to each run of one power's units, which keeps their order.
func (w *writer) putUnits(units []adjudicator.Unit) {
	var run []string
	for i, u := range units {
		run = append(run, w.board.FormatUnit(u))
		if i+1 == len(units) || units[i+1].Power != u.Power {
			w.put("units", w.board.PowerName(u.Power)+" "+strings.Join(run, ", "))
			run = nil
		}
	}
}

func (w *writer) putProvince(p adjudicator.Province, owner adjudicator.Power) {
	b, at := w.board, adjudicator.Place{Province: p}
	w.put("province", b.Abbr(p)+" "+b.ProvinceName(p))
	w.put("  terrain", b.Terrain(p).String())
	if b.IsCenter(p) && b.Home(p) == adjudicator.NoPower {
		w.put("  center", "yes")
	}
	w.put("  home", b.PowerName(b.Home(p)))
	if owner != b.Home(p) {
		w.put("  owner", cmp.Or(b.PowerName(owner), nobody))
	}
	w.put("  aliases", strings.Join(b.Aliases(p), ", "))
	if b.Convoys(p) && b.Terrain(p) != adjudicator.Sea {
		w.put("  convoys", "yes")
	}
	w.putMoves("  army", adjudicator.Army, at)
	w.putMoves("  fleet", adjudicator.Fleet, at)
	for _, at.Coast = range b.Coasts(p) {
		w.putMoves("  fleet "+strings.ToLower(at.Coast.String()), adjudicator.Fleet, at)
	}
}

func (w *writer) putMoves(key string, t adjudicator.UnitType, from adjudicator.Place) {
	var places []string
	for _, to := range w.board.Moves(t, from) {
		places = append(places, w.board.FormatPlace(to))
	}
	// A coast exists by being named, even if it leads nowhere.
	if len(places) > 0 || from.Coast != adjudicator.NoCoast {
		w.Builder.WriteString(key + ": " + strings.Join(places, " ") + "\n")
	}
}
