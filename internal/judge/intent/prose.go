package intent

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// Many commands are English words, and players chat above their orders: "Watch
// out for Italy", "Practice makes perfect". These tests keep such a line from
// being taken for a command, which might leave the orders below it unread.

// NamesGame reports whether arguments begin with the name of a game.
func (r Reader) NamesGame(args string) bool {
	_, name := SplitSeatAndGame(phrase.FirstWord(args))
	return r.Context.IsGame(name)
}

// aboveOrders reports whether the writer's own orders stand further down.
func (r Reader) aboveOrders() bool {
	const mostRead = 40
	below := r.Context.Below()
	return r.Context.Writer().MayOrder && slices.ContainsFunc(below[:min(len(below), mostRead)], func(s command.Statement) bool {
		return r.Lexicon.Is(Phase, s) || !IsCommand(s) && IsWritten(s) && r.Context.IsOrder(s.Line)
	})
}

// MeantAsEntry tells JOIN, CREATE and their like from chat.
func MeantAsEntry(r Reader, s command.Statement) bool {
	founds, own := !r.Lexicon.Is(Entry, s), r.Context.Writer().Game
	short := founds && !strings.Contains(s.Args, " ")
	if r.aboveOrders() {
		_, name := SplitSeatAndGame(phrase.FirstWord(s.Args))
		return short && shouted(s) || !founds && r.NamesGame(s.Args) && name != own
	}
	return own == "" || shouted(s) || short || r.NamesGame(s.Args) || strings.HasPrefix(strings.ToLower(s.Args), "as ")
}

// MeantAsPress errs towards press, since what stands under it must never be read
// as orders: only a rallying cry such as "Press on!" is let through.
func MeantAsPress(_ Reader, s command.Statement) bool {
	return shouted(s) || !phrase.Among("ON ONWARD ONWARDS AHEAD FORWARD HOME", phrase.FirstWord(s.Args))
}

// MeantAsSignOn tells a sign-on from "Sign on the dotted line".
func MeantAsSignOn(r Reader, s command.Statement) bool { return r.Lexicon.Breaks(s) || shouted(s) }

// MeantAsResignation tells RESIGN from "Withdraw from Burgundy".
func MeantAsResignation(r Reader, s command.Statement) bool {
	w := r.Context.Writer()
	return s.Args == "" || shouted(s) || w.Game == "" || w.Master && !w.Playing
}

// MeantAsStop tells STOP from a player's "Stop!" above new orders.
func MeantAsStop(r Reader, s command.Statement) bool {
	return !r.Context.Writer().MayOrder || shouted(s) && !r.aboveOrders()
}

// MeantAsQuestion tells HISTORY from "History will judge me kindly".
func MeantAsQuestion(r Reader, s command.Statement) bool {
	return r.Context.Writer().Seat == "" || shouted(s) || len(strings.Fields(s.Args)) <= 2 || r.NamesGame(s.Args)
}

// MeantAsHelp tells HELP from "Help me into Munich".
func MeantAsHelp(r Reader, s command.Statement) bool {
	words, subject := len(strings.Fields(s.Args)), r.Lexicon.Split(s.Args)[0]
	return words <= 1 || words <= 3 && (shouted(s) || !r.Context.Writer().MayOrder) || IsCommand(subject) && subject.Args == ""
}

// MeantAsSetting tells a master's command from a player's chat.
func MeantAsSetting(r Reader, s command.Statement) bool {
	w := r.Context.Writer()
	return shouted(s) || SaysSet(s) || w.Master && (!w.MayOrder || len(strings.Fields(s.Args)) <= 1 || NamesAddress(r, s))
}

// NamesAddress tells I AM ALSO from "I am also worried".
func NamesAddress(_ Reader, s command.Statement) bool {
	return shouted(s) || strings.Contains(s.Args, "@")
}

var yearFigures = regexp.MustCompile(`\d\d`)

// NamesPhase tells "Phase F1905M" from "Phase 2 of my plan".
func NamesPhase(_ Reader, s command.Statement) bool {
	return shouted(s) || yearFigures.MatchString(s.Args)
}

// MeantAsLookup keeps "List of orders" and "Status quo" from being refused.
func MeantAsLookup(r Reader, s command.Statement) bool {
	return s.Args == "" || shouted(s) || IsFull(s.Args) || r.NamesGame(s.Args) || !r.aboveOrders() && !phrase.Among("IT THAT THIS THEM", s.Args)
}

// IsFull knows the word that asks for a longer list.
func IsFull(word string) bool { return strings.EqualFold(word, "full") }

// MeantAsBlock keeps "Try to hold Paris" from swallowing the lines below it.
func MeantAsBlock(r Reader, s command.Statement) bool {
	return s.Args == "" || shouted(s) || r.NamesGame(s.Args)
}

// MeantAsCondition tells an IF that a veteran meant from an English sentence: it
// has an ELSE or ENDIF of its own, or its condition can be read.
func MeantAsCondition(r Reader, s command.Statement) bool {
	const mostRead = 400
	depth, below := 0, r.Context.Below()
	for _, line := range below[:min(len(below), mostRead)] {
		c := r.Lexicon.Command(line)
		if c == nil {
			continue
		}
		if c.EndsPlan {
			break
		}
		if depth == 1 && (c.Keyword == record.EndIf || c.Keyword == record.Else) {
			return true
		}
		depth += c.Keyword.Nesting()
	}
	return r.Context.IsCondition(s.Args)
}

// Asked makes a bare YES or NO a command only in the reply to a question.
func Asked(r Reader, _ command.Statement) bool { return r.Context.Question() != NoQuestion }

// AskedWhich keeps a heading "Orders:" from answering any other question than
// whether a mail was press or orders.
func AskedWhich(r Reader, _ command.Statement) bool { return r.Context.Question() == PressOrOrders }

// Planned returns the command that a statement is under PHASE, or nil for an order
// or chat. An IF is a condition there, and English is an order although it fits no
// unit now.
func (r Reader) Planned(s command.Statement) *Command {
	c := r.Lexicon.Command(s)
	if c == nil || c.English && s.Args != "" && !r.NamesGame(s.Args) || c.Keyword == "" && c.Meant != nil && !c.Meant(r, s) {
		return nil
	}
	return c
}

// ClosesPlan reports whether a statement ends the lines under a PHASE or an IF.
func (r Reader) ClosesPlan(s command.Statement) bool {
	if c := r.Planned(s); c != nil {
		return c.EndsPlan || c.Enters(s)
	}
	_, slip := r.Slip(s.Line)
	return slip != nil
}

// MeantAsGroup tells GROUP from "Group hug!".
func MeantAsGroup(r Reader, s command.Statement) bool {
	return shouted(s) || s.Args == "" || r.Addressees().NamesMember(s.Args)
}
