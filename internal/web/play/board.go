package play

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/slice"
)

// A board is a position as a page shows it: a listing, and a map if the game has one.
type board struct {
	Map     template.HTML
	Listing string
}

// draw is slow, and so is called outside any transaction.
func draw(maker movemaker.Movemaker, scene movemaker.Scene, position movemaker.Position) (board, error) {
	listing := position.Describe(movemaker.Label{Game: scene.Game}).Listing
	painter, ok := maker.(movemaker.Painter)
	if !ok {
		return board{Listing: listing}, nil
	}
	svg, err := painter.SVG(scene)
	return board{template.HTML(svg), listing}, err // A painter escapes its text.
}

// A seatMenu is a seat's part of a form.
type seatMenu struct {
	Seat   movemaker.Seat
	Due    int
	Fields []field
}

// A field is the select of one decision.
type field struct {
	Number       string
	Label, Place string
	Filed        string
	Options      []movemaker.ListedOrder
}

func seatMenuOf(seat movemaker.Seat, menu movemaker.Menu) seatMenu {
	view := seatMenu{Seat: seat, Due: menu.Due}
	for i, d := range menu.Decisions {
		f := field{Number: strconv.Itoa(i), Label: d.Name, Place: d.Place, Filed: d.Filed.Notation, Options: d.Orders}
		if f.Filed != "" && !slices.Contains(d.Orders, d.Filed) {
			f.Options = append(f.Options, d.Filed)
		}
		for i := range f.Options {
			f.Options[i].Words = strings.TrimPrefix(f.Options[i].Words, d.Name+" ")
		}
		view.Fields = append(view.Fields, f)
	}
	return view
}

// A result is a played phase in brief.
type result struct {
	Phase    movemaker.Phase
	Headline string
	Rulings  []movemaker.Ruling
}

// resultOf keeps the rulings that a reader cares about.
func resultOf(phase movemaker.Phase, report movemaker.Report, keep func(movemaker.Ruling) bool) *result {
	return &result{phase, report.Headline, slice.Filter(report.Rulings, keep)}
}
