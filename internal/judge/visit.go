package judge

import (
	"errors"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// effect is what a mail has done, which decides whether it is in doubt.
type effect int

const (
	changes effect = 1 << iota // anything not named below
	filesOrders
	replacesOrders
	plans
	votes
	masters
	changesIdentity
)

// A visit is the part of a mail that acts as one person in one game, or as a
// stranger. It ends with one answer.
type visit struct {
	*hearing
	g      *game          // nil for a stranger
	member *record.Member // who is writing
	proof  proof
	// actor is whom commands act for, and seat their seat, if any. They differ
	// from the member's own after BECOME, and then actor may be nil.
	actor *record.Member
	seat  *record.Seat
	// became is the seat that BECOME named, and becameAt its place in the preview.
	became   movemaker.SeatName
	becameAt int

	key secret.Key
	// firstTurn and lastMove are the game's as the visit began.
	firstTurn, lastMove int
	// seconded is set while another person's confirmation is carried out.
	seconded bool

	pending    []command.Statement // what is still to be read
	lines      []string            // read, and waiting to be filed as orders
	effects    effect
	understood bool // a command or an order was found
	unsure     bool // the orders of this mail should not let the phase run early

	answer
}

func (h *hearing) newVisit() *visit { return &visit{hearing: h} }

// enter makes the rest of the visit a member's. What a stranger was told so far
// goes into the same answer.
func (v *visit) enter(g *game, member *record.Member, how proof) {
	v.g, v.member, v.proof = g, member, how
	v.actor, v.seat = member, g.seatOf(member)
	v.firstTurn, v.lastMove = g.Serial, g.LastMove
	v.key = secret.Key{Turn: g.Serial}
	if g.playedSince(v.at) {
		v.key.Turn--
	}
	if how >= byKey {
		v.proven = v.proven || how == byKey
		v.welcomeBack()
	}
}

// playedSince reports whether the last turn was played after a mail arrived, as
// happens to late mail after downtime. Its writer cannot have seen the results.
func (g *game) playedSince(arrived time.Time) bool {
	arrived = arrived.Add(time.Minute) // the mailbox has a clock of its own
	if !arrived.Before(g.Timing.Opened) {
		return false
	}
	last := optional(g.w.ledger.Turn(g.Name, g.Serial-1))
	return last != nil && arrived.Before(last.Played)
}

// runAll runs statements to their end, as a new visit from each command that
// enters a game.
func (v *visit) runAll(statements []command.Statement) {
	for statements = v.run(statements); len(statements) > 0; statements = v.run(statements) {
		v.finish()
		v = v.newVisit()
	}
	v.finish()
}

// run takes statements in order, and returns the rest from the first one that
// would make a member enter anew.
func (v *visit) run(statements []command.Statement) (rest []command.Statement) {
	v.pending = statements
	for len(v.pending) > 0 {
		s, r := v.classify(v.pending[0])
		if r != nil && v.member != nil && r.enters != nil && r.enters(s) {
			break
		}
		body := v.pending[0].Body
		v.pending = v.pending[1:]
		if r == nil {
			if len(body) > 0 {
				v.pending = append(v.table.grammar.Split(strings.Join(body, "\n")), v.pending...)
			}
			v.readLine(s)
		} else {
			v.perform(r, s)
		}
	}
	v.fileOrders()
	return v.pending
}

// classify finds a statement's row. English such as "Create a fleet in Brest"
// is an order first.
func (v *visit) classify(s command.Statement) (command.Statement, *row) {
	r := v.table.row(s)
	if r == nil || r.english && s.Args != "" && v.readsAsOrder(s.Line) || r.only != nil && !r.only(v, s) {
		return command.Statement{Line: s.Line}, nil
	}
	return s, r
}

func (v *visit) perform(r *row, s command.Statement) {
	v.understood = true
	if v.commands++; v.commands > maxCommands {
		v.say("too_many_commands", facts{Limit: maxCommands})
		v.pending = nil
		return
	}
	if r.afterOrders {
		v.fileOrders()
	}
	err := v.permit(r, s)
	if err != nil && r.denied != nil {
		r.denied(v)
	}
	if err == nil {
		err = r.run(v, s)
	}
	if refusal, ok := errors.AsType[movemaker.Refusal](err); ok {
		v.refused = true
		v.said = append(v.said, v.word("refused", facts{Command: v.table.quote(s), Text: string(refusal)}))
		if r.stops {
			v.skipRest()
		}
		return
	}
	check(err)
	v.effects |= r.effect
	v.earned = v.earned || v.proven && v.proof >= byKey
	v.preview = append(v.preview, strings.Join(append([]string{v.table.quote(s)}, s.Body...), "\n"))
	if v.g != nil && r.effect == masters {
		v.log.Info("a master's command", "game", v.g.Name, "command", s.Name)
	}
}

// skipRest leaves the rest of the mail unread, and says so if there is any.
func (v *visit) skipRest() {
	if slices.ContainsFunc(v.pending, isWritten) {
		v.say("rest_skipped", facts{})
	}
	v.pending = nil
	if v.member == nil {
		v.lines = nil
	}
}

// readLine keeps a line that is no command for the movemaker. A slip in PRESS or
// SIGNON must not turn what follows into orders, so those are caught first.
func (v *visit) readLine(s command.Statement) {
	guess, r := v.slip(s.Line)
	if r == nil || v.readsAsOrder(s.Line) {
		v.lines = append(v.lines, s.Line)
		return
	}
	v.understood, v.refused = true, true
	if guess.Exact {
		v.say("own_line", facts{Command: guess.Name, Text: v.table.usage(guess.Name)})
	} else {
		v.say("mistyped", facts{Text: guess.Typed, Command: guess.Name})
	}
	if r.ends == nil {
		v.skipRest()
		return
	}
	v.say("press.unread", facts{})
	for len(v.pending) > 0 && !v.table.breaks(v.pending[0]) {
		line := v.pending[0].Line
		if v.pending = v.pending[1:]; endsPress(line) {
			break
		}
	}
}

// idle reports whether the visit found nothing to act on.
func (v *visit) idle() bool { return !v.understood && len(v.notes)+len(v.alerts)+len(v.said) == 0 }

func (v *visit) word(name wording, f facts) string {
	if v.g != nil && f.Game == "" {
		return v.g.word(name, f)
	}
	return v.Judge.word(name, f)
}

// say adds a paragraph to the answer.
func (v *visit) say(name wording, f facts) { v.said = append(v.said, v.word(name, f)) }

// refuse says why a command cannot be carried out.
func (v *visit) refuse(name wording, f facts) error { return movemaker.Refusal(v.word(name, f)) }

// publish adds a paragraph to the answer and to the notice that everyone gets.
func (v *visit) publish(name wording, f facts) { v.publishText(v.word(name, f)) }

func (v *visit) publishText(text string) {
	v.said = append(v.said, text)
	v.news = append(v.news, text)
}
