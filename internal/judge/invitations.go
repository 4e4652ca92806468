package judge

import (
	"slices"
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

// answerInvitation takes a reply to an invitation as yes, unless it opens with a
// no. It returns the statements that are still to be run.
func (v *visit) answerInvitation(statements []command.Statement) []command.Statement {
	first := slices.IndexFunc(statements, isWritten)
	var words []string
	if first >= 0 {
		if r := v.table.row(statements[first]); r != nil && r.enters != nil && v.namesGame(statements[first].Args) {
			return statements
		}
		words = strings.Fields(statements[first].Line)
	}
	v.understood = true
	if len(words) > 0 && slices.Contains([]string{"NO", "NOT", "NOPE", "DECLINE", "SORRY", "CANCEL", "UNFORTUNATELY"}, fold(words[0])) {
		v.say("invitation.declined", facts{})
		v.replyKey.Kind = secret.Invitation
		return nil
	}
	_, wish := cutAs(words)
	if name, ok := v.g.roll().find(wish); ok {
		wish = string(name)
	} else if name, ok := v.g.roll().exact(strings.Join(words, " ")); ok {
		wish = string(name)
	} else {
		wish = ""
	}
	seat, err := v.chooseSeat(v.g, wish)
	if v.g.Stage == record.Over {
		err = v.refuse("denied.over", facts{})
	}
	if err != nil {
		v.refused, v.replyKey.Kind = true, secret.Invitation
		v.said = append(v.said, err.Error())
		return nil
	}
	if v.member.Name == "" {
		v.member.Name = excerpt(v.in.Name, maxName)
	}
	v.takeSeat(v.g, v.member, seat, v.proof)
	v.earned = true
	return keepIf(statements, func(s command.Statement) bool { return strings.HasPrefix(s.Name, "SET ") })
}
