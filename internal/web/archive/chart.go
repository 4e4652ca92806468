package archive

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

// The chart's plot, in the units of its viewBox.
const (
	plotWidth  = 400
	plotHeight = 240
	// A name is written in a band that is at least this thick.
	nameHeight = 13
	nameMargin = 36
	maxTicks   = 6
)

// A badge tells a seat from the others by colour and by letter.
type badge struct {
	Seat   movemaker.SeatName `json:"seat"`
	Letter string             `json:"letter"`
	Colour string             `json:"colour"`
	// Ink is the colour of lettering on Colour.
	Ink string `json:"-"`
}

func badgeOf(seat movemaker.Seat) badge {
	b := badge{seat.Name, seat.Letter, seat.Colour, "#fff"}
	// The weights are those of ITU-R BT.601.
	rgb, err := strconv.ParseUint(strings.TrimPrefix(seat.Colour, "#"), 16, 24)
	if err == nil && 299*(rgb>>16)+587*(rgb>>8&0xff)+114*(rgb&0xff) > 145_000 {
		b.Ink = "#1d2129"
	}
	return b
}

// A chart stacks the seats' scores through time. Unlike lines, bands never hide
// each other, even on a board of 34 powers.
type chart struct {
	Bands []band
	Ticks []tick
	// Years heads a table of the same figures. It is empty in a game without years.
	Years []int
}

type band struct {
	badge
	Points string
	Named  bool
	X, Y   int // of the name
	Scores []int
}

type tick struct{ X, Label int }

// chartOf returns nil for a game with too little to show.
func chartOf(line *record.Line, seats []movemaker.Seat) *chart {
	c, steps := &chart{}, line.Years()
	for _, step := range steps {
		c.Years = append(c.Years, step.Phase.Year)
	}
	if len(steps) == 0 {
		steps = line.Steps
	} else {
		// Nothing changes hands in a first spring, so it stands for the start.
		steps = slices.Insert(steps, 0, line.Steps[0])
	}
	most := 0
	for _, step := range steps {
		if len(step.Scores) != len(seats) {
			return nil
		}
		most = max(most, sum(step.Scores))
	}
	if len(line.Steps) < 2 || most < 3 {
		return nil
	}
	for i, seat := range seats {
		c.Bands = append(c.Bands, bandOf(steps, i, most, seat))
	}
	c.tick(steps)
	return c
}

func sum(scores []int) (total int) {
	for _, score := range scores {
		total += score
	}
	return total
}

func across(index int, steps []record.Step) int { return plotWidth * index / (len(steps) - 1) }

func bandOf(steps []record.Step, seat, most int, who movemaker.Seat) band {
	b, thickest := band{badge: badgeOf(who)}, nameHeight-1
	var upper, lower []string
	edges := func(step record.Step) (top, bottom int) {
		below := sum(step.Scores[seat+1:])
		return plotHeight - plotHeight*(below+step.Scores[seat])/most, plotHeight - plotHeight*below/most
	}
	for i, step := range steps {
		top, bottom := edges(step)
		upper = append(upper, fmt.Sprint(across(i, steps), top))
		lower = append(lower, fmt.Sprint(across(i, steps), bottom))
		if i > 0 {
			b.Scores = append(b.Scores, step.Scores[seat])
		}
	}
	edgesAt := func(x int) (top, bottom int) {
		i, part := min(x*(len(steps)-1)/plotWidth, len(steps)-2), x*(len(steps)-1)
		part -= i * plotWidth
		top, bottom = edges(steps[i])
		nextTop, nextBottom := edges(steps[i+1])
		return top + (nextTop-top)*part/plotWidth, bottom + (nextBottom-bottom)*part/plotWidth
	}
	// The name goes where the band leaves most room for a level line of text.
	for x := nameMargin; x <= plotWidth-nameMargin; x += 8 {
		top, bottom := 0, plotHeight
		for _, along := range []int{x - nameMargin*2/3, x, x + nameMargin*2/3} {
			t, b := edgesAt(along)
			top, bottom = max(top, t), min(bottom, b)
		}
		if bottom-top > thickest {
			thickest, b.Named, b.X, b.Y = bottom-top, true, x, (top+bottom)/2
		}
	}
	slices.Reverse(lower)
	b.Points = strings.Join(append(upper, lower...), " ")
	return b
}

func (c *chart) tick(steps []record.Step) {
	every := (len(steps) + maxTicks - 1) / maxTicks
	for i := len(steps) - 1; i > 0; i -= every {
		label := i + 1
		if len(c.Years) > 0 {
			label = steps[i].Phase.Year
		}
		c.Ticks = append(c.Ticks, tick{across(i, steps), label})
	}
}
