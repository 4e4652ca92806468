package judge

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/judge/secret"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/store"
)

// invite mails invitations. To a master who may not know the players, it reads
// the same whether or not an address is already in the game.
func invite(v *visit, s command.Statement) error {
	g := v.g
	addresses, err := v.addresses(s.Args)
	if err != nil {
		return err
	}
	var sent, already []string
	for _, address := range addresses {
		m := g.memberAt(address)
		if m != nil && !m.Invited && m.Playing {
			if v.mayKnowPlayers(g) {
				already = append(already, string(address))
			} else {
				sent = append(sent, string(address))
			}
			continue
		}
		if m == nil && len(g.Members) >= maxMembers || v.spend(quota{"invites " + string(v.member.Addresses[0]), maxInvitesPerDay, 24 * time.Hour}) > 0 {
			v.say("invite.capped", facts{Limit: maxInvitesPerDay, Text: string(address)})
			break
		}
		if m == nil {
			m = g.addMember(address)
			m.Invited = true
		}
		f := facts{Text: g.Title, Command: g.Settings.Comment, Yes: g.Stage == record.Running}
		if !g.masked() || impartial(v.member) {
			f.Who = string(v.member.Addresses[0])
		}
		q := v.openLetter(g.word("topic.invitation", facts{}), g.word("invitation", f))
		g.mail(store.Reports, m, secret.Key{Kind: secret.Invitation}, q)
		sent = append(sent, string(address))
	}
	v.say("invited", facts{Names: sent, Others: already})
	return nil
}

// answerInvitation takes a reply to an invitation as yes, unless it says no or
// asks a question first. It returns the statements that are still to be run.
func (v *visit) answerInvitation(statements []command.Statement) []command.Statement {
	const weighed = 3 // lines: a greeting may stand above the answer
	written := keepIf(statements, isWritten)
	var words []string
	for _, s := range written[:min(len(written), weighed)] {
		s, r := v.classify(s)
		if r != nil && r.enters != nil && v.namesSeatAndGame(firstWord(s.Args)) {
			return statements
		}
		if r != nil && r.topic == asking {
			v.replyKey.Kind, v.footer = secret.Invitation, v.word("footer.invited", facts{})
			v.say("invitation.open", facts{})
			return statements
		}
		if r == nil || !r.secret && !r.joining {
			words = append(words, strings.Fields(s.Line)...)
		}
	}
	v.understood, v.replyKey.Kind, v.footer = true, secret.Invitation, v.word("footer.invited", facts{})
	if declines(words) {
		v.say("invitation.declined", facts{})
		return nil
	}
	wish := v.g.roll().wishIn(words)
	if wish == "" && onlyAsks(words) {
		v.say("invitation.asked", facts{})
		v.say("invitation.open", facts{})
		return nil
	}
	seat, err := v.chooseSeat(v.g, wish)
	if v.g.Stage == record.Over {
		err = v.refuse("denied.over", facts{})
	}
	if err != nil {
		v.refused = true
		v.said = append(v.said, v.word("refused", facts{Command: "JOIN", Text: err.Error()}))
		return nil
	}
	// A newcomer has just entered, and may set a password without being asked again.
	m, how := v.member, byKey
	if m.Invited {
		how = byPassword
	}
	m.Name = cmp.Or(m.Name, excerpt(v.in.Name, maxName))
	m.Epoch++ // invitations are passed around
	v.pending = statements
	v.takeSeat(v.g, m, seat, how)
	v.earned, v.replyKey, v.footer = true, secret.Key{}, ""
	return keepIf(statements, func(s command.Statement) bool {
		r := v.table.row(s)
		return r != nil && (r.joining || how == byPassword && strings.HasPrefix(s.Name, "SET "))
	})
}

// declines errs towards no, which a second reply mends: a seat taken by mistake
// holds up a whole game.
func declines(words []string) bool {
	for _, word := range words {
		switch fold(word) {
		case "YES", "ACCEPT", "CONFIRM", "JOIN", "SET", "SURE", "OK":
			return false
		case "NO", "NOT", "NOPE", "DECLINE", "SORRY", "CANCEL", "UNFORTUNATELY", "CANT", "CANNOT", "DONT", "WONT", "RESIGN", "UNSUBSCRIBE", "STOP":
			return true
		}
	}
	return false
}

// wishIn finds the seat that words ask for: the only one that they name, other
// than in "anything but France" or "greetings from England".
func (r roll) wishIn(words []string) string {
	var wish movemaker.SeatName
	for i := range words {
		name, taken := r.leading(words[i:])
		alone := len(words) == 1
		if taken == 0 || !alone && fold(strings.Join(words[i:i+taken], "")) != fold(string(name)) || i > 0 && among("BUT NOT EXCEPT FROM IN", words[i-1]) {
			continue
		}
		if wish != "" && wish != name {
			return ""
		}
		wish = name
	}
	return string(wish)
}

// onlyAsks reports whether words are a question, with no yes in them.
func onlyAsks(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, "?") }) &&
		!slices.ContainsFunc(words, func(word string) bool { return among(yesWords+" JOIN", word) })
}
