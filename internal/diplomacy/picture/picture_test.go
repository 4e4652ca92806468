package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

const mostBytes = 250_000

type byPower = map[string][]string

// words returns the text of an SVG, and fails unless it is well-formed and only draws.
func words(t *testing.T, svg []byte) []string {
	t.Helper()
	allowed := strings.Fields("svg title desc defs rect path text use")
	var found []string
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains(allowed, token.Name.Local) {
				t.Errorf("the SVG has a %s element", token.Name.Local)
			}
		case xml.CharData:
			found = append(found, string(token))
		}
	}
}

// pixel returns a function that gives the PNG's colour at a point of the map.
func pixel(t *testing.T, pic *Picture) func(ink.Point) ink.Colour {
	t.Helper()
	img := must(png.Decode(bytes.NewReader(must(pic.PNG()))))
	if width, height := pic.Size(); img.Bounds().Dx() != width || img.Bounds().Dy() != height {
		t.Errorf("the PNG is %v, and Size gives %d by %d", img.Bounds(), width, height)
	}
	return func(at ink.Point) ink.Colour {
		r, g, b, _ := img.At(int(at.X), int(at.Y)+headingHeight).RGBA()
		return ink.Colour(r>>8<<24 | g>>8<<16 | b>>8<<8 | 0xff)
	}
}

// melee returns a phase of random legal orders, with a unit in every centre.
func melee(board *adjudicator.Board) Scene {
	position := board.Start()
	position.Phase = adjudicator.Phase{Year: 1905, Season: adjudicator.Fall}
	position.Units = nil
	for i, centre := range board.Centers() {
		unit := adjudicator.Unit{Power: board.Powers()[i%board.NumPowers()], Type: adjudicator.Army, Place: adjudicator.Place{Province: centre}}
		if board.Terrain(centre) == adjudicator.Sea || i%3 == 0 && board.Moves(adjudicator.Fleet, unit.Place) != nil {
			unit.Type = adjudicator.Fleet
		}
		position.Units = append(position.Units, unit)
	}
	random := rand.New(rand.NewPCG(1, 2))
	var orders []adjudicator.Order
	for _, unit := range position.Units {
		legal := adjudicator.LegalOrders(position, adjudicator.Rules{}, unit.Province)
		orders = append(orders, legal[random.IntN(len(legal))])
	}
	return Scene{Position: position, Result: must(adjudicator.Adjudicate(position, adjudicator.Rules{}, orders)), Caption: board.Title()}
}

func TestTheLegendExplainsJustWhatHappened(t *testing.T) {
	signs := strings.Fields("captured move support convoy failed dislodged retreat built disbanded")
	ousted := map[string]map[string][]string{"GERMANY": {"A BUR": {"BEL"}}}
	var atlas Atlas
	for _, c := range []struct {
		want string
		phase
	}{
		{"", phase{Phase: "S1901M", Units: byPower{"FRANCE": {"A PAR"}}}},
		{"", phase{Phase: "S1901M", Units: byPower{"FRANCE": {"A PAR"}}, Orders: byPower{"FRANCE": {"A PAR - MOS"}}}},
		{"captured move", phase{Phase: "F1901M", Units: byPower{"FRANCE": {"A MAR"}}, Orders: byPower{"FRANCE": {"A MAR - SPA"}}}},
		{"move failed", phase{Phase: "S1901M", Units: byPower{"FRANCE": {"A PAR", "A MAR"}}, Orders: byPower{"FRANCE": {"A PAR - BUR", "A MAR - BUR"}}}},
		{"support", phase{Phase: "S1901M", Units: byPower{"FRANCE": {"A PAR", "A BUR"}}, Orders: byPower{"FRANCE": {"A PAR S A BUR"}}}},
		{"support failed", phase{Phase: "S1901M", Units: byPower{"FRANCE": {"A PAR", "A MAR"}}, Orders: byPower{"FRANCE": {"A PAR S A MAR - BUR"}}}},
		{"convoy", phase{Phase: "S1901M", Units: byPower{"ENGLAND": {"A LON", "F NTH"}}, Orders: byPower{"ENGLAND": {"A LON - NWY", "F NTH C A LON - NWY"}}}},
		{"convoy failed", phase{Phase: "S1901M", Units: byPower{"ENGLAND": {"A LON", "F NTH"}}, Orders: byPower{"ENGLAND": {"A LON - NWY"}}}},
		{"move support dislodged", phase{
			Phase: "S1901M", Units: byPower{"FRANCE": {"A PAR", "A MAR"}, "GERMANY": {"A BUR"}},
			Orders: byPower{"FRANCE": {"A PAR - BUR", "A MAR S A PAR - BUR"}},
		}},
		{"move support dislodged disbanded", phase{
			Phase: "S1901M", Units: byPower{"FRANCE": {"A SPA", "F MAO"}, "ITALY": {"A POR"}},
			Orders: byPower{"FRANCE": {"A SPA - POR", "F MAO S A SPA - POR"}},
		}},
		{"retreat", phase{Phase: "S1901R", Units: byPower{"FRANCE": {"A BUR"}}, Retreats: ousted, Orders: byPower{"GERMANY": {"A BUR R BEL"}}}},
		{"disbanded", phase{Phase: "S1901R", Units: byPower{"FRANCE": {"A BUR"}}, Retreats: ousted}},
		{"failed retreat disbanded", phase{
			Phase: "S1901R", Units: byPower{"FRANCE": {"A BUR", "A HOL"}},
			Retreats: map[string]map[string][]string{"GERMANY": {"A BUR": {"BEL"}, "A HOL": {"BEL"}}},
			Orders:   byPower{"GERMANY": {"A BUR R BEL", "A HOL R BEL"}},
		}},
		{"built disbanded", phase{
			Phase: "W1901A", Units: byPower{"ITALY": {"A ROM", "A PIE"}}, Centers: byPower{"FRANCE": {"PAR"}, "ITALY": {"ROM"}},
			Orders: byPower{"FRANCE": {"A PAR B"}, "ITALY": {"A PIE D"}},
		}},
	} {
		text := words(t, atlas.Draw(c.play(adjudicator.Standard())).SVG())
		got := slices.DeleteFunc(text, func(word string) bool { return !slices.Contains(signs, word) })
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s %v: the legend has %q, want %q", c.Phase, c.Orders, got, c.want)
		}
	}
}

func TestUnitsAndCentresAreShownAsThePhaseLeftThem(t *testing.T) {
	var atlas Atlas
	board := adjudicator.Standard()
	scene := phase{Phase: "F1901M", Units: byPower{"FRANCE": {"F MAO"}}, Orders: byPower{"FRANCE": {"F MAO - SPA/SC"}}}.play(board)
	colourAt := pixel(t, atlas.Draw(scene))
	_, base := atlas.open(board)
	blue, tint := traditional("France")
	onHull := ink.Pt(-13, 6)
	for place, want := range map[string]ink.Colour{"SPA/SC": blue, "SPA": tint, "MAO": water} {
		if got := colourAt(base.spot(must(board.ParsePlace(place))).Add(onHull)); difference(got, want) > 20 {
			t.Errorf("%s is %08x, want %08x", place, got, want)
		}
	}
}

func TestARetreatThatTheRulesChoseIsDrawn(t *testing.T) {
	board := adjudicator.Standard()
	scene := phase{
		Phase: "S1901M", Units: byPower{"FRANCE": {"A PAR", "A MAR"}, "GERMANY": {"A BUR"}},
		Orders: byPower{"FRANCE": {"A PAR - BUR", "A MAR S A PAR - BUR"}},
	}.play(board)
	orders := []adjudicator.Order{scene.Result.Rulings[0].Written, scene.Result.Rulings[1].Written}
	scene.Result = must(adjudicator.Adjudicate(scene.Position, must(adjudicator.Rules{}.With("dislodged", "auto")), orders))
	if text := words(t, new(Atlas).Draw(scene).SVG()); !slices.Contains(text, "retreat") {
		t.Errorf("the picture has no retreat: %q", text)
	}
}

func TestPeoplesTextStaysText(t *testing.T) {
	var atlas Atlas
	const caption = `<b>Tom & "Jerry"</b>`
	start := adjudicator.Standard().Start()
	text := words(t, atlas.Draw(Scene{Position: start, Caption: caption + "\x00\n", Words: map[string]string{"army": "<Heer>"}}).SVG())
	if !slices.Contains(text, caption) || !slices.Contains(text, "<Heer>") || slices.Contains(text, "army") {
		t.Errorf("the SVG's text is %q", text)
	}
	long := words(t, atlas.Draw(Scene{Position: start, Caption: strings.Repeat("Königsberg ", 100)}).SVG())
	if !slices.ContainsFunc(long, func(s string) bool { return strings.HasSuffix(s, "…") && len(s) < 120 }) {
		t.Error("a long caption was not cut short")
	}
}

func TestEveryBuiltInBoardIsDrawnSmallAndAlwaysAlike(t *testing.T) {
	var shared Atlas
	var group sync.WaitGroup
	for _, board := range adjudicator.Boards() {
		group.Go(func() {
			pic, again := shared.Draw(melee(board)), new(Atlas).Draw(melee(board))
			if size := len(must(pic.PNG())); size > mostBytes {
				t.Errorf("%s: the PNG has %d bytes", board.Name(), size)
			}
			if !bytes.Equal(pic.SVG(), again.SVG()) {
				t.Errorf("%s: two drawings of one scene differ", board.Name())
			}
			if _, base := shared.open(board); base.schematic != (board.Name() == "pure") {
				t.Errorf("%s: schematic is %t", board.Name(), base.schematic)
			}
		})
	}
	group.Wait()
}

func TestEveryPowerHasAColourOfItsOwn(t *testing.T) {
	for _, board := range adjudicator.Boards() {
		all := styles(board, newSymbolSet())
		for _, power := range board.Powers() {
			if difference(all[power].tint, water) < 35 {
				t.Errorf("%s: %s's land looks like the sea", board.Name(), board.PowerName(power))
			}
			for other := range power {
				if difference(all[power].colour, all[other].colour) < 50 {
					t.Errorf("%s: %s looks like %q", board.Name(), board.PowerName(power), board.PowerName(other))
				}
			}
		}
	}
}

func TestRealGamesShowEveryPowersCentres(t *testing.T) {
	var atlas Atlas
	board := adjudicator.Standard()
	for i, ph := range realPhases(t) {
		if i%5 > 0 && strings.HasSuffix(ph.Phase, "M") {
			continue
		}
		scene := ph.play(board)
		pic := atlas.Draw(scene)
		for _, power := range board.Powers() {
			if listed := strings.Contains(pic.drawing.Description, board.PowerName(power)); listed != scene.Result.Next.Survives(power) {
				t.Errorf("%s: the standing is %q", ph.ID, pic.drawing.Description)
			}
		}
		if i%150 == 0 {
			if size := len(must(pic.PNG())); size > mostBytes {
				t.Errorf("%s: the PNG has %d bytes", ph.ID, size)
			}
		}
	}
}

func BenchmarkPNG(b *testing.B) {
	for _, name := range []string{"standard", "chaos", "pure"} {
		b.Run(name, func(b *testing.B) {
			var atlas Atlas
			board, _ := adjudicator.FindBoard(name)
			scene := melee(board)
			size := len(must(atlas.Draw(scene).PNG()))
			for b.Loop() {
				must(atlas.Draw(scene).PNG())
			}
			b.ReportMetric(float64(size)/1000, "KB")
		})
	}
}

func BenchmarkSVG(b *testing.B) {
	var atlas Atlas
	scene := melee(adjudicator.Standard())
	size := len(atlas.Draw(scene).SVG())
	for b.Loop() {
		atlas.Draw(scene).SVG()
	}
	b.ReportMetric(float64(size)/1000, "KB")
}

func BenchmarkFirstPNG(b *testing.B) {
	scene := melee(adjudicator.Standard())
	for b.Loop() {
		must(new(Atlas).Draw(scene).PNG())
	}
}
