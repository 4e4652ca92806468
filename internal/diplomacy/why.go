package diplomacy

import (
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/diplomacy/notation"
	"pbem.example/judge/internal/diplomacy/sandbox"
	"pbem.example/judge/internal/movemaker"
)

// A chain is what happened in one province in one phase, and what that turned on.
type chain struct {
	Phase        string
	Links, Other []link
}

type link struct{ Power, Order, Why string }

// why answers WHY. With no phase named it looks at the last movement phase and
// any played since.
func (p *position) why(r movemaker.Request) (movemaker.Answer, error) {
	var played []movemaker.PhaseID
	if r.History != nil {
		played = r.History.Phases()
	}
	if len(played) == 0 {
		return movemaker.Answer{}, p.maker.refuse("no_history", struct{ Game string }{r.Game})
	}
	place, phases, err := p.splitQuestion(r.Args, played)
	if err != nil {
		return movemaker.Answer{}, err
	}
	var answer struct {
		Province string
		Phases   []string
		Chains   []chain
	}
	var province adj.Province
	for _, id := range phases {
		account, err := p.maker.account(r, id)
		if err != nil {
			return movemaker.Answer{}, err
		}
		if province == adj.NoProvince {
			if province, err = p.rulebook.prepared.reader().Province(account.Voice.Position, place); err != nil {
				return movemaker.Answer{}, p.refuseName("no_province", place, err)
			}
		}
		c := chainOf(account, province)
		if answer.Phases = append(answer.Phases, c.Phase); len(c.Links) > 0 {
			answer.Chains = append(answer.Chains, c)
		}
	}
	answer.Province = explain.In(p.now.Board, province)
	return movemaker.Answer{Text: p.maker.say("why", answer)}, nil
}

// splitQuestion parts "St Petersburg Fall 1901" into the place and the phases meant.
func (p *position) splitQuestion(args string, played []movemaker.PhaseID) (place string, phases []movemaker.PhaseID, err error) {
	words := strings.Fields(strings.TrimRight(args, "?. "))
	for n := max(len(words)-5, 0); n < len(words); n++ {
		phase, ok := notation.FindPhase(strings.Join(words[n:], " "))
		if !ok {
			continue
		}
		id := movemaker.PhaseID(phase.String())
		if !slices.Contains(played, id) {
			return "", nil, p.maker.refuse("not_played", struct{ Phase, First, Last string }{
				explain.PhaseName(p.maker.words, phase), string(played[0]), string(played[len(played)-1]),
			})
		}
		return strings.TrimSuffix(strings.Join(words[:n], " "), " in"), []movemaker.PhaseID{id}, nil
	}
	since := len(played) - 1
	for since > 0 && !strings.HasSuffix(string(played[since]), "M") {
		since--
	}
	return strings.Join(words, " "), played[since:], nil
}

// account opens a played turn for the one who asks about it.
func (m *Movemaker) account(r movemaker.Request, id movemaker.PhaseID) (explain.Account, error) {
	turn, err := r.History.Turn(id)
	if err != nil {
		return explain.Account{}, err
	}
	before, result, err := m.reopen(turn)
	if err != nil {
		return explain.Account{}, err
	}
	return before.voice(before.asker(r)).Played(result), nil
}

// asker gives NoPower for a master or an onlooker.
func (p *position) asker(r movemaker.Request) adj.Power {
	power, _ := p.rulebook.prepared.power(r.Seat)
	return power
}

func chainOf(account explain.Account, province adj.Province) chain {
	pos := account.Voice.Position
	c := chain{Phase: explain.PhaseName(account.Voice.Words, pos.Phase)}
	first := account.Concerning(province)
	for n, i := range account.Chain(first) {
		r := &account.Rulings[i]
		l := link{pos.Board.PowerName(r.Written.Power), pos.Board.FormatOrder(explain.Shown(pos, r)), account.Why(i)}
		if n < len(first) {
			c.Links = append(c.Links, l)
		} else {
			c.Other = append(c.Other, l)
		}
	}
	return c
}

// try answers TRY.
func (p *position) try(r movemaker.Request) (movemaker.Answer, error) {
	trial := &sandbox.Trial{Position: p.now, Rules: p.rulebook.stored.Options, Reader: p.asker(r)}
	if err := trial.Read(p.rulebook.prepared.reader(), adj.NoPower, append([]string{r.Args}, r.Body...)); err != nil || len(trial.Entries) > maxOrders {
		return movemaker.Answer{}, p.maker.tooLong()
	}
	if len(trial.Entries) == 0 {
		return movemaker.Answer{}, p.maker.refuse("nothing_to_try", nil)
	}
	text, err := (&sandbox.Sandbox{Words: p.maker.words}).Tell(trial)
	return movemaker.Answer{Text: text}, err
}
