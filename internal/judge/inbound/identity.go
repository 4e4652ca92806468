package inbound

import (
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// proof is how a sender has shown who they are. A stranger has none.
type proof int

const (
	// byAddress is a From line alone. It is enough to join, and for nothing else.
	byAddress proof = iota + 1
	// byDoubtfulKey is a key that is void or came from another address. What
	// it would do is tried out, and never kept.
	byDoubtfulKey
	byKey
	// byPassword also stands for having just entered the game, and for a
	// confirmed mail.
	byPassword
)

// answerRequest takes a reply to a request that belongs to no game. The key proves
// that its writer reads the request's address, which alone gets the answer.
func (h *handling) answerRequest(request record.Request) (answered bool) {
	r := h.request()
	given := verdict.Read(r.Reader(), h.mail.statements, verdict.Asking{}).Verdict
	if given == "" && slices.ContainsFunc(h.mail.statements, h.table.Lexicon.SurelyCommand) {
		return person.Silenced(h.games, r.From)
	}
	if given == "" {
		if _, orders := h.withoutKey(h.mail.statements); orders {
			return true
		}
	}
	h.proven = string(request.Address)
	switch given {
	case verdict.Yes:
		if err := r.Report(person.Accept(h.games, request)); err != nil {
			r.sayRefused(string(given), err)
		}
	case verdict.No:
		r.Tell(game.Report{person.Decline(h.games, request)})
	default:
		if h.repeats = h.isRepeat(string(request.Address)); !h.repeats {
			person.Ask(h.games, request, request.By, r.sender.Thread)
		}
		return true
	}
	r.From, r.understood, h.achieved = request.Address, true, true
	r.finish()
	return true
}

// identify takes the mail's first statements under its key, or else as from the
// seats at its address. From the first command that enters a game, such as
// SIGNON, it goes on under that.
func (h *handling) identify(key secret.Key, keyed bool) {
	if key.Kind == secret.Request {
		if request := person.Find(h.games, key); request != nil && h.answerRequest(*request) || person.Silenced(h.games, h.mail.sender.Address) {
			return
		}
		keyed = false
	}
	r, statements, lexicon := h.request(), h.mail.statements, h.table.Lexicon
	var member *record.Member
	if g := h.games.Open(key.Game); g != nil {
		member = g.Record.Member(key.Member)
	}
	inGame := member != nil && !member.Left
	switch {
	case key.Kind == secret.Press && slices.ContainsFunc(statements, lexicon.Breaks):
		// What stands before the sign-on was perhaps meant as press.
		first := slices.IndexFunc(statements, lexicon.Breaks)
		if slices.ContainsFunc(statements[:first], intent.IsWritten) {
			r.Say("press.not_relayed", wording.Facts{})
		}
		statements = statements[first:]
		if g := h.games.Open(key.Game); inGame {
			if alert := h.voidIfShown(g, member, key); alert != "" {
				g.Tell(member, g.Word("topic.notice", wording.Facts{}), alert)
			}
		}
	case inGame && h.isAnothers(key):
		if statements = h.underAnothersKey(key, statements); len(statements) == 0 {
			return
		}
	case inGame:
		prose := slices.ContainsFunc(statements, func(s command.Statement) bool { return intent.IsWritten(s) && !lexicon.SurelyCommand(s) })
		if prose && key.Kind == secret.Plain && h.games.Open(key.Game).Record.League != nil {
			// Orders in a reply to a league's mail are meant for a board, whose key it is not.
			if statements, answered := h.withoutKey(statements); answered {
				if len(statements) > 0 {
					h.request().runAll(statements)
				}
				return
			}
		}
		if statements = h.underKey(key, statements); len(statements) == 0 {
			return
		}
	case key.Kind == secret.Press:
		h.refuse(h.word("key.dead", wording.Facts{Game: key.Game}), r.words().Text(wording.Of("key.dead_press", struct{ Restored bool }{h.games.Rereading()})), r.displacement(key))
		return
	default:
		if keyed && !slices.ContainsFunc(statements, intent.IsCommand) {
			r.Say("key.dead", wording.Facts{Game: key.Game})
		}
		var answered bool
		if statements, answered = h.withoutKey(statements); answered && len(statements) == 0 {
			return
		}
		if text := r.displacement(key); text != "" {
			r.understood = true
			r.Answer.Add(text)
		}
	}
	r.runAll(statements)
}

// displacement reports a sender whose key shows that a restore has undone their coming into
// a game, and returns what they are told. For anyone else it is empty.
func (r *Request) displacement(key secret.Key) string {
	g := r.Games.Open(key.Game)
	if g == nil || g.Record.Stage != record.Running || g.Record.Member(key.Member) != nil || g.Record.HasTurn(key.Era, key.Turn) ||
		!r.ProvesSender() || g.MemberOf(r.From) != nil {
		return ""
	}
	return r.words().Text(g.Displaced(r.From, ""))
}

// othersCopied lists who else got the mail, besides the judge and the member.
func (h *handling) othersCopied(g *game.Game, member *record.Member) []string {
	return slice.Filter(h.mail.message.Recipients, func(to string) bool {
		return !h.games.Service.IsOwn(to) && to != h.mail.message.From && !g.WritesFrom(member, record.Address(to))
	})
}

// voidIfShown voids all a member's keys if the mail shows one to other people, and
// returns the alert.
func (h *handling) voidIfShown(g *game.Game, member *record.Member, key secret.Key) string {
	if key.Epoch != member.Epoch || len(h.othersCopied(g, member)) == 0 {
		return ""
	}
	g.VoidKeys(member)
	h.achieved = true // no cap may bring the key back
	return g.Word("key.leaked", wording.Facts{})
}

// doubt says why what a keyed mail did must wait for a confirmation, if it must.
func (r *Request) doubt() wording.Name {
	switch {
	case r.proof == byDoubtfulKey && !r.Game().WritesFrom(r.Member(), r.From):
		return "doubt.address"
	case r.effects == 0 || r.proof == byPassword:
		return ""
	case r.proof == byDoubtfulKey:
		return "doubt.void"
	case r.key.Turn > r.firstTurn && (r.effects != Seats || !r.wasCurrent):
		return "doubt.ahead" // the database was restored from a backup
	case r.key.Turn < r.lastMove:
		return "doubt.old"
	case r.stale() && r.effects&(ReplacesOrders|Votes|mastering) != 0:
		return "doubt.stale"
	case r.effects&ChangesIdentity != 0:
		return "doubt.identity"
	case !r.Game().WritesFrom(r.Member(), r.From):
		return "doubt.address"
	case r.effects&FilesOrders != 0 && r.headsOtherGame():
		return "doubt.other_game"
	}
	return ""
}

// stale reports whether the mail answers one of an earlier turn, and so may have
// been meant for that turn.
func (r *Request) stale() bool { return r.key.Turn < r.firstTurn }

// underKey runs statements as the key's member, and takes it all back to hold
// and ask if what they did is in doubt. It returns those left for a later game.
func (h *handling) underKey(key secret.Key, statements []command.Statement) (rest []command.Statement) {
	r := h.keyedRequest(key)
	switch {
	case key.Kind != secret.Press && r.takesRest(statements):
		statements = r.withRest(statements)
	case key.Kind == secret.Press && !r.leavesThread(statements):
		r.replyToPress(h.mail.message.Text, statements)
		return nil
	case key.Kind == secret.Invitation && !r.Member().Playing && r.proof != byKey:
		r.holdInvitation(statements)
		return nil
	case key.Kind == secret.Invitation && !r.Member().Playing:
		statements = r.answerInvitation(statements)
	case key.Kind != secret.Suggestion && key.Kind != secret.Press && r.namesSuggestion(statements):
		statements = r.withSuggestion(r.Actor.SuggestionKey(), statements)
	case key.Kind == secret.Question:
		statements = r.withVerdict(statements)
	case key.Kind == secret.Offer:
		statements = r.withOffers(statements)
	case key.Kind == secret.Proposal:
		statements = r.withVote(statements)
	case key.Kind == secret.Suggestion:
		statements = r.withSuggestion(key, statements)
	}
	rest = r.run(statements)
	if r.considerUnread(); r.idle() && len(rest) > 0 {
		return rest
	}
	r.understood = r.understood || len(rest) > 0
	r.askForVote()
	r.answerUnfiled()
	if !r.understood && !r.dropped && len(r.Answer.said) > 0 { // any reply gives an abandoned seat back
		r.understood, r.Answer.ShowOrders = true, true
	}
	doubt := r.doubt()
	if doubt == "" {
		r.finish()
		return rest
	}
	h.games.Discard()
	h.achieved = false
	h.keyedRequest(key).hold(record.HeldMail{Statements: statements[:len(statements)-len(rest)]}, r, doubt)
	return rest
}

func (h *handling) keyedRequest(key secret.Key) *Request {
	g, r := h.games.Open(key.Game), h.request()
	a := g.As(g.Record.Member(key.Member))
	a.InMastersRole = key.Kind == secret.Press && key.Reader == record.AsMaster
	if !g.Record.HasTurn(key.Era, key.Turn) {
		r.wasCurrent = g.NoteUndoneTurn(key)
		key.Turn = g.Record.Serial + 1
	}
	// The question about a mail from a new address can be answered from there: its key went
	// to the address on file, as the first one did.
	held, _ := a.HeldMail(key)
	if key.Epoch == a.Member.Epoch && (held.From == r.From || g.WritesFrom(a.Member, r.From)) {
		var read record.Address
		for _, address := range a.Member.Addresses {
			if key.To == h.games.Service.Keys.Digest(string(address)) {
				read = address
			}
		}
		twin := g.TwinLine(a.Member)
		a.Prove(read)
		r.enter(a, byKey)
		r.Answer.Alert(twin)
	} else {
		r.enter(a, byDoubtfulKey)
	}
	r.key, r.keyed = key, true
	r.Answer.Alert(h.voidIfShown(g, a.Member, key))
	return r
}

// withoutKey holds orders and letters that come with no secret, and asks about them each
// seat of the sender's that they fit. Lines just above a sign-on are moved below it
// instead.
//
// Anyone can seat an address in a game of their own, and add theirs beside it. So only
// the sender's own address is asked, and only in the games that it has answered, if any fit.
func (h *handling) withoutKey(statements []command.Statement) (rest []command.Statement, answered bool) {
	lexicon, from := h.table.Lexicon, h.mail.sender.Address
	if first := slices.IndexFunc(statements, lexicon.SurelyCommand); first >= 0 && lexicon.SignsOn(statements[first]) {
		return slices.Concat(statements[first:first+1], statements[:first], statements[first+1:]), false
	}
	unproven := func(name string) *Request {
		g, r := h.games.Open(name), h.request()
		r.enter(g.As(g.MemberOf(from)), byDoubtfulKey)
		for _, own := range append(h.games.Person(from).Addresses, from) {
			if r.Member().Has(own) {
				r.only = own
			}
		}
		return r
	}
	ofAddress := func(s command.Statement) bool {
		return intent.IsCommand(s) && h.table.Row(s.Name).OfAddress && lexicon.SurelyCommand(s)
	}
	var fits []*Request
	games := h.games.Of(from)
	// A key that proves nothing any more still says which game is meant.
	if key, _ := h.key(); key.Game != "" {
		if g := h.games.Peek(key.Game); g != nil && g.Record.League == nil {
			games = slice.Filter(games, func(name string) bool { return name == key.Game })
		}
	}
	for _, name := range games {
		if r := unproven(name); r.Game().Record.Stage == record.Running && r.Member().Playing {
			r.run(slices.DeleteFunc(slices.Clone(statements), ofAddress))
			if r.considerUnread(); r.effects&aboutOrders != 0 || len(r.Answer.questions) > 0 {
				fits = append(fits, r)
			}
		}
		h.games.Discard()
		h.commands = 0
	}
	if len(fits) == 0 {
		return statements, false
	}
	if answering := slice.Filter(fits, func(r *Request) bool { return !r.Member().Unproven }); len(answering) > 0 {
		// A game that has only just begun may be the one that is meant.
		fits = slice.Filter(fits, func(r *Request) bool { return !r.Member().Unproven || len(r.Game().Record.Players()) > 1 })
	}
	// These have a cap of their own, so that no other forgery uses it up.
	keyless := txn.Quota{Key: "keyless " + string(from), Limit: h.games.Service.Config.Limits.AnswersPerHour, Period: time.Hour}
	h.achieved = h.games.Tx.Spend(keyless) == 0
	held := slices.DeleteFunc(slices.Clone(statements), ofAddress)
	for _, tried := range fits {
		doubt := wording.Name("doubt.keyless")
		if len(tried.Answer.questions) > 0 && tried.effects&FilesOrders == 0 {
			doubt = "doubt.keyless_letter"
		}
		unproven(tried.Game().Record.Name).hold(record.HeldMail{Statements: held[:len(held)-len(tried.Pending)]}, tried, doubt)
	}
	return slices.Concat(slice.Filter(statements, ofAddress), fits[0].Pending), true
}
