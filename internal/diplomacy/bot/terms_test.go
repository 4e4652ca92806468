package bot

import (
	"slices"
	"strings"
	"testing"

	adj "pbem.example/judge/adjudicator"
)

func unitIn(p *adj.Position, province string) adj.Unit {
	at, _ := p.Board.FindProvince(province)
	u, _ := p.UnitAt(at)
	return u
}

func TestKeepsToItsTerms(t *testing.T) {
	p := scene(t, "F1903M", "France: A SPA, F MAO, A BUR, SPA", "England: F POR, POR", "Germany: A RUH")
	belgium, _ := p.Board.ParsePlace("BEL")
	promise := unitIn(p, "BUR").SupportMove(unitIn(p, "RUH"), belgium)
	d, err := DecideUnder(request(p, "France"), Terms{Peace: []adj.Power{unitIn(p, "POR").Power}, Promised: []adj.Order{promise}})
	if err != nil || !slices.ContainsFunc(d.Orders, promise.Equal) {
		t.Fatalf("orders %v: %v", d.Orders, err)
	}
	for _, o := range d.Orders {
		if text := p.Board.FormatOrder(o); strings.HasSuffix(text, "- POR") {
			t.Errorf("%s breaks the peace", text)
		}
	}
}

func TestATrustedSupportRaisesTheScore(t *testing.T) {
	p := scene(t, "F1903M", "France: A SPA, SPA", "England: F MAO", "Germany: A POR, POR")
	help := unitIn(p, "MAO").SupportMove(unitIn(p, "SPA"), unitIn(p, "POR").Place)
	score := func(trust float64) float64 {
		a, err := Appraise(request(p, "France"), Terms{Expected: []Expectation{{Power: help.Power, Trust: trust, Orders: []adj.Order{help}}}})
		if err != nil {
			t.Fatal(err)
		}
		return a.Score
	}
	if doubted, trusted := score(0), score(1); trusted <= doubted {
		t.Errorf("%.2f with the support, %.2f without", trusted, doubted)
	}
}

func TestAJointPlanCrossesSupports(t *testing.T) {
	p := scene(t, "F1903M", "France: A SPA, SPA", "Italy: F MAO", "England: F POR, POR")
	r := request(p, "France")
	r.Effort = 3000 // enough to see that England has reason to stay
	joint, err := PlanWith(r, Terms{}, unitIn(p, "MAO").Power)
	if err != nil {
		t.Fatal(err)
	}
	result, err := adj.Adjudicate(p, adj.Rules{}, slices.Concat(joint.Own, joint.Partner))
	if err != nil || len(result.Dislodgements) != 1 {
		t.Errorf("Portugal stands against %+v: %v", joint, err)
	}
}

func TestOpensWithinItsTerms(t *testing.T) {
	p := adj.Standard().Start()
	galicia, _ := p.Board.FindProvince("GAL")
	rumania, _ := p.Board.ParsePlace("RUM")
	r := request(p, "Russia")
	for _, terms := range []Terms{
		{KeepOut: []adj.Province{galicia}},
		{KeepOut: []adj.Province{galicia}, Promised: []adj.Order{unitIn(p, "SEV").Move(rumania)}}, // no listed opening fits
	} {
		for r.Seed = range 10 {
			d, err := DecideUnder(r, terms)
			if err != nil || slices.ContainsFunc(d.Orders, func(o adj.Order) bool { return o.To.Province == galicia }) ||
				terms.Promised != nil && !slices.ContainsFunc(d.Orders, terms.Promised[0].Equal) {
				t.Fatalf("under %+v: %+v, %v", terms, d.Orders, err)
			}
		}
	}
}
