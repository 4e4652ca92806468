package inbound

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/parser/command"
)

// The grammar ends a text at its ENDPRESS, a SIGNOFF or the end of the mail. Its writer may have meant another place.

// EndAtNextPress cuts a text where another piece of press begins, and leaves that to be read next.
func (r *Request) EndAtNextPress(s command.Statement) command.Statement {
	s = r.pastSignOff(s)
	at := slices.IndexFunc(s.Body, r.Reader().OpensPress)
	if at < 0 || r.Games.Tx.Spent() {
		return s
	}
	// "Sorry, I mean" is no letter, nor is what only leads up to a pasted one, and the whole is refused.
	if above := strings.TrimSpace(strings.Join(s.Body[:at], " ")); len(strings.Fields(above)) <= 4 && !strings.ContainsAny(above, ".!?") || strings.HasSuffix(above, ":") {
		return s
	}
	// "Press to England and she will fold" may be a sentence.
	if _, _, err := r.Addressees().PressLine(r.Table().Lexicon.Split(s.Body[at])[0], &press.Recipients{AllBut: true}); err != nil {
		return s
	}
	r.Unwrap(command.Statement{Body: append(slices.Clone(s.Body[at:]), s.End)})
	s.Body, s.End = s.Body[:at], ""
	return s
}

// pastSignOff gives a text that a "Sign off" has cut short all its lines, if an ENDPRESS closes them.
func (r *Request) pastSignOff(s command.Statement) command.Statement {
	if s.End != "" || len(r.Pending) == 0 || !intent.EndsPress(r.Pending[0].Line) {
		return s
	}
	end := 1 + slices.IndexFunc(r.Pending[1:], func(next command.Statement) bool {
		return intent.EndsPress(next.Line) || next.Body != nil || r.Table().Lexicon.SignsOn(next)
	})
	if last := r.Pending[end]; end > 0 && intent.EndsPress(last.Line) && !intent.IsCommand(last) {
		s.Body, s.End, r.Pending = slices.Concat(s.Body, linesOf(r.Pending[:end])), last.Line, r.Pending[end+1:]
	}
	return s
}
