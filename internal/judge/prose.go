package judge

import (
	"strings"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// Many commands are English words, and players chat above their orders: "Watch
// out for Italy", "Practice makes perfect". These tests keep such a line from
// being taken for a command, which might leave the orders below it unread.

func firstWord(args string) string {
	word, _, _ := strings.Cut(args, " ")
	return word
}

func (v *visit) namesGame(args string) bool {
	_, name := splitSeatAndGame(firstWord(args))
	return validGameName(name) && v.tx.Game(name) != nil
}

func meantAsEntry(v *visit, s command.Statement) bool {
	short := !strings.Contains(s.Args, " ") && (s.Name == "CREATE" || strings.HasPrefix(s.Name, "PRACTI"))
	return v.member == nil || shouted(s) || short || v.namesGame(s.Args) || strings.HasPrefix(strings.ToLower(s.Args), "as ")
}

func meantAsSignOn(v *visit, s command.Statement) bool { return v.table.breaks(s) || shouted(s) }

func meantAsResignation(v *visit, s command.Statement) bool {
	return s.Args == "" || shouted(s) || v.member == nil || v.member.Master && !v.member.Playing
}

func meantAsQuestion(v *visit, s command.Statement) bool {
	return v.seat == nil || shouted(s) || len(strings.Fields(s.Args)) <= 2 || v.namesGame(s.Args)
}

func meantAsSetting(v *visit, s command.Statement) bool {
	return shouted(s) || strings.HasPrefix(s.Name, "SET ") || v.member != nil && v.member.Master && (!v.mayOrder() || len(strings.Fields(s.Args)) <= 1 || namesAddress(v, s))
}

func namesAddress(_ *visit, s command.Statement) bool {
	return shouted(s) || strings.Contains(s.Args, "@")
}

func namesPhase(_ *visit, s command.Statement) bool {
	return shouted(s) || strings.ContainsAny(s.Args, "0123456789")
}

// asked reports whether the mail replies to a question, which makes a bare YES
// or NO a command.
func asked(v *visit, _ command.Statement) bool { return v.key.Kind == secret.Question }

// askedWhich keeps a heading "Orders:" from answering any other question than
// whether a reply was press or orders.
func askedWhich(v *visit, s command.Statement) bool {
	if !asked(v, s) {
		return false
	}
	text := optional(record.Note[heldMail](v.ledger, heldTopic, v.g.heldKey(v.key.Ref)))
	return text != nil && text.Press != nil
}
