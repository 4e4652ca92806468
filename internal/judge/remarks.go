package judge

import (
	"slices"
	"strings"
)

// The most stray lines that an answer quotes, and looks at for mistyped commands.
const (
	strayQuoted  = 5
	strayGuessed = 40
)

// remarks report what the judge did not act on.
func (v *visit) remarks() []string {
	var remarks, quoted []string
	ignored := max(len(v.stray)-strayGuessed, 0)
	for _, line := range v.stray[:len(v.stray)-ignored] {
		guess, ok := v.table.likely(line)
		switch words := strings.Fields(line); {
		case ok && guess.Exact:
			remarks = append(remarks, v.word("overlong", facts{Command: guess.Name, Text: v.table.usage(guess.Name)}))
		case ok:
			remarks = append(remarks, v.word("mistyped", facts{Text: guess.Typed, Command: guess.Name}))
		case v.table.spills(line):
			ignored++
		case len(words) > 1 && words[0] == "SET":
			remarks = append(remarks, v.word("no_such_setting", facts{Text: excerpt(line, 60)}))
		case len(quoted) < strayQuoted:
			quoted = append(quoted, excerpt(line, 60))
		default:
			ignored++
		}
	}
	if len(quoted)+ignored > 0 {
		remarks = append(remarks, v.word("stray", facts{Names: quoted, N: ignored}))
	}
	if r := v.table.byName[wishedFor(v.stray[:min(len(v.stray), strayGuessed)])]; r != nil && !v.understood {
		usage, help := v.table.helpFor(r)
		remarks = append(remarks, v.word("perhaps", facts{Command: usage, Text: help}))
	}
	if len(v.in.Unread) > 0 {
		remarks = append(remarks, v.word("unread_attachments", facts{Names: v.in.Unread[:min(len(v.in.Unread), strayQuoted)]}))
	}
	return remarks
}

// wishedFor names the command that plain English seems to ask for. It is only
// ever pointed out, never carried out.
func wishedFor(lines []string) string {
	wishes := map[string]string{
		"RESIGN": "RESIGN", "QUIT": "RESIGN",
		"JOIN": "JOIN", "PLAY": "PRACTICE", "WATCH": "OBSERVE",
		"HOLIDAY": "SET ABSENCE", "VACATION": "SET ABSENCE",
		"TELL": "PRESS", "MESSAGE": "PRESS",
		"DRAW": "SET DRAW", "CONCEDE": "SET CONCEDE",
		"EXTENSION": "SET DEADLINE", "MAP": "MAP", "WHY": "WHY",
	}
	words := strings.Fields(strings.Join(lines, " "))
	if i := slices.IndexFunc(words, func(word string) bool { return wishes[fold(word)] != "" }); i >= 0 {
		return wishes[fold(words[i])]
	}
	return ""
}
