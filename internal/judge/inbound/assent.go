package inbound

import (
	"slices"
	"strconv"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// assent reads the yes or no that opens a reply. People send orders as a reply to any
// mail, so above orders only a plain yes counts. Where much hangs on it, a loose one
// must also be all of its line.
func (r *Request) assent(statements []command.Statement, weighty bool) intent.Assent {
	const mostRead = 40
	a := intent.FindAssent(statements)
	instructs := func(s command.Statement) bool {
		return r.Reader().Command(s) != nil || intent.IsWritten(s) && r.IsOrder(s.Line)
	}
	// "Yes, but Paris to Gascony" takes a suggestion with one change.
	amends := a.Reserved && r.key.Kind == secret.Suggestion && r.IsOrder(a.Rest[0].Line)
	loose := a.Verdict == intent.Yes && !a.Plain
	if a.Reserved && !amends || loose && (weighty && !a.Alone || slices.ContainsFunc(a.Rest[:min(len(a.Rest), mostRead)], instructs)) {
		return intent.Assent{Rest: statements}
	}
	if a.Verdict != "" && !a.Alone {
		r.answered = append(r.answered, a.Rest[0].Line)
	}
	return a
}

// withVote spells out the vote in a reply to a proposal. The proposal's ID goes with
// it, so that it means the same if the mail is held.
func (r *Request) withVote(statements []command.Statement) []command.Statement {
	p, _ := r.Game().OpenProposal(r.key.Thread)
	draw := p != nil && p.Kind == record.DrawProposal
	a := r.assent(statements, draw || r.Member().Master)
	if a.Verdict == "" || draw && a.Verdict == intent.Yes && (a.Nod || !a.Alone) { // only a yes and nothing else ends a game
		return statements
	}
	name := "VOTE YES"
	if a.Verdict == intent.No {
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
	if r.key.Kind != secret.Proposal || r.understood {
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

// withSuggestion turns a yes to a suggestion into its orders.
func (r *Request) withSuggestion(statements []command.Statement) []command.Statement {
	a := r.assent(statements, true)
	if a.Verdict == "" {
		return statements
	}
	var own []string
	for _, s := range a.Rest[:min(len(a.Rest), game.MaxPlanLines)] {
		if r.Reader().Command(s) == nil {
			own = append(own, s.Line)
		}
	}
	lines, stands := r.Actor.Suggested(r.key, own)
	r.understood, r.Answer.ShowOrders = true, true
	switch {
	case a.Verdict == intent.No:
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
