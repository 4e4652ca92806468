package compose

import (
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// fillResults reads the turn that a mail reports. The reader's news is worked out
// here from the turn's record, so it costs a deadline nothing and needs nothing
// stored. A mail whose news fails goes without it.
func (c *Composer) fillResults(p *page, name string, ref record.ResultsRef) error {
	var (
		turn  movemaker.Turn
		maker movemaker.Movemaker
	)
	err := c.Service.View(func(gs *game.Games) {
		g := gs.Peek(name)
		turn, maker = g.Turn(ref.Serial).Turn, g.Maker()
		for _, serial := range ref.Postal {
			p.Postal = append(p.Postal, defuse(g.EntryText(g.Entry(serial))))
		}
	})
	if err != nil {
		return err
	}
	report := turn.Report
	p.Warning, p.Headline, p.Story, p.URL = ref.Warning, report.Headline, report.Story, ref.URL
	p.Listing = strings.TrimSpace(wording.Paragraphs(ref.Header, strings.Trim(report.Listing, "\n")) + "\n" + ref.Closing)
	p.Rulings = slice.Filter(report.Rulings, func(r movemaker.Ruling) bool { return r.Seat == ref.Seat })
	if reporter, ok := maker.(movemaker.Reporter); ok && ref.Seat != "" {
		err = txn.Guard(func() (err error) {
			p.News, err = reporter.News(turn, ref.Seat)
			return err
		})
	}
	if err != nil {
		c.Service.Jobs.Log.Error("a player's news could not be told", "game", name, "error", err)
	}
	return nil
}
