package order_test

import (
	"fmt"
	"log"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order"
)

func Example() {
	board := adjudicator.Standard()
	england, _ := board.FindPower("England")
	entries, err := order.NewReader(board).Read(board.Start(), england, []string{
		"Hello!",
		"Move the London fleet into the Chanel, please.",
		"F Edi - Nor",
		"Should Liverpool go to Wales?",
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range entries {
		fmt.Printf("%v: %s\n", e.Kind, e.Text)
		if e.Kind == order.Understood {
			fmt.Printf("  %s (%s) %v\n", board.FormatOrder(e.Read), order.Words(board, e.Read), e.Typos)
		}
		for _, p := range e.Provinces {
			fmt.Printf("  %s could be %s\n", e.Word, board.ProvinceName(p))
		}
	}
	// Output:
	// chat: Hello!
	// understood: Move the London fleet into the Chanel
	//   F LON - ENG (Fleet London moves to English Channel) [{Chanel English Channel}]
	// ambiguous: F Edi - Nor
	//   Nor could be North Sea
	//   Nor could be Norwegian Sea
	// remark: Should Liverpool go to Wales?
}
