package judge

import (
	"regexp"
	"slices"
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

// standsAboveOrders reports whether the visitor's own orders stand further down.
func (v *visit) standsAboveOrders() bool {
	const mostRead = 40
	return slices.ContainsFunc(v.pending[:min(len(v.pending), mostRead)], func(s command.Statement) bool {
		return s.Name == "PHASE" || !isCommand(s) && isWritten(s) && v.readsAsOrder(s.Line)
	})
}

func meantAsEntry(v *visit, s command.Statement) bool {
	founds := s.Name == "CREATE" || strings.HasPrefix(s.Name, "PRACTI")
	short := founds && !strings.Contains(s.Args, " ")
	if v.mayOrder() && v.standsAboveOrders() {
		_, name := splitSeatAndGame(firstWord(s.Args))
		return short && shouted(s) || !founds && v.namesGame(s.Args) && name != v.g.Name
	}
	return v.member == nil || shouted(s) || short || v.namesGame(s.Args) || strings.HasPrefix(strings.ToLower(s.Args), "as ")
}

// meantAsPress errs towards press, since what stands under it must never be read
// as orders: only a rallying cry such as "Press on!" is let through.
func meantAsPress(_ *visit, s command.Statement) bool {
	return shouted(s) || !slices.Contains([]string{"ON", "ONWARD", "ONWARDS", "AHEAD", "FORWARD", "HOME"}, fold(firstWord(s.Args)))
}

func meantAsSignOn(v *visit, s command.Statement) bool { return v.table.breaks(s) || shouted(s) }

func meantAsResignation(v *visit, s command.Statement) bool {
	return s.Args == "" || shouted(s) || v.member == nil || v.member.Master && !v.member.Playing
}

func meantAsQuestion(v *visit, s command.Statement) bool {
	return v.seat == nil || shouted(s) || len(strings.Fields(s.Args)) <= 2 || v.namesGame(s.Args)
}

func meantAsHelp(v *visit, s command.Statement) bool {
	words, subject := len(strings.Fields(s.Args)), v.table.grammar.Split(s.Args)[0]
	return words <= 1 || words <= 3 && (shouted(s) || !v.mayOrder()) || isCommand(subject) && subject.Args == ""
}

func meantAsSetting(v *visit, s command.Statement) bool {
	return shouted(s) || strings.HasPrefix(s.Name, "SET ") || v.member != nil && v.member.Master && (!v.mayOrder() || len(strings.Fields(s.Args)) <= 1 || namesAddress(v, s))
}

func namesAddress(_ *visit, s command.Statement) bool {
	return shouted(s) || strings.Contains(s.Args, "@")
}

// yearFigures tells "Phase F1905M" from "Phase 2 of my plan".
var yearFigures = regexp.MustCompile(`\d\d`)

func namesPhase(_ *visit, s command.Statement) bool {
	return shouted(s) || yearFigures.MatchString(s.Args)
}

// meantAsLookup keeps "List of orders" and "Status quo" from being refused.
func meantAsLookup(v *visit, s command.Statement) bool {
	return s.Args == "" || shouted(s) || isFull(s.Args) || v.namesGame(s.Args) || !v.mayOrder() || !v.standsAboveOrders()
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
