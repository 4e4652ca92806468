package club

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/conduct"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/league"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/rating"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// ownAddress is the one whose person a command is about.
func ownAddress(r *request) record.Address {
	if r.Actor != nil && r.Actor.Self() != "" {
		return r.Actor.Self()
	}
	return r.From
}

// mayWriteTo caps the mails besides its answer that a From line can cause.
func mayWriteTo(r *request, address record.Address) error {
	quota := txn.Quota{Key: "personal " + string(address), Limit: 6, Period: time.Hour}
	if r.Games.Tx.Spend(quota) > 0 {
		return wording.Refuse("club.capped", struct{ Limit int }{quota.Limit})
	}
	return nil
}

// sentApart ends a command whose real answer has gone to the person's own address. What it
// says tells nothing of them, since others may read it.
func sentApart(r *request) error {
	r.Say("club.sent_apart", wording.Facts{})
	r.Answer.Defer()
	return nil
}

func ownRecord(r *request, s statement) error {
	const mostListed = 50
	address := ownAddress(r)
	p := r.Games.Person(address)
	if s.Args != "" && !namesSender(r, s.Args) {
		return r.Refuse("record.private", wording.Facts{})
	}
	own := conduct.Of(r.Games.Tx, p)
	told := wording.Of("record", struct {
		Record conduct.Record
		Rating record.Rating
		Stays  []conduct.Stay
		More   int
	}{own, rating.Of(r.Games.Tx, p), own.Stays[:min(len(own.Stays), mostListed)], max(len(own.Stays)-mostListed, 0)})
	if r.OnlyToSender() {
		r.Answer.Topic = "topic.record"
		r.Tell(game.Report{told})
		return nil
	}
	if err := mayWriteTo(r, address); err != nil {
		return err
	}
	r.Games.Reply(address, r.Games.Draft(r.Word("topic.record", wording.Facts{}), r.Games.Service.Words.Text(told)))
	return sentApart(r)
}

// namesSender reports whether a word is the sender's address or, if only they read the
// answer, another of theirs.
func namesSender(r *request, word string) bool {
	named, _ := r.Games.Service.TypedAddress(strings.TrimRight(word, "."))
	return slices.Contains([]string{"me", "please"}, strings.ToLower(word)) || named == r.From ||
		r.OnlyToSender() && slices.Contains(r.Games.Person(r.From).Addresses, named)
}

func forgetMe(r *request, _ statement) error {
	if err := mayWriteTo(r, ownAddress(r)); err != nil {
		return err
	}
	person.AskToForget(r.Games, ownAddress(r), record.Thread{})
	return sentApart(r)
}

func disown(r *request, s statement) error {
	if !r.OnlyToSender() { // a refusal tells of their games
		return r.Refuse("disown.alone", wording.Facts{})
	}
	if err := mayWriteTo(r, ownAddress(r)); err != nil {
		return err
	}
	if err := person.AskToDisown(r.Games, ownAddress(r), intent.GameName(s.Args), record.Thread{}); err != nil {
		return err
	}
	return sentApart(r)
}

// rematch reads the name of the finished game or, in a reply to that, of the new one.
func rematch(r *request, s statement) error {
	name := nameIn(s.Args)
	g := r.Game()
	if named := r.Games.Peek(name); named != nil && (g == nil || named.Record.Stage == record.Over) {
		g, name = r.Games.Open(name), ""
	}
	var m *record.Member
	proven := false
	if g != nil && g.Record.League == nil {
		m, proven = memberIn(r, g)
	}
	// Whether someone is in a game is for them alone to read.
	if m == nil || g != r.Game() && !r.OnlyToSender() {
		return r.Refuse("rematch.which", wording.Facts{})
	}
	if !proven && g.Record.Stage == record.Over { // anything else is refused
		return askFirst(r, g.As(m), s)
	}
	host := g.As(m)
	if g == r.Game() {
		host.Seconded = r.Actor.Seconded
	}
	report, err := league.Rematch(host, name)
	if errors.Is(err, game.NeedsSecond) && g != r.Game() { // only the people of the request's own game can be asked
		return r.Refuse("rematch.which", wording.Facts{})
	}
	if err == nil {
		r.Did(inbound.Changes)
	}
	return r.Report(report, err)
}

// A share reads a number as a whole percentage, or refuses it.
type share func(text string) (percent int, err error)

func number(text string, most float64, fault wording.Reason) (float64, error) {
	written := strings.NewReplacer("%", "", ",", ".", "percent", "", "to ", "", "=", "").Replace(strings.ToLower(text))
	n, err := strconv.ParseFloat(strings.TrimSpace(written), 64)
	if err != nil || math.IsNaN(n) || n < 0 || n > most {
		return 0, wording.Refuse(fault, struct{ Written string }{wording.Excerpt(text, 40)})
	}
	return n, nil
}

// percentage refuses a fraction, which as 0.9 more likely means 90.
func percentage(text string) (int, error) {
	n, err := number(text, 100, "bar.not_a_percentage")
	if err == nil && n != math.Trunc(n) {
		err = wording.Refuse("bar.not_a_percentage", struct{ Written string }{wording.Excerpt(text, 40)})
	}
	return int(n), err
}

// ratio is njudge's, from 0 to 1.
func ratio(text string) (int, error) {
	if strings.Contains(text, "%") {
		return percentage(text)
	}
	n, err := number(text, 1, "bar.not_a_ratio")
	return int(math.Round(100 * n)), err
}

func restOf(read share) share {
	return func(text string) (int, error) {
		percent, err := read(text)
		return 100 - percent, err
	}
}

func setBar(bar game.Setting[int], read share) inbound.Handler {
	return func(r *request, s statement) error {
		percent, err := read(s.Args)
		if err != nil {
			return err
		}
		return r.Report(bar.Set(r.Actor, percent))
	}
}

func setUnrated(unrated bool) inbound.Handler {
	return func(r *request, _ statement) error { return r.Report(game.Unrated.Set(r.Actor, unrated)) }
}

func setDedication(r *request, s statement) error {
	return r.Refuse("unsupported.ratings", wording.Facts{Command: s.Name})
}
