package conformance

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"reflect"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
)

func (g *game) playOut(phases int) {
	p := g.open(movemaker.State{})
	g.checkCommands(p)
	for range phases {
		g.checkPosition(p)
		if p.Standing().Over {
			break
		}
		if slices.Contains(g.turns.Phases(), p.Phase().ID) {
			g.t.Fatalf("phase %s came twice", p.Phase().ID)
		}
		orders := map[movemaker.SeatName]movemaker.Orders{}
		for _, seat := range p.Standing().Seats {
			g.checkMenu(p, seat)
			if g.checkEmptyDesk(p, seat); seat.Owes {
				orders[seat.Seat] = g.choose(p, seat.Seat)
			}
		}
		g.checkPosition(g.play(p, nil).Next) // The deadline may find nothing on file.
		played := g.play(p, orders)
		g.turns = append(g.turns, movemaker.Turn{
			Serial: len(g.turns) + 1, Phase: p.Phase(), Rules: g.rules, Before: p.State(), Orders: orders,
			Record: played.Record, Report: played.Report, After: played.Next.State(), Standing: played.Next.Standing(),
		})
		p = played.Next
	}
	g.checkCommands(p)
	g.checkPictures(g.turns[len(g.turns)-1])
	g.checkExchange(p)
}

func (g *game) checkPosition(p movemaker.Position) {
	t, phase, standing := g.t, p.Phase(), p.Standing()
	clocks := []movemaker.Clock{movemaker.Move, movemaker.Retreat, movemaker.Adjust}
	if !phaseID.MatchString(string(phase.ID)) || phase.Name == "" || !slices.Contains(clocks, phase.Clock) {
		t.Errorf("phase %+v needs an id, a name and a clock", phase)
	}
	if !slices.EqualFunc(p.Seats(), standing.Seats, func(a movemaker.Seat, b movemaker.SeatStanding) bool { return a.Name == b.Seat }) {
		t.Errorf("%s: the standing does not follow the seats", phase.ID)
	}
	owes := slices.ContainsFunc(standing.Seats, func(s movemaker.SeatStanding) bool { return s.Owes })
	if standing.Measure == "" || standing.Over && owes || standing.Over != (len(standing.Winners) > 0) {
		t.Errorf("%s: the standing contradicts itself: %+v", phase.ID, standing)
	}
	told := p.Describe(g.label())
	g.checkText(told.Listing, told.Premise, told.Primer)
	again := g.open(p.State())
	if again.Phase() != phase || !reflect.DeepEqual(again.Standing(), standing) || !reflect.DeepEqual(again.Describe(g.label()), told) ||
		!bytes.Equal(again.State().RawMessage, p.State().RawMessage) {
		t.Errorf("%s: the position changed in storage", phase.ID)
	}
}

func (g *game) checkText(texts ...string) {
	g.t.Helper()
	for _, text := range texts {
		if strings.TrimSpace(text) == "" || strings.Contains(text, "<no value>") || strings.Contains(text, "%!") {
			g.t.Errorf("badly worded: %q", text)
		}
	}
}

func (g *game) checkEmptyDesk(p movemaker.Position, seat movemaker.SeatStanding) {
	t := g.t
	sheet := must(p.Review(seat.Seat, movemaker.Orders{}))(t)
	if sheet.Complete == seat.Owes || (sheet.Owed != "") != seat.Owes {
		t.Errorf("%s: %+v has the sheet %+v", p.Phase().ID, seat, sheet)
	}
	if !seat.Owes {
		return
	}
	if reading := must(p.Read(seat.Seat, movemaker.Orders{}, []string{sheet.Example}))(t); reading.Taken != 1 || reading.Doubtful {
		t.Errorf("%s: the example %q reads as %+v", p.Phase().ID, sheet.Example, reading)
	}
}

// choose gives a seat's orders as a person would: the computer's, pasted into a
// mail with a greeting and a signature.
func (g *game) choose(p movemaker.Position, seat movemaker.SeatName) movemaker.Orders {
	t := g.t
	lines := []string{must(p.Review(seat, movemaker.Orders{}))(t).Example}
	if computer, ok := p.(movemaker.Computer); ok {
		lines = g.advise(p, computer, seat)
	}
	reading := must(p.Read(seat, movemaker.Orders{}, slices.Concat([]string{"Dear judge,", ""}, lines, []string{"Sent from my phone"})))(t)
	sheet := must(p.Review(seat, reading.Orders))(t)
	if reading.Doubtful || reading.Taken != len(lines) || len(sheet.Orders) != len(lines) || !slices.Equal(reading.Stray, []int{0, len(lines) + 2}) {
		t.Errorf("%s: %q reads back as %+v, and is on file as %q", p.Phase().ID, lines, reading, sheet.Orders)
	}
	chat := must(p.Read(seat, reading.Orders, []string{"What a lovely evening", "Tel. +44 20 7946 0958", "\x00\xff((("}))(t)
	if chat.Taken != 0 || !reflect.DeepEqual(must(p.Review(seat, chat.Orders))(t), sheet) {
		t.Errorf("%s: chat changed the orders of %s: %+v", p.Phase().ID, seat, chat)
	}
	if len(reading.Offers)+len(chat.Offers)+len(chat.Bare) > 0 || len(reading.Bare) != len(lines) || reading.Bare[0] != 2 {
		t.Errorf("%s: %q reads as %+v, and chat as %+v", p.Phase().ID, lines, reading, chat)
	}
	g.checkOffers(p, seat, reading.Orders, lines)
	return reading.Orders
}

// checkOffers checks that orders which are only considered, asked about or taken
// back are offered, and that accepting an offer files it.
func (g *game) checkOffers(p movemaker.Position, seat movemaker.SeatName, filed movemaker.Orders, lines []string) {
	t, none := g.t, movemaker.Orders{}
	if offers := must(p.Consider(seat, filed, lines))(t); len(offers) > 0 {
		t.Errorf("%s: the orders on file were offered again: %+v", p.Phase().ID, offers)
	}
	example := must(p.Review(seat, none))(t).Example
	asked := must(p.Read(seat, none, []string{"Would you advise " + example + "?"}))(t)
	for _, offers := range [][]movemaker.Offer{asked.Offers, must(p.Consider(seat, none, []string{"Ann", example}))(t)} {
		if asked.Taken > 0 || len(offers) != 1 {
			t.Fatalf("%s: %q gave the offers %+v, and %d orders", p.Phase().ID, example, offers, asked.Taken)
		}
		g.checkText(offers[0].Question)
		accepted := must(p.Read(seat, none, []string{offers[0].Line}))(t)
		if accepted.Taken != 1 || len(must(p.Consider(seat, accepted.Orders, []string{example}))(t)) > 0 {
			t.Errorf("%s: the offer %+v does not file %q", p.Phase().ID, offers[0], example)
		}
	}
	if taken := must(p.Read(seat, filed, []string{"Please cancel that order"}))(t); taken.Taken > 0 || len(taken.Offers) != 1 || taken.Offers[0].Line != "" {
		t.Errorf("%s: a retraction reads as %+v", p.Phase().ID, taken)
	}
}

func (g *game) advise(p movemaker.Position, computer movemaker.Computer, seat movemaker.SeatName) []string {
	t := g.t
	advice := must(computer.Decide(seat, "", 7))(t)
	if seat == p.Seats()[0].Name && !reflect.DeepEqual(must(computer.Decide(seat, "", 7))(t), advice) {
		t.Errorf("%s: one seed gave two decisions", p.Phase().ID)
	}
	if _, err := computer.Style("", "no such style"); !errors.As(err, new(movemaker.Refusal)) {
		t.Errorf("an unknown style gave %v, not a refusal", err)
	}
	sheet := must(p.Review(seat, advice.Orders))(t)
	if !sheet.Complete || sheet.Owed != "" {
		t.Errorf("%s: the computer's orders for %s are not a full legal set: %+v", p.Phase().ID, seat, sheet)
	}
	g.checkText(advice.Reasoning, sheet.Holdings)
	return sheet.Orders
}

// play checks that a phase replays from storage, and leaves its position alone.
func (g *game) play(p movemaker.Position, orders map[movemaker.SeatName]movemaker.Orders) movemaker.Played {
	t, before := g.t, p.State()
	played := must(p.Play(g.label(), orders))(t)
	again := must(g.open(before).Play(g.label(), orders))(t)
	if !bytes.Equal(p.State().RawMessage, before.RawMessage) {
		t.Errorf("%s: playing changed the position played from", p.Phase().ID)
	}
	if played.Record.Empty() || !reflect.DeepEqual(played.Record, again.Record) || !reflect.DeepEqual(played.Report, again.Report) ||
		!reflect.DeepEqual(played.Next.State(), again.Next.State()) {
		t.Errorf("%s: the phase does not replay", p.Phase().ID)
	}
	g.checkText(played.Report.Headline, played.Report.Listing, strings.Join(played.Report.Story, ""))
	for _, ruling := range played.Report.Rulings {
		if g.checkText(string(ruling.Seat), ruling.Order, ruling.Words); ruling.Failed && ruling.Why == "" {
			t.Errorf("%s: %q failed without a reason", p.Phase().ID, ruling.Order)
		}
	}
	return played
}

func (g *game) checkPictures(turn movemaker.Turn) {
	painter, ok := g.maker.(movemaker.Painter)
	if !ok {
		return
	}
	scene := movemaker.Scene{Game: "trial", Rules: g.rules, State: turn.Before, Record: turn.Record}
	must(png.DecodeConfig(bytes.NewReader(must(painter.PNG(scene))(g.t))))(g.t)
	var root struct{ XMLName xml.Name }
	if err := xml.Unmarshal(must(painter.SVG(scene))(g.t), &root); err != nil || root.XMLName.Local != "svg" {
		g.t.Errorf("the picture is no SVG: %v", err)
	}
}

func (g *game) checkExchange(p movemaker.Position) {
	t := g.t
	if chronicler, ok := g.maker.(movemaker.Chronicler); ok {
		g.checkText(strings.Join(must(chronicler.Chronicle(g.turns, nil))(t), ""))
	}
	exchanger, ok := g.maker.(movemaker.Exchanger)
	if !ok || g.variant != g.maker.Variants()[0].Name {
		return
	}
	file := must(exchanger.Export(movemaker.Saved{Game: "trial", Variant: g.variant, Rules: g.rules, Turns: g.turns, State: p.State()}))(t)
	saved := must(exchanger.Import("", file))(t)
	back := must(g.maker.Open(saved.Rules, saved.State))(t)
	if back.Describe(g.label()).Listing != p.Describe(g.label()).Listing {
		t.Error("an exported game imports as another position")
	}
}
