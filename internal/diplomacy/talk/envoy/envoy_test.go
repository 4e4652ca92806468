package envoy

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
	"pbem.example/judge/internal/diplomacy/bot/field"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/diplomacy/talk/deal"
)

// The envoy plays Germany.
const england, france, germany adj.Power = 2, 3, 4

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(pos *adj.Position, mind *Mind, style string) *Envoy {
	r := bot.Request{Position: pos, Power: germany, Style: must(bot.Style{}.With(style)), Seed: 1, Effort: 300, Map: field.NewMap(pos.Board)}
	return must(New(r, mind, map[adj.Power]int{england: 1, france: 2}))
}

// position is in Fall 1902, with every power in its home centres.
func position(units map[adj.Power]string) *adj.Position {
	pos := adj.NewPosition(adj.Standard(), deal.EndOf(1902))
	for _, owner := range pos.Board.Powers() {
		for _, written := range strings.FieldsFunc(units[owner], func(r rune) bool { return r == ',' }) {
			pos.Units = append(pos.Units, must(pos.Board.ParseUnit(owner, written)))
		}
	}
	return pos
}

func order(pos *adj.Position, text string) adj.Order {
	o := must(notation.ParseOrder(pos.Board, adj.NoPower, text))
	o.Unit, _ = pos.UnitAt(o.Unit.Province)
	o.Target, _ = pos.UnitAt(o.Target.Province)
	o.Power = o.Unit.Power
	return o
}

func proposing(terms ...deal.Term) []deal.Point { return []deal.Point{deal.About(deal.Propose, terms)} }

func wantReply(t *testing.T, reply []deal.Point, intent deal.Intent, why deal.Reason) {
	t.Helper()
	if len(reply) == 0 || reply[0].Intent != intent || reply[0].Reason != why {
		t.Fatalf("the reply is %+v, want %s %s", reply, intent, why)
	}
}

const friendly = "cautious posture desperate"

var peace = deal.Term{Kind: deal.Peace}

func TestItTakesHelpAndGivesThePromisedOrderWithItsConvoy(t *testing.T) {
	t.Parallel()
	pos := position(map[adj.Power]string{germany: "A DEN,F NTH", france: "A WAL", england: "A LON"})
	e, move := open(pos, new(Mind), friendly), order(pos, "A DEN - LON")
	wantReply(t, e.Answer(france, proposing(deal.Give(move))), deal.Decline, deal.OwnMoves)
	e.agree(france, e.dated(deal.Terms{deal.Give(order(pos, "A WAL S A DEN - LON")), deal.Give(move)}))
	var given []string
	for _, o := range must(e.Decide()).Orders {
		given = append(given, o.Kind.String()+" "+pos.Board.Abbr(o.To.Province))
	}
	if slices.Sort(given); !slices.Equal(given, []string{"convoy LON", "move LON"}) {
		t.Errorf("it orders %q", given)
	}
}

func TestItRefusesWhatItCannotKeepOrMustNotGive(t *testing.T) {
	t.Parallel()
	pos := adj.Standard().Start()
	e := open(pos, new(Mind), friendly)
	wantReply(t, e.Answer(england, proposing(peace)), deal.Accept, "")
	wantReply(t, e.Answer(england, proposing(peace)), deal.Stands, "")
	// The reason gives no more away than any other no.
	wantReply(t, e.Answer(france, proposing(deal.Term{Kind: deal.Alliance, Against: england})), deal.Decline, deal.NoGain)
	wantReply(t, e.Answer(france, proposing(deal.Term{Kind: deal.KeepOut, By: germany, Province: pos.CentersOf(germany)[0]})), deal.Decline, deal.NoGain)

	for _, c := range pos.CentersOf(adj.NoPower) {
		pos.Owners[c] = france
	}
	wantReply(t, open(pos, new(Mind), friendly).Answer(france, proposing(peace)), deal.Decline, deal.Leader)
}

func TestNothingIsAgreedOnUnsureWordsUntilAYes(t *testing.T) {
	t.Parallel()
	mind, unsure := new(Mind), proposing(peace)
	e := open(adj.Standard().Start(), mind, friendly)
	unsure[0].Unsure = true
	wantReply(t, e.Answer(france, unsure), deal.Confirm, "")
	wantReply(t, e.Answer(france, []deal.Point{{Intent: deal.Yes, Unsure: true}}), deal.Confirm, "")
	if reply := e.Answer(france, []deal.Point{{Intent: deal.Pry}}); !deal.Says(reply, deal.Remind) || mind.With[france].atPeace() {
		t.Fatalf("the offer is not open and repeated: %+v", reply)
	}
	wantReply(t, e.Answer(france, []deal.Point{{Intent: deal.Yes}}), deal.Accept, "")
	wantReply(t, e.Answer(france, []deal.Point{{Intent: deal.Yes}}), deal.Nothing, "")
	wantReply(t, e.Answer(france, []deal.Point{{Intent: deal.Cancel}}), deal.Cancel, "")
	if r := mind.With[france]; r.Terms != nil || r.Trust != e.character.firstTrust {
		t.Errorf("after letters alone it stands at %+v", r)
	}
}

func TestTrustMovesWithOrdersPlayed(t *testing.T) {
	t.Parallel()
	pos := position(map[adj.Power]string{germany: "A BER", france: "A BUR"})
	after := func(french string) (*Mind, *Envoy) {
		mind := new(Mind)
		e := open(pos, mind, "")
		e.agree(france, e.dated(deal.Terms{peace}))
		mind.Observe(germany, pos, must(adj.Adjudicate(pos, adj.Rules{}, []adj.Order{order(pos, french)})))
		stored := must(UnmarshalMind(pos.Board, must(mind.Marshal(pos.Board))))
		if !reflect.DeepEqual(stored, mind) {
			t.Errorf("%+v is stored as %+v", mind.With[france], stored.With[france])
		}
		return stored, open(pos, stored, "")
	}
	if mind, _ := after("A BUR H"); mind.With[france].Trust <= mind.With[england].Trust || !mind.With[france].atPeace() {
		t.Errorf("a kept promise leaves %+v", mind.With[france])
	}
	_, e := after("A BUR - MUN")
	wantReply(t, e.Approach([]adj.Power{france})[0].Points, deal.Reproach, "")
	wantReply(t, e.Answer(france, proposing(peace)), deal.Decline, deal.Distrust)
}

func TestTemperamentSetsThePriceOfABetrayal(t *testing.T) {
	t.Parallel()
	// Ever more of France's centres lie open, so the prize passes each price at some point.
	betrayals := func(style string) (n int) {
		for _, armies := range []string{"A RUH", "A PIE", "A PIC,A GAS", "A PIC,A GAS,A PIE"} {
			pos := position(map[adj.Power]string{germany: armies, france: "F TUN"})
			e := open(pos, new(Mind), style)
			e.agree(france, e.dated(deal.Terms{peace}))
			if deal.Attacks(pos, must(e.Decide()).Orders, germany, france) {
				n++
			}
		}
		return n
	}
	if audacious, cautious := betrayals("audacious"), betrayals("cautious"); audacious <= cautious || audacious == 4 {
		t.Errorf("of four chances, one of them worthless, an audacious player takes %d and a cautious one %d", audacious, cautious)
	}
}

func TestItSpeaksOfADrawWhenNothingMoves(t *testing.T) {
	t.Parallel()
	pos, mind := adj.Standard().Start(), new(Mind)
	for range quietTurns {
		result := must(adj.Adjudicate(pos, adj.Rules{}, nil))
		mind.Observe(germany, pos, result)
		pos = result.Next
	}
	wantReply(t, open(pos, mind, "").Approach([]adj.Power{france})[0].Points, deal.Draw, "")
}

func BenchmarkAnswer(b *testing.B) {
	pos := adj.Standard().Start()
	support := proposing(deal.Give(order(pos, "A MUN S A PAR - BUR")), deal.Give(order(pos, "A PAR - BUR")))
	r := bot.Request{Position: pos, Power: germany, Map: field.NewMap(pos.Board)}
	for b.Loop() {
		must(New(r, new(Mind), map[adj.Power]int{france: 1})).Answer(france, support)
	}
}

func says(intent deal.Intent) []deal.Point { return []deal.Point{{Intent: intent}} }

func TestItDoesNotOfferAgainInAYearWhatWasRefused(t *testing.T) {
	t.Parallel()
	pos, mind := position(map[adj.Power]string{germany: "A MUN", france: "A PAR"}), new(Mind)
	e := open(pos, mind, friendly)
	first := e.Answer(france, says(deal.AskOffer))[0].Terms()
	wantReply(t, e.Answer(france, says(deal.No)), deal.No, "")
	mind = must(UnmarshalMind(pos.Board, must(mind.Marshal(pos.Board))))
	if again := open(pos, mind, friendly).Answer(france, says(deal.AskOffer))[0].Terms(); len(first) != 1 || again.Has(first[0].Same) {
		t.Errorf("after a no to %+v it offers %+v", first, again)
	}
	mind.Observe(germany, pos, must(adj.Adjudicate(pos, adj.Rules{}, nil)))
	if refused := mind.With[france].Refused; refused != nil {
		t.Errorf("in the next year it still holds back %+v", refused)
	}
}

func TestItSaysThatDealsStandWhichALetterDidNotEnd(t *testing.T) {
	t.Parallel()
	mind := new(Mind)
	e := open(adj.Standard().Start(), mind, friendly)
	wantReply(t, e.Answer(france, proposing(peace)), deal.Accept, "")
	for _, p := range []deal.Point{{Intent: deal.No}, {Intent: deal.Cancel, Unsure: true}} {
		reply := e.Answer(france, []deal.Point{p})
		if last := reply[len(reply)-1]; last.Intent != deal.AskDeals || !last.Terms().Has(peace.Same) || !mind.With[france].atPeace() {
			t.Errorf("to %+v it replies %+v", p, reply)
		}
	}
}

func TestARenewalAddsAYearAfterAYes(t *testing.T) {
	t.Parallel()
	mind := new(Mind)
	e := open(adj.Standard().Start(), mind, friendly)
	wantReply(t, e.Answer(france, says(deal.Renew)), deal.AskDeals, "")
	year := e.Answer(france, proposing(peace))[0].Terms()[0].Until.Year
	wantReply(t, e.Answer(france, says(deal.Renew)), deal.Confirm, "")
	wantReply(t, e.Answer(france, says(deal.Yes)), deal.Accept, "")
	if terms := mind.With[france].Terms; len(terms) != 1 || terms[0].Until != deal.EndOf(year+1) {
		t.Errorf("a peace until %d is renewed as %+v", year, terms)
	}
}

func TestHalfOfAnOfferIsNoYesAndHalfOfADealStands(t *testing.T) {
	t.Parallel()
	pos := adj.Standard().Start()
	e, both := open(pos, new(Mind), friendly), deal.Term{Kind: deal.KeepOut, Province: order(pos, "A PAR - BUR").To.Province}
	half := deal.Term{Kind: deal.KeepOut, By: germany, Province: both.Province}
	e.offer(france, deal.Propose, e.dated(deal.Terms{both}))
	if reply := e.Answer(france, proposing(half)); !reply[0].Terms().Has(half.Same) {
		t.Errorf("a request is taken for a promise: %+v", reply)
	}
	e.agree(france, e.dated(deal.Terms{both}))
	wantReply(t, e.Answer(france, proposing(half)), deal.Stands, "")
}

func TestAnAnswerTellsOfBrokenPromisesOnEitherSide(t *testing.T) {
	t.Parallel()
	pos, mind := position(map[adj.Power]string{germany: "A BER", france: "A BUR"}), new(Mind)
	e := open(pos, mind, "")
	e.agree(france, e.dated(deal.Terms{peace}))
	e.agree(england, e.dated(deal.Terms{deal.Give(order(pos, "A BER - KIE"))}))
	mind.Observe(germany, pos, must(adj.Adjudicate(pos, adj.Rules{}, []adj.Order{order(pos, "A BUR - MUN")})))
	wantReply(t, e.Answer(france, says(deal.Apology)), deal.Reproach, "")
	wantReply(t, e.Answer(france, says(deal.Apology)), deal.Apology, "")
	if reply := e.Answer(england, says(deal.Complaint)); reply[0].Breach.Term.Kind != deal.Order {
		t.Errorf("it denies that it did not move: %+v", reply)
	}
}
