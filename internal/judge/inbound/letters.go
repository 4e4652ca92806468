package inbound

import (
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// A heldLetter is a text of the writer's that waits to be sent as press.
type heldLetter struct {
	held    record.Held
	readers string
}

func (r *Request) heldLetters() (letters []heldLetter) {
	if !r.Proven() {
		return nil
	}
	for _, h := range r.Game().Record.Held {
		if h.Member != r.Member().ID || h.Seconded || h.Guessed {
			continue
		}
		if _, text := r.Actor.HeldMail(secret.Key{Kind: secret.Question, Ref: h.ID, Thread: h.Mail}); text != nil && text.Ambiguous() {
			letters = append(letters, heldLetter{h, text.Readers})
		}
	}
	return letters
}

// dropLetter takes "forget that letter to Italy" in a reply to any mail, if it fits just one
// held letter. It returns what is left of the line.
func (r *Request) dropLetter(line string) string {
	if r.Actor == nil || len(r.Game().Record.Held) == 0 {
		return line
	}
	reader, rest, drops := intent.CutDroppedLetter(line)
	if !drops {
		return line
	}
	letters := slice.Filter(r.heldLetters(), func(l heldLetter) bool { return reader == "" || intent.Names(l.readers, reader) })
	if len(letters) != 1 {
		return line
	}
	r.Game().Release(letters[0].held)
	r.Tell(game.Report{wording.Of("held.letter_dropped", ambiguity{Readers: letters[0].readers})})
	r.effects, r.dropped = r.effects|Changes, true
	if letters[0].held.Turn != 0 { // its orders kept the phase waiting
		r.instructed, r.toJudge = true, true
	}
	r.preview = append(r.preview, line)
	r.achieve()
	return rest
}
