package duel

import (
	"errors"
	"maps"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/smallgame"
)

// fighterRecord is one fighter's part of a round; a record holds both.
type fighterRecord struct {
	Seat    movemaker.SeatName `json:"seat"`
	Action  smallgame.Move     `json:"action,omitempty"`
	Effect  effect             `json:"effect,omitempty"`
	Stunned bool               `json:"stunned,omitempty"`
	Forfeit bool               `json:"forfeit,omitempty"`
}

type record struct {
	Deeds [2]fighterRecord `json:"deeds"`
}

func (p position) Play(_ movemaker.Label, orders map[movemaker.SeatName]movemaker.Orders) (movemaker.Played, error) {
	if p.fight.Over {
		return movemaker.Played{}, errors.New("the duel is over")
	}
	next := p
	var deeds [2]fighterRecord
	for i, f := range p.fight.Fighters {
		action, err := smallgame.Filed(orders[f.Seat], p.legal(i))
		if err != nil {
			return movemaker.Played{}, err
		}
		deeds[i] = fighterRecord{Seat: f.Seat, Action: action, Stunned: f.Stunned, Forfeit: action == reeling && !f.Stunned}
		next.fight.Fighters[i].Forfeit = deeds[i].Forfeit
	}
	if !next.anyBeaten() {
		next.exchange(&deeds)
	}
	next.fight.Over = next.anyBeaten() || p.fight.Round >= p.settings.Number("rounds")
	next.fight.Told = smallgame.Told{}
	maps.Copy(next.fight.Told, p.fight.Told)
	report := next.narrate(deeds, p.fight.stance)
	if !next.fight.Over {
		next.fight.Round++
	}
	report.Listing = next.drawing()
	return movemaker.Played{Next: next, Record: movemaker.Record{RawMessage: smallgame.Document(record{deeds})}, Report: report}, nil
}

func (p *position) exchange(deeds *[2]fighterRecord) {
	for i := range deeds {
		own, rival := &p.fight.Fighters[i], &p.fight.Fighters[1-i]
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
		p.fight.stance = stanceAfter(p.fight.stance, [2]smallgame.Move{deeds[0].Action, deeds[1].Action})
	}
}

// chiefEvent names what a round is remembered for, and who did it.
func chiefEvent(deeds [2]fighterRecord) (event string, actor int) {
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
func (p position) narrate(deeds [2]fighterRecord, before stance) movemaker.Report {
	event, actor := chiefEvent(deeds)
	seenBy := func(i int) facts {
		f := p.facts(i, deeds[i].Action)
		f.Answer = deeds[1-i].Action
		return f
	}
	f := seenBy(actor)
	report := movemaker.Report{Headline: p.game.Say("headline."+event, f)}
	sentences := []string{p.game.Tell(p.fight.Told, event, f)}
	switch {
	case p.fight.Over && !p.anyBeaten():
		report.Headline = p.game.Say("headline.time", f)
		sentences = append(sentences, p.game.Tell(p.fight.Told, "time", f))
	case !p.fight.Over && event == string(stunning):
		sentences = append(sentences, p.game.Tell(p.fight.Told, "stunned", f))
	case p.fight.stance != before:
		sentences = append(sentences, p.game.Tell(p.fight.Told, "stance", f))
	}
	report.Story = []string{strings.Join(sentences, " ")}
	for i, d := range deeds {
		if d.Action == reeling {
			continue
		}
		ruling := movemaker.Ruling{Seat: d.Seat, Written: string(d.Action), Order: string(d.Action), Words: p.game.Say("ruling", seenBy(i))}
		if p.fight.Fighters[i].Fallen {
			ruling.Failed, ruling.Why = true, p.game.Say("why.fallen", seenBy(i))
		} else if d.Effect != noAttack && d.Effect != hit {
			ruling.Failed, ruling.Why = d.Effect != stunning, p.game.Say("why."+string(d.Effect), seenBy(i))
		}
		report.Rulings = append(report.Rulings, ruling)
	}
	return report
}
