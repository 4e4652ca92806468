package duel

import (
	"errors"
	"maps"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/smallgame"
)

// A deed is one fighter's part of a round; a record holds both.
type deed struct {
	Seat    movemaker.SeatName `json:"seat"`
	Action  smallgame.Move     `json:"action,omitempty"`
	Effect  effect             `json:"effect,omitempty"`
	Stunned bool               `json:"stunned,omitempty"`
	Forfeit bool               `json:"forfeit,omitempty"`
}

type record struct {
	Deeds [2]deed `json:"deeds"`
}

func (p position) Play(_ movemaker.Label, orders map[movemaker.SeatName]movemaker.Orders) (movemaker.Played, error) {
	if p.Over {
		return movemaker.Played{}, errors.New("the duel is over")
	}
	next := p
	var deeds [2]deed
	for i, f := range p.Fighters {
		action, err := smallgame.Filed(orders[f.Seat], p.legal(i))
		if err != nil {
			return movemaker.Played{}, err
		}
		deeds[i] = deed{Seat: f.Seat, Action: action, Stunned: f.Stunned, Forfeit: action == reeling && !f.Stunned}
		next.Fighters[i].Forfeit = deeds[i].Forfeit
	}
	if !next.anyBeaten() {
		next.exchange(&deeds)
	}
	next.Over = next.anyBeaten() || p.Round >= p.settings.Number("rounds")
	next.Told = smallgame.Told{}
	maps.Copy(next.Told, p.Told)
	report := next.narrate(deeds, p.stance)
	if !next.Over {
		next.Round++
	}
	report.Listing = next.drawing()
	return movemaker.Played{Next: next, Record: movemaker.Record{RawMessage: smallgame.Document(record{deeds})}, Report: report}, nil
}

func (p *position) exchange(deeds *[2]deed) {
	for i := range deeds {
		own, rival := &p.Fighters[i], &p.Fighters[1-i]
		deeds[i].Effect = strike(deeds[i].Action, deeds[1-i].Action, p.settings["clash"] == "on")
		rival.Fallen, rival.Stunned = deeds[i].Effect == hit, deeds[i].Effect == stunning
		if action := deeds[i].Action; action != reeling {
			habits := map[smallgame.Move]int{}
			maps.Copy(habits, own.Habits)
			habits[action]++
			own.Habits = habits
		}
	}
	if !p.anyBeaten() {
		p.stance = p.after([2]smallgame.Move{deeds[0].Action, deeds[1].Action})
	}
}

// chiefEvent names what a round is remembered for, and who did it.
func chiefEvent(deeds [2]deed) (event string, actor int) {
	switch {
	case deeds[0].Forfeit && deeds[1].Forfeit:
		return "both-forfeit", 0
	case deeds[0].Effect == hit && deeds[1].Effect == hit:
		return "both-fall", 0
	}
	for i, d := range deeds {
		switch {
		case d.Forfeit:
			return "forfeit", i
		case d.Effect != noAttack && d.Effect != tooSlow:
			return string(d.Effect), i
		case deeds[1-i].Stunned:
			return "spared", i
		}
	}
	if deeds[0].Action == deeds[1].Action {
		return "mirror", 0
	}
	return "circling", 0
}

// narrate reports the round that led to the position.
func (p position) narrate(deeds [2]deed, before stance) movemaker.Report {
	event, actor := chiefEvent(deeds)
	seenBy := func(i int) facts {
		f := p.facts(i, deeds[i].Action)
		f.Answer = deeds[1-i].Action
		return f
	}
	f := seenBy(actor)
	report := movemaker.Report{Headline: p.box.Say("headline."+event, f)}
	sentences := []string{p.box.Tell(p.Told, event, f)}
	switch {
	case p.Over && !p.anyBeaten():
		report.Headline = p.box.Say("headline.time", f)
		sentences = append(sentences, p.box.Tell(p.Told, "time", f))
	case !p.Over && event == string(stunning):
		sentences = append(sentences, p.box.Tell(p.Told, "stunned", f))
	case p.stance != before:
		sentences = append(sentences, p.box.Tell(p.Told, "stance", f))
	}
	report.Story = []string{strings.Join(sentences, " ")}
	for i, d := range deeds {
		if d.Action == reeling {
			continue
		}
		ruling := movemaker.Ruling{Seat: d.Seat, Written: string(d.Action), Order: string(d.Action), Words: p.box.Say("ruling", seenBy(i))}
		if p.Fighters[i].Fallen {
			ruling.Failed, ruling.Why = true, p.box.Say("why.fallen", seenBy(i))
		} else if d.Effect != noAttack && d.Effect != hit {
			ruling.Failed, ruling.Why = d.Effect != stunning, p.box.Say("why."+string(d.Effect), seenBy(i))
		}
		report.Rulings = append(report.Rulings, ruling)
	}
	return report
}
