package inbound

import (
	"slices"
	"strconv"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// assent reads the yes or no that opens a reply. People send orders as a reply to any
// mail, so above orders only a plain yes counts. Where much hangs on it, a loose one
// must also be all of its line.
func (r *Request) assent(statements []command.Statement, weighty bool) verdict.Assent {
	const mostRead = 40
	a := verdict.FindAssent(statements)
	instructs := func(s command.Statement) bool {
		return r.Reader().Command(s) != nil || intent.IsWritten(s) && r.IsOrder(s.Line)
	}
	// "Yes, but Paris to Gascony" takes a suggestion with one change.
	amends := a.Reserved && r.key.Kind == secret.Suggestion && r.IsOrder(a.Rest[0].Line)
	loose := a.Verdict == verdict.Yes && !a.Plain
	if a.Reserved && !amends || loose && (weighty && !a.Alone || slices.ContainsFunc(a.Rest[:min(len(a.Rest), mostRead)], instructs)) {
		return verdict.Assent{Rest: statements}
	}
	if a.Verdict != "" && !a.Alone {
		r.answered = append(r.answered, a.Rest[0].Line)
	}
	return a
}

// afterVote is the Ref in the key of the answer to a vote. A reply to that can change the
// vote, but "OK, thanks" does not.
const afterVote = 1

// keepVoteOpen lets a reply to the answer change the vote that the mail gave.
func (r *Request) keepVoteOpen() {
	if p := r.votedOn; p != nil && p.Kind != record.DrawProposal && !r.Member().Master && r.effects&^Votes == 0 && r.Answer.replyKey.Kind == secret.Plain {
		r.Answer.replyKey = secret.Key{Kind: secret.Proposal, Thread: p.ID, Ref: afterVote}
	}
}

// withVote spells out the vote in a reply to a proposal. The proposal's ID goes with
// it, so that it means the same if the mail is held.
func (r *Request) withVote(statements []command.Statement) []command.Statement {
	p, _ := r.Game().OpenProposal(r.key.Thread)
	draw := p != nil && p.Kind == record.DrawProposal
	read := statements
	if r.key.Ref == afterVote {
		r.votedOn, read = p, verdict.WithoutSecondThoughts(statements)
	}
	a := r.assent(read, draw || r.Member().Master)
	if a.Verdict == "" || draw && a.Verdict == verdict.Yes && (a.Nod || !a.Alone) { // only a yes and nothing else ends a game
		return statements
	}
	if r.key.Ref == afterVote && (!a.Alone || !a.Plain && verdict.Acknowledges(top(linesOf(statements[:len(statements)-len(a.Rest)])))) {
		return statements
	}
	r.votedOn = p
	name := "VOTE YES"
	if a.Verdict == verdict.No {
		name = "VOTE NO"
	}
	return slices.Insert(slices.Clone(a.Rest), 0, command.Statement{Name: name, Line: name, Args: strconv.Itoa(int(r.key.Thread))})
}

// ProposalID is that of the proposal which a vote is about, or 0 if nothing says.
func (r *Request) ProposalID(s command.Statement) uint32 {
	if id, err := strconv.ParseUint(s.Args, 10, 32); err == nil {
		return uint32(id)
	}
	if r.key.Kind == secret.Proposal {
		return r.key.Thread
	}
	return 0
}

// askForVote keeps a proposal before someone whose reply to it said nothing that the
// judge knows.
func (r *Request) askForVote() {
	if r.key.Kind != secret.Proposal || r.key.Ref == afterVote || r.understood {
		return
	}
	if _, closed := r.Game().OpenProposal(r.key.Thread); closed == nil {
		r.understood, r.Answer.replyKey, r.Answer.stray = true, r.key, nil
		r.Tell(game.Report{wording.Of("proposal.no_verdict", struct{}{})})
	}
}

func (r *Request) suggestionStands() bool {
	_, stands := r.Actor.Suggested(r.key, nil)
	return stands
}

// namesSuggestion reports whether a reply to some other mail opens by taking the last suggestion.
func (r *Request) namesSuggestion(statements []command.Statement) bool {
	return r.MayOrder() && len(r.Seat().Desk.Suggested) > 0 && verdict.TakesSuggestion(statements)
}

// withSuggestion turns a yes to the suggestion of a key into its orders. An exception that
// can only be offered keeps its unit out of them.
func (r *Request) withSuggestion(key secret.Key, statements []command.Statement) []command.Statement {
	a, excepted := r.assent(statements, true), verdict.CutException(statements)
	var offered []string
	if excepted != nil {
		for _, offer := range r.Game().TryReading(r.Seat(), movemaker.Orders{}, []string{excepted[0].Line}).Offers {
			offered = append(offered, offer.Line)
		}
	}
	_, stands := r.Actor.Suggested(key, nil)
	switch {
	case excepted != nil && r.IsOrder(excepted[0].Line), len(offered) > 0 && !slices.Contains(offered, ""):
		return r.takeSuggestion(key, verdict.Assent{Verdict: verdict.Yes, Rest: excepted}, offered)
	case a.Verdict == "" && excepted != nil && stands:
		r.understood, r.Answer.ShowOrders, r.Answer.replyKey = true, true, key
		r.Tell(game.Report{wording.Of("plain.suggestion_stands", struct{}{})})
		r.answered = append(r.answered, linesOf(statements[:len(statements)-len(excepted)+1])...)
		return statements
	case a.Verdict == "":
		return statements
	}
	return r.takeSuggestion(key, a, nil)
}

// ownLines are the lines that may be orders.
func (r *Request) ownLines(statements []command.Statement) (lines []string) {
	for _, s := range statements[:min(len(statements), game.MaxPlanLines)] {
		if r.Reader().Command(s) == nil {
			lines = append(lines, s.Line)
		}
	}
	return lines
}

func (r *Request) asksForRest(s command.Statement) bool {
	return verdict.TakesRest(s.Line, r.key.Kind == secret.Suggestion)
}

// takesRest reports whether a mail asks for the last suggestion where it has no order of its own.
func (r *Request) takesRest(statements []command.Statement) bool {
	if !r.MayOrder() || len(r.Seat().Desk.Suggested) == 0 || len(statements) > game.MaxPlanLines {
		return false
	}
	// Below prose, "for the rest" may be the end of a wrapped sentence.
	i := slices.IndexFunc(statements, r.asksForRest)
	return i >= 0 && !slices.ContainsFunc(statements[:i], func(s command.Statement) bool {
		return intent.IsWritten(s) && !phrase.IsGreeting(s.Line) && verdict.FindAssent([]command.Statement{s}).Verdict != verdict.Yes && !r.IsOrder(s.Line)
	})
}

// withRest fills up the orders on file, and those in the mail, from the last suggestion.
func (r *Request) withRest(statements []command.Statement) []command.Statement {
	key := r.key
	if key.Kind != secret.Suggestion {
		key = r.Actor.SuggestionKey()
	}
	a := verdict.Assent{Verdict: verdict.Yes, Rest: slices.DeleteFunc(slices.Clone(statements), r.asksForRest)}
	return r.takeSuggestion(key, a, r.Game().Sheet(r.Seat()).Orders)
}

// takeSuggestion answers the suggestion of a key. It gives way to the orders in kept and in
// the rest of the mail.
func (r *Request) takeSuggestion(key secret.Key, a verdict.Assent, kept []string) []command.Statement {
	lines, stands := r.Actor.Suggested(key, slices.Concat(kept, r.ownLines(a.Rest)))
	r.understood, r.Answer.ShowOrders = true, true
	switch {
	case a.Verdict == verdict.No:
		r.Tell(game.Report{wording.Of("offer.declined", struct{}{})})
		return a.Rest
	case !stands:
		r.Tell(game.Report{wording.Of("offer.gone", struct{}{})})
	}
	var orders []command.Statement
	for _, line := range lines {
		orders = append(orders, command.Statement{Line: line})
	}
	return slices.Concat(orders, []command.Statement{{}}, a.Rest)
}
