package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/wording"
)

// The most stray lines that an answer quotes, and looks at for mistyped commands.
const (
	strayQuoted  = 5
	strayGuessed = 40
)

// remarks report what the judge did not act on.
func (r *Request) remarks() []string {
	var remarks, quoted []string
	stray, lexicon := r.unanswered(), r.Table().Lexicon
	looked := min(len(stray), strayGuessed)
	if less := slices.Concat(lexicon.LessSignature(stray[:looked], r.names()...), stray[looked:]); r.understood || len(less) > 0 {
		stray = less
	}
	ignored := max(len(stray)-strayGuessed, 0)
	for _, line := range stray[:len(stray)-ignored] {
		guess, ok := lexicon.Likely(line)
		switch words := strings.Fields(line); {
		case r.understood && r.isForMaster(line):
			remarks = append(remarks, r.notToMaster(line))
		case ok && guess.Exact:
			remarks = append(remarks, r.Word("overlong", wording.Facts{Command: guess.Name, Text: r.Table().usage(guess.Name)}))
		case ok:
			remarks = append(remarks, r.Word("mistyped", wording.Facts{Text: guess.Typed, Command: guess.Name}))
		case lexicon.MayShowPassword(line):
			ignored++
		case len(words) > 1 && words[0] == "SET":
			remarks = append(remarks, r.Word("no_such_setting", wording.Facts{Text: wording.Excerpt(line, 60)}))
		case len(quoted) < strayQuoted:
			quoted = append(quoted, wording.Excerpt(line, 60))
		default:
			ignored++
		}
	}
	// A letter that names a unit is no stray line, and has not been delivered either.
	if i := slices.IndexFunc(top(r.unfiled), r.isForMaster); i >= 0 && !slices.Contains(r.Answer.stray, r.unfiled[i]) {
		remarks = append(remarks, r.notToMaster(r.unfiled[i]))
	}
	switch f := (wording.Facts{Names: quoted, N: ignored}); {
	case len(quoted)+ignored == 0:
	case r.understood && (r.instructed || r.effects != 0):
		remarks = append(remarks, r.Word("stray", f))
	default:
		remarks = append(remarks, r.Word("unclear", f))
	}
	if !r.understood {
		remarks = append(append(remarks, r.Answer.mention), r.whatNext()...)
	}
	if m := r.handling.mail; len(m.message.Unread) > 0 && r.sender == m.sender {
		remarks = append(remarks, r.Word("unread_attachments", wording.Facts{Names: m.message.Unread[:min(len(m.message.Unread), strayQuoted)]}))
	}
	return remarks
}

// mentionLaterTurn tells whoever writes of their next turn how to send orders ahead.
func (r *Request) mentionLaterTurn(lines []string) {
	g := r.Game()
	if !slices.ContainsFunc(top(lines), r.Reader().IsForLaterTurn) || g.Record.Settings.Course {
		return
	}
	if _, err := g.Planner(); err == nil {
		r.Answer.Add(r.words().Text(wording.Of("plain.later_turn", struct{}{})))
	}
}

// isForMaster reports whether a line is a message that names the master as its reader, or a
// question for a person beside orders.
func (r *Request) isForMaster(line string) bool {
	if r.Actor == nil || r.Member().Master || r.Table().Lexicon.MayShowPassword(line) {
		return false
	}
	if r.effects&FilesOrders != 0 && strings.HasSuffix(line, "?") && intent.IsForAPerson([]string{line}) && !intent.Inquires([]string{line}) {
		return true
	}
	s := r.Addressees().Salutation(line, addressee.OpensParagraph, nil)
	return s.Sure && len(s.Seats) > 0 && !s.ToPlayers() && len(strings.Fields(s.Rest)) > 4 && !phrase.Says(s.Rest, "ORDERS MOVES")
}

func (r *Request) notToMaster(line string) string {
	return r.words().Text(wording.Of("plain.not_to_master", ambiguity{Text: wording.Excerpt(line, 60)}))
}
