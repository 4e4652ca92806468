package game

import (
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/game/tally"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// Nobody is told who made a proposal, who has answered or how: only that it was made,
// and that it was carried.

// Why a proposal or a vote is refused.
const (
	TooManyProposals wording.Reason = "proposal.capped"
	NoExtension      wording.Reason = "proposal.not_later"
	ClockStopped     wording.Reason = "proposal.paused"
	ProposalClosed   wording.Reason = "proposal.closed"
	WhichProposal    wording.Reason = "proposal.which"
)

const maxProposalsPerWeek = 3 // of one member

// proposalTerms is the data of the wordings about a proposal.
type proposalTerms struct {
	Kind                   record.ProposalKind
	Phase, Deadline, Terms string
	Draw                   []movemaker.SeatName
	// Decides is set for a master whose yes is enough.
	Decides bool
}

// termsOf are those of a proposal for one reader, or with nil for all.
func (g *Game) termsOf(p *record.Proposal, m *record.Member) proposalTerms {
	t := proposalTerms{Kind: p.Kind, Phase: g.Record.Phase.Name, Deadline: wording.Time(p.Deadline, g.Record.ZoneOf(m)), Draw: p.Draw, Decides: decides(p, m)}
	t.Terms = g.text(wording.Of("proposal.terms", t))
	return t
}

// decides reports whether a member could do what is proposed by their own right.
func decides(p *record.Proposal, m *record.Member) bool {
	return m != nil && m.Master && p.Kind != record.DrawProposal
}

// mayAnswer reports whether a proposal is put to a member.
func (g *Game) mayAnswer(p *record.Proposal, m *record.Member) bool {
	seat := g.Record.SeatOf(m)
	return decides(p, m) || seat != nil && g.Record.Alive(seat)
}

// objection says why a proposal cannot take effect as the game stands, or returns nil.
func (g *Game) objection(p *record.Proposal) error {
	switch r, extends := g.Record, p.Kind == record.ExtensionProposal; {
	case p.Kind == record.PauseProposal && r.Paused:
		return g.Refuse(AlreadyPaused, wording.Facts{})
	case p.Kind == record.ResumeProposal && !r.Paused:
		return g.Refuse(NotPaused, wording.Facts{})
	case extends && r.Paused:
		return wording.Refuse(ClockStopped, struct{}{})
	case extends && (!p.Deadline.After(r.Timing.Deadline) || !p.Deadline.After(g.tx.Now)):
		return wording.Refuse(NoExtension, struct{ Deadline string }{g.Time(r.Timing.Deadline)})
	}
	return nil
}

// Propose puts the Kind, Deadline and Draw of a proposal to the others, with the actor's
// own yes as a player. One that is open already only gets that yes.
func (a *Actor) Propose(p record.Proposal) (Report, error) {
	g, r := a.Game, a.Game.Record
	if err := a.mayPropose(&p); err != nil {
		return nil, err
	}
	open := slices.IndexFunc(r.Proposals, func(other *record.Proposal) bool {
		return other.Kind == p.Kind && other.Deadline.Equal(p.Deadline) && slices.Equal(other.Draw, p.Draw)
	})
	if open >= 0 {
		return a.vote(r.Proposals[open], true)
	}
	// A pause has only one proposal to resume, which no cap may stand in the way of.
	quota := txn.Quota{Key: fmt.Sprintf("proposals %s %d", r.Name, a.For.ID), Limit: maxProposalsPerWeek, Period: 7 * 24 * time.Hour}
	asked := slice.Filter(r.Present(), func(m *record.Member) bool { return m != a.For && m != a.Member && g.mayAnswer(&p, m) })
	if p.Kind != record.ResumeProposal && len(asked) > 0 && g.tx.Spend(quota) > 0 {
		return nil, wording.Refuse(TooManyProposals, struct{ Limit int }{quota.Limit})
	}
	p.ID = g.service.Keys.Digest(fmt.Sprint(r.Name, r.Serial, g.tx.At.Unix(), p.Kind, p.Deadline.Unix(), p.Draw))
	r.Proposals = append(r.Proposals, &p)
	for _, m := range asked {
		terms := g.termsOf(&p, m)
		q := g.Draft(m, g.text(wording.Of("proposal.topic", terms)), g.text(wording.Of("proposal.ask", terms)), g.DeadlineLine(m))
		q.Footer = g.text(wording.Of("proposal.footer", terms))
		g.Mail(store.Reports, m, secret.Key{Kind: secret.Proposal, Thread: p.ID}, q)
	}
	var report Report
	if len(asked) > 0 {
		report = Report{wording.Of("proposal.made", g.termsOf(&p, a.Member))}
	}
	voted, err := a.vote(&p, true)
	return append(report, voted...), err
}

// mayTakePart refuses all but survivors and masters.
func (a *Actor) mayTakePart() error {
	if err := a.May(Members | WhileRunning); err != nil || a.For.Master {
		return err
	}
	return a.mayVote()
}

// mayPropose checks a proposal and its proposer, and rounds its deadline.
func (a *Actor) mayPropose(p *record.Proposal) error {
	g := a.Game
	err := a.mayTakePart()
	switch {
	case err != nil:
	case p.Kind == record.DrawProposal:
		err = g.checkDraw(p.Draw)
	case p.Kind == record.ExtensionProposal:
		err, p.Deadline = a.checkDate(p.Deadline), g.RoundUp(p.Deadline)
	}
	if err != nil {
		return err
	}
	return g.objection(p)
}

// vote files the actor's answer as a player, if they are one.
func (a *Actor) vote(p *record.Proposal, yes bool) (Report, error) {
	g := a.Game
	switch {
	case a.Seat() == nil || !g.Record.Alive(a.Seat()):
		return Report{wording.Of("proposal.open", g.termsOf(p, a.Member))}, nil
	case p.Kind == record.DrawProposal && yes:
		return a.VoteDraw(p.Draw)
	case p.Kind == record.DrawProposal:
		return a.WithdrawDraw()
	}
	if p.Agreed = slices.DeleteFunc(p.Agreed, func(id record.MemberID) bool { return id == a.For.ID }); !yes {
		return Report{wording.Of("proposal.against", g.termsOf(p, a.Member))}, nil
	}
	if p.Agreed = append(p.Agreed, a.For.ID); tally.Unanimous(g.Record, p) {
		return a.Publish(g.carry(p)), nil
	}
	return Report{wording.Of("proposal.for", g.termsOf(p, a.Member))}, nil
}

// OpenProposal finds an open proposal by its ID, or with 0 the only one.
func (g *Game) OpenProposal(id uint32) (*record.Proposal, error) {
	open := slice.Filter(g.Record.Proposals, func(p *record.Proposal) bool { return (id == 0 || p.ID == id) && g.objection(p) == nil })
	switch len(open) {
	case 0:
		return nil, wording.Refuse(ProposalClosed, struct{}{})
	case 1:
		return open[0], nil
	}
	return nil, wording.Refuse(WhichProposal, struct{}{})
}

// Vote answers an open proposal, which 0 names if it is the only one.
func (a *Actor) Vote(id uint32, yes bool) (Report, error) {
	g := a.Game
	if err := a.mayTakePart(); err != nil {
		return nil, err
	}
	p, err := g.OpenProposal(id)
	switch {
	case err != nil:
		return nil, err
	case !g.mayAnswer(p, a.For):
		return nil, a.mayVote()
	case yes && decides(p, a.For):
		return a.Publish(g.carry(p)), nil
	}
	return a.vote(p, yes)
}

// carry puts a proposal into effect, and returns the news of it.
func (g *Game) carry(p *record.Proposal) wording.Message {
	r := g.Record
	switch p.Kind {
	case record.ExtensionProposal:
		g.setDeadline(p.Deadline)
	case record.PauseProposal:
		r.Paused = true
	case record.ResumeProposal:
		r.Paused = false
		g.extendClock()
	case record.DrawProposal: // carried by [Game.countVotes]
	}
	r.Proposals = slices.DeleteFunc(r.Proposals, func(other *record.Proposal) bool { return other == p })
	terms := g.termsOf(p, nil)
	terms.Deadline = g.Time(r.Timing.Deadline)
	return wording.Of("proposal.carried", terms)
}

// settleProposals drops those that events have overtaken, and carries those whose last
// objector has left.
func (g *Game) settleProposals() {
	for _, p := range slices.Clone(g.Record.Proposals) {
		if g.Record.Stage == record.Running && g.objection(p) == nil && tally.Unanimous(g.Record, p) {
			g.Announce(nil, g.Word("topic.notice", wording.Facts{}), g.text(g.carry(p)))
		}
	}
	g.Record.Proposals = slices.DeleteFunc(g.Record.Proposals, func(p *record.Proposal) bool {
		return g.Record.Stage != record.Running || g.objection(p) != nil
	})
}
