package play

import (
	"encoding/json"
	"net/http"
	"slices"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/press/box"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
)

// deskState says how a seat's orders stand.
type deskState string

const (
	notDue     deskState = "not due"
	noOrders   deskState = "no orders"
	incomplete deskState = "incomplete"
	// unconfirmed orders are complete, and do not let the phase run early.
	unconfirmed deskState = "unconfirmed"
	ready       deskState = "ready"
)

func stateOf(a *game.Actor, sheet movemaker.Sheet) deskState {
	switch desk := a.Seat().Desk; {
	case !a.Game.Record.Owes(a.Seat()):
		return notDue
	case len(sheet.Orders) == 0:
		return noOrders
	case !sheet.Complete:
		return incomplete
	case desk.Unsure || desk.Asked:
		return unconfirmed
	}
	return ready
}

// A desk is the part of the orders page that changes as orders are given. The script
// gets it as JSON.
type desk struct {
	Seat  movemaker.SeatName `json:"seat"`
	Turn  int                `json:"turn"`
	State deskState          `json:"state"`
	// Saved words the state in brief, and Advice at length.
	Saved     string   `json:"saved"`
	Advice    string   `json:"advice"`
	Attention []string `json:"attention"`
	Filed     []string `json:"filed"`
	// Question marks the one that is open about the orders, and comes back with the form.
	Question string `json:"question"`
	// Problem is why the request was refused, if it was.
	Problem string `json:"problem"`
}

type ordersView struct {
	Game, Deadline, Holdings     string
	Phase                        movemaker.Phase
	Board                        board
	Menu                         seatMenu
	Desk                         desk
	Recent                       []*result
	Alive, Lesson, Wait, AnyDraw bool
	Survivors                    []vote
	Voted                        bool
	Readers                      []movemaker.SeatName
	// Changed is set after a form that showed orders which were no longer on file.
	Changed bool
	// Sent is set after press was sent. To and Text are press that was refused.
	Sent     bool
	To, Text string
	// GivesAway is set if that has the writer's orders in it, and SeatInDoubt if a restore may
	// have given a reader's seat back to its earlier player.
	GivesAway, SeatInDoubt bool

	maker    movemaker.Movemaker
	scene    movemaker.Scene
	position movemaker.Position
}

// A vote says whether a survivor is in the draw that the reader accepts, or would.
type vote struct {
	Seat     movemaker.SeatName
	Included bool
}

// player finds the seat for which a request may act, and else how to answer.
func (v *visit) player(gs *game.Games) (a *game.Actor, instead func() error) {
	address, g := person.SignedIn(gs, v.session), gs.Peek(v.gameName())
	switch {
	case address == "":
		return nil, v.askToSignIn
	case g == nil || !g.OpenTo(address):
		return nil, func() error { return v.apologise(http.StatusNotFound) }
	}
	if a = g.Visitor(address); a != nil && a.MayOrder() {
		return a, nil
	}
	view := struct {
		Game  string
		Stage record.Stage
	}{g.Record.Name, g.Record.Stage}
	return nil, func() error { return show(v, http.StatusForbidden, "play.no_seat", view) }
}

func (v *visit) wantsJSON() bool { return v.r.Header.Get("Accept") == "application/json" }

func showOrders(v *visit) error { return v.orders(http.StatusOK, "") }

// orders answers with the seat's page as it stands, and why a request was refused.
func (v *visit) orders(status int, problem string) error {
	var view ordersView
	var instead func() error
	err := v.view(func(gs *game.Games) {
		var a *game.Actor
		if a, instead = v.player(gs); a != nil {
			view = ordersViewOf(a)
			typed := boxOf(v.r.PostForm)
			view.GivesAway = box.GivesAwayOrders(a, typed.Text)
			view.SeatInDoubt = typed.Text != "" && a.Game.MayBeDisplaced(typed.To.In(a.Game))
		}
	})
	switch view.Desk.Problem = problem; {
	case err != nil:
		return err
	case instead != nil:
		return instead()
	case v.wantsJSON():
		body, err := json.Marshal(view.Desk)
		if err != nil {
			return err
		}
		return v.send(status, "application/json", body)
	}
	view.Changed = v.r.Form.Has("changed")
	view.Sent, view.To, view.Text = v.r.Form.Has("sent"), v.r.PostForm.Get("to"), v.r.PostForm.Get("text")
	if view.Board, err = draw(view.maker, view.scene, view.position); err != nil {
		return err
	}
	return show(v, status, "play.orders", view)
}

func ordersViewOf(a *game.Actor) ordersView {
	g, r, seat := a.Game, a.Game.Record, a.Seat()
	sheet, seats := g.OwnSheet(seat), g.Position().Seats()
	view := ordersView{
		Game: r.Name, Phase: r.Phase, Deadline: g.DeadlineLine(a.Member), Holdings: sheet.Holdings,
		Menu:  seatMenuOf(seats[slices.Index(r.Seats, seat)], g.Menu(seat)),
		Alive: r.Alive(seat), Lesson: r.Settings.Course, Wait: seat.Desk.Wait, AnyDraw: r.Settings.NoDIAS, Voted: seat.Desk.Draw != nil,
		maker: g.Maker(), position: g.Position(), scene: movemaker.Scene{Game: r.Name, Rules: r.Rules, State: r.State},
	}
	view.Desk = deskOf(a, sheet, view.Menu)
	for _, other := range r.Seats {
		if r.Alive(other) {
			view.Survivors = append(view.Survivors, vote{other.Name, !view.Voted || slices.Contains(seat.Desk.Draw, other.Name)})
		}
		if other != seat && (!other.Bot && !other.Dummy || r.Talks(other)) {
			view.Readers = append(view.Readers, other.Name)
		}
	}
	view.Recent = recentResults(g, seat.Name)
	return view
}

// recentResults goes back to the last phase of moves, since retreats and builds in
// which a seat has no part pass before its player looks.
func recentResults(g *game.Game, seat movemaker.SeatName) (results []*result) {
	for _, step := range slices.Backward(g.Line().Steps) {
		turn := g.Turn(step.Serial)
		results = append(results, resultOf(turn.Phase, turn.Report, func(r movemaker.Ruling) bool { return r.Seat == seat && r.Failed }))
		if turn.Phase.Clock == movemaker.Move {
			break
		}
	}
	slices.Reverse(results)
	return results
}

func deskOf(a *game.Actor, sheet movemaker.Sheet, menu seatMenu) desk {
	g, seat, words := a.Game, a.Seat(), a.Game.Words().Set
	d := desk{Seat: seat.Name, Turn: g.Record.Serial, State: stateOf(a, sheet), Question: g.QuestionMark(seat)}
	facts := struct {
		State        deskState
		Owed         string
		Wait, Closed bool
	}{d.State, sheet.Owed, seat.Desk.Wait, g.Closed()}
	d.Saved, d.Advice = words.Text("play.saved", facts), words.Text("play.advice", facts)
	if d.State != noOrders {
		d.Attention = sheet.Attention
	}
	for _, offer := range slice.Filter(seat.Desk.Offers, func(movemaker.Offer) bool { return seat.Desk.Asked }) {
		d.Attention = append(d.Attention, words.Text("play.offer", offer))
	}
	if held := g.HeldLine(a.Member); held != "" {
		d.Attention = append(d.Attention, held)
	}
	for _, f := range menu.Fields {
		d.Filed = append(d.Filed, f.Filed)
	}
	return d
}
