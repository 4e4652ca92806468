package adjudicator_test

import (
	"fmt"
	"log"

	"pbem.example/judge/adjudicator"
)

// unit finds the unit in a province.
func unit(p *adjudicator.Position, province string) adjudicator.Unit {
	u, _ := p.UnitAt(place(p, province).Province)
	return u
}

func place(p *adjudicator.Position, name string) adjudicator.Place {
	at, err := p.Board.ParsePlace(name)
	if err != nil {
		log.Fatal(err)
	}
	return at
}

func Example() {
	board := adjudicator.Standard()
	p := board.Start()
	paris, burgundy := unit(p, "Paris"), place(p, "Burgundy")

	result, err := adjudicator.Adjudicate(p, adjudicator.Rules{}, []adjudicator.Order{
		paris.Move(burgundy),
		unit(p, "Marseilles").SupportMove(paris, burgundy),
		unit(p, "Munich").Move(burgundy),
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range result.Rulings[:3] {
		fmt.Print(board.FormatOrder(r.Played), ": ", r.Outcome)
		if r.By != adjudicator.None {
			fmt.Printf(" (%s, %d against %d, %s)", r.Cause, r.Strength, r.Against, board.FormatOrder(result.Rulings[r.By].Played))
		}
		fmt.Println()
	}
	fmt.Println("next:", result.Next.Phase)
	// Output:
	// A PAR - BUR: succeeded (prevailed, 2 against 1, A MUN - BUR)
	// A MAR S A PAR - BUR: succeeded
	// A MUN - BUR: bounced (outmatched, 1 against 2, A PAR - BUR)
	// next: F1901M
}

func ExampleLegalOrders() {
	p := adjudicator.Standard().Start()
	for _, o := range adjudicator.LegalOrders(p, adjudicator.Rules{}, place(p, "STP").Province) {
		fmt.Println(p.Board.FormatOrder(o))
	}
	// Output:
	// F STP/SC H
	// F STP/SC - BOT
	// F STP/SC - FIN
	// F STP/SC - LVN
	// F STP/SC S A MOS - LVN
	// F STP/SC S A WAR - LVN
}

// An order keeps the labels it was written with, since rule sets differ on wrong ones.
func ExampleCheck() {
	p := adjudicator.Standard().Start()
	france, _ := p.Board.FindPower("France")
	fleetParis := adjudicator.Order{
		Kind: adjudicator.Move,
		Unit: adjudicator.Unit{Type: adjudicator.Fleet, Place: place(p, "PAR")},
		To:   place(p, "PIC"),
	}
	for _, name := range []string{"datc", "njudge"} {
		rules, _ := adjudicator.FindRules(name)
		rulings, _ := adjudicator.Check(p, rules, france, []adjudicator.Order{fleetParis})
		w := rulings[0].Rewrites[0]
		fmt.Printf("%s: %s becomes %s (%s, by %s)\n", name, p.Board.FormatOrder(w.Before), p.Board.FormatOrder(w.After), w.Reason, w.Option)
	}
	// Output:
	// datc: F PAR - PIC becomes A PAR - PIC (label_corrected, by wrong_label)
	// njudge: F PAR - PIC becomes A PAR H (wrong_type, by wrong_label)
}

func ExampleRules_With() {
	rules, _ := adjudicator.FindRules("2000")
	rules, _ = rules.With("illegal_order", "hold_unsupported")
	fmt.Println(rules)

	_, err := rules.With("paradox", "coin_toss")
	fmt.Println(err)
	// Output:
	// 2000 illegal_order=hold_unsupported
	// unknown value "coin_toss" for paradox: choose from szykman, needed_fleet, any_fleet
}

func ExampleWorkspace_Try() {
	p := adjudicator.Standard().Start()
	vienna, warsaw := unit(p, "VIE"), unit(p, "WAR")

	var w adjudicator.Workspace
	for _, to := range []string{"GAL", "BOH"} {
		endings, _ := w.Try(p, adjudicator.Rules{}, []adjudicator.Order{vienna.Move(place(p, to)), warsaw.Move(place(p, "GAL"))})
		for i, u := range p.Units {
			if u == vienna {
				fmt.Printf("sent to %s, it ends in %s\n", to, p.Board.PlaceName(endings[i].Place))
			}
		}
	}
	// Output:
	// sent to GAL, it ends in Vienna
	// sent to BOH, it ends in Bohemia
}

func ExampleNewBoard() {
	spec := adjudicator.Standard().Spec()
	spec.Name = "tunnel"
	spec.Borders = append(spec.Borders, adjudicator.BorderSpec{Type: adjudicator.Army, From: "LON", To: []string{"PIC"}})
	_, err := adjudicator.NewBoard(spec)
	fmt.Println(err)
	// Output: one-way army border: LON lists PIC, but PIC does not list LON
}
