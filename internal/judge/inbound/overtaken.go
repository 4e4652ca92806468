package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

const reread wording.Name = "doubt.reread"

// overtaken says what has happened since the mail arrived that puts its orders in doubt,
// if anything has. A key does not settle the turn, since people reply to old mail.
func (r *Request) overtaken() wording.Name {
	switch {
	case r.proof < byKey || r.checked == r.Seat():
	case r.Actor.OrderedSince(r.Games.Tx.At):
		return "doubt.overtaken"
	case r.MayOrder() && r.Game().MayBeForLaterPhase(r.Seat(), r.orderLines):
		return reread
	}
	return ""
}

// orderLines lists the lines still to be read, up to the next command.
func (r *Request) orderLines() []string {
	end := slices.IndexFunc(r.Pending, func(s command.Statement) bool { return r.Reader().Command(s) != nil })
	if end < 0 {
		end = len(r.Pending)
	}
	return linesOf(r.Pending[:end])
}

// holdOvertaken holds the rest of an overtaken request if it would change the seat's
// desk. It reports whether it did.
func (r *Request) holdOvertaken() bool {
	doubt := r.overtaken()
	if doubt == "" {
		return false
	}
	g, lexicon, rest := r.Game(), r.Table().Lexicon, r.Pending
	if end := slices.IndexFunc(rest, r.Reader().Enters); end >= 0 {
		rest = rest[:end]
	}
	resigns := func(s command.Statement) bool { return lexicon.Is(intent.Resignation, s) && s.Args == "" }
	if i := slices.IndexFunc(rest, resigns); i >= 0 && doubt == reread {
		// Were that held too, the seat and its press would stay with someone who has left.
		if slices.ContainsFunc(slices.Concat(rest[:i], rest[i+1:]), intent.IsWritten) {
			r.Tell(game.Report{wording.Of("restored.only_resigned", struct{}{})})
		}
		r.Pending = slices.Concat(rest[i:i+1], r.Pending[len(rest):])
		return false
	}
	var lines []string
	weighty := false
	for i, s := range rest {
		if r.Reader().Command(s) == nil {
			lines = append(lines, linesOf(rest[i:i+1])...)
			continue
		}
		row := r.Table().Row(s.Name)
		// The seat that press is for may have changed hands in the time that was undone.
		weighty = weighty || row.Right == game.Players|game.WhileRunning && row.Effect != 0 || doubt == reread && lexicon.Is(intent.Press, s)
	}
	reading := g.TryReading(r.Seat(), movemaker.Orders{}, lines)
	if r.checked = r.Seat(); reading.Taken == 0 && !weighty {
		return false
	}
	// Orders among commands are shown as written, since a PHASE line changes what they mean.
	// So are those that do not all fit, which may be the sign of another phase.
	preview := txn.Must(g.Position().Review(r.Seat().Name, reading.Orders)).Orders
	if len(lines) < len(linesOf(rest)) || reading.Doubtful {
		preview = []string{strings.TrimSpace(strings.Join(r.Reader().WithoutPasswords(linesOf(rest)), "\n"))}
	}
	r.Pending = r.Pending[len(rest):]
	if r.Actor.For != r.Member() {
		rest = slices.Concat(lexicon.Split("BECOME "+string(r.Seat().Name)), rest)
	}
	text := record.HeldMail{Statements: r.Reader().Scrub(r.withSender(rest), r.hash)}
	question := wording.Paragraphs(r.words().Text(wording.Of(doubt, struct{ Phase string }{g.Record.Phase.Name})), r.question(text), r.Word("held.lapses", wording.Facts{}),
		r.Word("held.preview", wording.Facts{Names: r.handling.fit(preview)}))
	key := r.keep(record.Held{Member: r.Member().ID, Mail: r.handling.holdDigest(g, 0), Turn: g.Record.Serial}, text, true)
	r.Answer.questions = append(r.Answer.questions, heldQuestion{question, key})
	r.asks, r.understood, r.Answer.ShowOrders, r.handling.achieved = true, true, true, true
	return true
}
