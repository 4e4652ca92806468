package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/wording"
)

// answerUnfiled looks at a player's short mail of which nothing was filed. It says how to
// reach other players if it was meant for them, or has the game tell of what it names.
func (r *Request) answerUnfiled() {
	const mostWords = 25
	lines, text := r.unfiled, strings.Join(r.unfiled, "\n")
	if len(lines) == 0 || r.effects&^Offers != 0 || r.handling.commands > 0 || len(strings.Fields(text)) > mostWords || r.Games.Tx.Spent() {
		return
	}
	r.Games.Tx.Charge(gistCost)
	switch w := r.Reader().Gist(lines); {
	case w.ForPlayers && !r.Game().Record.Settings.Course:
		if !r.understood {
			r.Answer.notes = nil
		}
		r.understood, r.Answer.ShowOrders, r.Answer.stray = true, true, nil
		r.Tell(game.Report{wording.Of(w.Note, struct{}{})})
	case w.Handling != 0 && !w.Vague, slices.ContainsFunc(r.offers, givesOrder):
	case len(r.offers) > 0:
		r.sharpenDoubts(r.Game().Guide(r.Seat(), text, r.offers).Offers)
	case (r.declined || r.mayGuess(lines)) && (!r.seemsForMaster() || intent.IsBrief(lines)):
		r.tellGuidance(r.Game().Guide(r.Seat(), text, nil))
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
		// A question about the board leaves the judge's own question open.
		r.understood, r.toJudge, r.Answer.ShowOrders, r.asks = true, true, true, r.key.Kind == secret.Offer && !r.declined
	}
	if len(guidance.Facts)+len(guidance.Offers) > 0 {
		r.Answer.stray = nil
	}
}
