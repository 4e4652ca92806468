package command

import (
	"regexp"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
	syntax "pbem.example/judge/parser/command"
)

func proposalRows() []row {
	const atTable = game.Members | game.WhileRunning
	return under(deadlinesTopic,
		row{ID: "propose", Forms: does("PROPOSE", propose), Reads: reads{Args: 9, Meant: intent.MeantAsProposal}, Right: atTable, Effect: inbound.Votes},
		row{ID: "vote", Forms: does("VOTE YES", vote(true)).Or("VOTE NO", vote(false)), Right: atTable, Effect: inbound.Votes},
	)
}

func propose(r *request, s statement) (err error) {
	kind, terms := intent.CutProposal(s.Args)
	p := record.Proposal{Kind: kind}
	switch {
	case kind == record.ExtensionProposal && terms != "":
		p.Deadline, err = extendedDeadline(r, terms)
	case kind == record.DrawProposal && terms != "":
		p.Draw, err = seatsOf(r.Game()).List(without(terms, "BETWEEN", "AMONG", "OF"))
	case kind == record.DrawProposal:
		p.Draw = r.Game().Record.SurvivorNames()
	case kind == "" || kind == record.ExtensionProposal || terms != "":
		err = r.Misused(s)
	}
	if err != nil {
		return err
	}
	return r.Report(r.Actor.Propose(p))
}

var extensionLead = regexp.MustCompile(`(?i)^(?:(to|until|till)|of|by|for)\s+`)

// extendedDeadline reads a length of time, which counts from the deadline, or a date.
func extendedDeadline(r *request, terms string) (time.Time, error) {
	lead := extensionLead.FindStringSubmatch(terms)
	terms = strings.TrimRight(extensionLead.ReplaceAllString(terms, ""), ".!?")
	if strings.Trim(terms, "+0123456789") == "" {
		return time.Time{}, wording.Refuse("proposal.no_unit", struct{ Number string }{wording.Excerpt(terms, 10)})
	}
	// "18:00" is a time of day, although it reads as a length too.
	if span, err := syntax.ParseDuration(terms, time.Hour); err == nil && (lead == nil || lead[1] == "") && !strings.Contains(terms, ":") {
		return timetable.Later(r.Game().Record.Timing.Deadline, r.Now()).Add(span), nil
	}
	at, err := syntax.ParseDate(terms, dates(r, r.Game()))
	return at, badDate(err)
}

func vote(yes bool) inbound.Handler {
	return func(r *request, s statement) error { return r.Report(r.Actor.Vote(r.ProposalID(s), yes)) }
}
