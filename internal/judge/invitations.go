package judge

import (
	"cmp"
	"strings"
	"time"

	"pbem.example/judge/internal/judge/secret"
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
			v.replyKey.Kind = secret.Invitation
			v.say("invitation.open", facts{})
			return statements
		}
		words = append(words, strings.Fields(s.Line)...)
	}
	v.understood, v.replyKey.Kind = true, secret.Invitation
	if declines(words) {
		v.say("invitation.declined", facts{})
		return nil
	}
	seat, err := v.chooseSeat(v.g, v.g.roll().wishIn(words))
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
	v.takeSeat(v.g, m, seat, how)
	v.earned, v.replyKey = true, secret.Key{}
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

// wishIn finds the seat that words ask for: after "as", or all alone.
func (r roll) wishIn(words []string) string {
	if _, as := cutAs(words); as != "" {
		words = strings.Fields(as)
	} else if _, alone := r.exact(strings.Join(words, " ")); !alone {
		return ""
	}
	// In "as a newcomer" and "as I said", the letter names no seat.
	if name, taken := r.leading(words); taken > 0 && (len(fold(words[0])) > 1 || len(words) == 1) {
		return string(name)
	}
	return ""
}
