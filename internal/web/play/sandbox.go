package play

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
)

// A sandbox is all in its link, which stays within the 8 KB that proxies allow. The
// query has the phase that it starts "from", a "play" for each phase played since, and
// the orders being given under each seat's letter.
const (
	maxSandboxPhases = 12
	maxSandboxQuery  = 16 << 10
)

var errBadLink = errors.New("the link has orders that cannot be played")

// trialOrders are the orders of one phase in notation, by the seat's letter.
type trialOrders url.Values

// String gives "F:A PAR - BUR,A MAR H;G:A MUN - BUR".
func (t trialOrders) String() string {
	var parts []string
	for letter, orders := range t {
		parts = append(parts, letter+":"+strings.Join(orders, ","))
	}
	slices.Sort(parts)
	return strings.Join(parts, ";")
}

func parseTrialOrders(play string) trialOrders {
	t := trialOrders{}
	for part := range strings.SplitSeq(play, ";") {
		if letter, orders, _ := strings.Cut(part, ":"); part != "" {
			t[letter] = strings.Split(orders, ",")
		}
	}
	return t
}

// file reads the orders as each seat's.
func (t trialOrders) file(p movemaker.Position) (map[movemaker.SeatName]movemaker.Orders, error) {
	filed := map[movemaker.SeatName]movemaker.Orders{}
	for _, seat := range p.Seats() {
		if lines := t[seat.Letter]; len(lines) > 0 {
			reading, err := p.Read(seat.Name, movemaker.Orders{}, lines)
			if err != nil || reading.Taken != len(lines) {
				return nil, errBadLink
			}
			filed[seat.Name] = reading.Orders
		}
	}
	if len(filed) != len(t) {
		return nil, errBadLink
	}
	return filed, nil
}

type sandboxView struct {
	Game    string
	From    movemaker.PhaseID
	Plays   []string
	Phase   movemaker.Phase
	Board   board
	Menus   []seatMenu
	Winners []movemaker.SeatName
	// Full is set if no more phases may be played.
	Full bool
	// Last, Played and Back are the last phase played, its map, and the link to before it.
	Last   *result
	Played board
	Back   string
}

// A sandbox has only what is public of its game: rules and a position.
type sandbox struct {
	maker    movemaker.Movemaker
	scene    movemaker.Scene
	position movemaker.Position
}

// openSandbox finds the position before a phase, by default the one now open. It
// returns nil if there is none that the reader may see.
func (v *visit) openSandbox(from movemaker.PhaseID) (box *sandbox, err error) {
	err = v.view(func(gs *game.Games) {
		g := gs.Peek(v.gameName())
		if g == nil || !g.OpenTo(person.SignedIn(gs, v.session)) {
			return
		}
		r, line := g.Record, g.Line()
		scene, from := movemaker.Scene{Game: r.Name, Rules: r.Rules, State: r.State}, cmp.Or(from, r.Phase.ID)
		if i := line.Find(from); i >= 0 {
			turn := g.Turn(line.Steps[i].Serial)
			scene.Rules, scene.State = turn.Rules, turn.Before
		} else if from != r.Phase.ID {
			return
		}
		box = &sandbox{g.Maker(), scene, txn.Must(g.Maker().Open(scene.Rules, scene.State))}
	})
	return box, err
}

func showSandbox(v *visit) error {
	query := v.r.Form
	if len(query["play"]) > maxSandboxPhases || len(v.r.URL.RawQuery) > maxSandboxQuery {
		return v.apologise(http.StatusRequestURITooLong)
	}
	box, err := v.openSandbox(movemaker.PhaseID(strings.ToUpper(query.Get("from"))))
	switch {
	case err != nil:
		return err
	case box == nil:
		return v.apologise(http.StatusNotFound)
	}
	view, given := sandboxView{Game: box.scene.Game, From: box.position.Phase().ID, Plays: query["play"]}, trialOrders{}
	for _, seat := range box.position.Seats() {
		if orders := slice.Filter(query[seat.Letter], func(order string) bool { return order != "" }); len(orders) > 0 {
			given[seat.Letter] = orders
		}
	}
	if query.Has("adjudicate") {
		return v.redirect(view.link(append(view.Plays, given.String()), trialOrders{}))
	}
	select {
	case v.site.sandboxes <- struct{}{}:
	case <-v.r.Context().Done():
		return v.r.Context().Err()
	}
	err = txn.Guard(func() error { return box.fill(&view, given) })
	switch <-v.site.sandboxes; {
	case errors.Is(err, errBadLink):
		return show(v, http.StatusBadRequest, "play.bad_sandbox", view)
	case err != nil:
		return err
	}
	return show(v, http.StatusOK, "play.sandbox", view)
}

func (view *sandboxView) link(plays []string, given trialOrders) string {
	query := url.Values(given)
	query["from"], query["play"] = []string{string(view.From)}, plays
	return "games/" + view.Game + "/sandbox?" + query.Encode()
}

// fill plays the view's phases, and shows where they lead with some orders given.
func (box *sandbox) fill(view *sandboxView, given trialOrders) error {
	if err := box.replay(view); err != nil {
		return err
	}
	p := box.position
	filed, err := given.file(p)
	if err != nil {
		return err
	}
	for _, seat := range p.Seats() {
		menu, err := p.Menu(seat.Name, filed[seat.Name])
		if err != nil {
			return err
		}
		if menu.Due > 0 {
			view.Menus = append(view.Menus, seatMenuOf(seat, menu))
		}
	}
	view.Phase, view.Winners, view.Full = p.Phase(), p.Standing().Winners, len(view.Plays) == maxSandboxPhases
	view.Board, err = draw(box.maker, box.scene, p)
	return err
}

func (box *sandbox) replay(view *sandboxView) error {
	for i, play := range view.Plays {
		p, orders := box.position, parseTrialOrders(play)
		filed, err := orders.file(p)
		if err != nil || p.Standing().Over {
			return errBadLink
		}
		played, err := p.Play(movemaker.Label{Game: view.Game}, filed)
		if err != nil {
			return err
		}
		if i == len(view.Plays)-1 {
			scene := box.scene
			scene.Record, view.Back = played.Record, view.link(view.Plays[:i], orders)
			view.Last = resultOf(p.Phase(), played.Report, func(r movemaker.Ruling) bool { return r.Written != "" || r.Why != "" && r.Failed })
			if view.Played, err = draw(box.maker, scene, p); err != nil {
				return err
			}
		}
		box.position, box.scene.State = played.Next, played.Next.State()
	}
	return nil
}
