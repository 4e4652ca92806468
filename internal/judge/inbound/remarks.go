package inbound

import (
	"strings"

	"pbem.example/judge/internal/record"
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
	ignored := max(len(stray)-strayGuessed, 0)
	for _, line := range stray[:len(stray)-ignored] {
		guess, ok := lexicon.Likely(line)
		switch words := strings.Fields(line); {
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
	if len(quoted)+ignored > 0 {
		remarks = append(remarks, r.Word("stray", wording.Facts{Names: quoted, N: ignored}))
	}
	if g := r.Game(); !r.understood && r.Answer.mention == "" && g != nil && g.Record.Stage == record.Forming && g.Record.League == nil {
		remarks = append(remarks, r.words().Text(wording.Of("plain.to_start", struct{}{})))
	}
	if !r.understood {
		if remarks = append(remarks, r.Answer.mention); r.MayOrder() && r.Answer.mention == "" {
			remarks = append(remarks, r.Game().Sheet(r.Seat()).Holdings, r.words().Text(wording.Of("plain.pointers", struct{}{})))
		}
	}
	if m := r.handling.mail; len(m.message.Unread) > 0 && r.sender == m.sender {
		remarks = append(remarks, r.Word("unread_attachments", wording.Facts{Names: m.message.Unread[:min(len(m.message.Unread), strayQuoted)]}))
	}
	return remarks
}
