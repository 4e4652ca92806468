package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/wording"
)

// answerUnfiled looks at a player's short mail of which nothing was filed. It says how to
// reach other players if it was meant for them, or has the game tell of what it names.
func (r *Request) answerUnfiled() {
	const mostWords = 25
	lines, text := r.unfiled, strings.Join(r.unfiled, "\n")
	if len(lines) == 0 || r.effects&^Offers != 0 && !r.dropped || r.handling.commands > 0 || len(strings.Fields(text)) > mostWords || r.Games.Tx.Spent() {
		return
	}
	r.Games.Tx.Charge(gistCost)
	w := r.Reader().Gist(lines)
	var guidance movemaker.Guidance
	if !w.ForPlayers && (w.Handling == 0 || w.Vague) {
		guidance = r.Game().Guide(r.Seat(), r.Addressees().WithoutPeople(text), r.offers)
	}
	switch {
	case guidance.Amends != "":
		r.offers, r.amended = nil, guidance.Amends
		r.tellGuidance(guidance)
	case w.ForPlayers && !r.Game().Record.Settings.Course:
		if !r.understood {
			r.Answer.notes = nil
		}
		r.understood, r.Answer.ShowOrders, r.Answer.stray = true, true, nil
		r.Tell(game.Report{wording.Of(w.Note, struct{}{})})
	case w.Handling != 0 && !w.Vague, slices.ContainsFunc(r.offers, givesOrder):
	case len(r.offers) > 0:
		r.sharpenDoubts(guidance.Offers)
	case (r.declined || r.mayGuess(lines) && !r.followsPress()) && (!r.seemsForMaster() || intent.IsBrief(lines)):
		r.tellGuidance(guidance)
	}
}

func givesOrder(o movemaker.Offer) bool { return o.Line != "" }

// sharpenDoubts asks about an order in the place of a question that only names its unit.
func (r *Request) sharpenDoubts(guesses []movemaker.Offer) {
	for _, guess := range guesses {
		if i := slices.IndexFunc(r.offers, func(o movemaker.Offer) bool { return o.Unit == guess.Unit }); i >= 0 {
			r.offers[i] = guess
		}
	}
}

func (r *Request) tellGuidance(guidance movemaker.Guidance) {
	if r.offer(guidance.Offers); len(guidance.Facts) > 0 {
		r.Answer.Alert(wording.Paragraphs(append([]string{r.words().Text(wording.Of("plain.named", struct{}{}))}, guidance.Facts...)...))
		if r.seemsForMaster() {
			r.Tell(game.Report{wording.Of("plain.for_a_person", struct{}{})})
		}
		r.understood, r.Answer.ShowOrders = true, true
	}
	if len(guidance.Offers) > 0 {
		r.Answer.notes = nil // they say that no order was found
	}
	if len(guidance.Facts)+len(guidance.Offers) > 0 {
		r.Answer.stray = nil
	}
}
