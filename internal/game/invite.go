package game

import (
	"cmp"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// Invite mails invitations. To a master who may not know the players, it reads
// the same whether or not an address is already in the game.
func (a *Actor) Invite(addresses []record.Address) (report Report, err error) {
	g, r := a.Game, a.Game.Record
	if err := a.May(Masters | UntilOver); err != nil {
		return nil, err
	}
	var sent, already []string
	for _, address := range addresses {
		m := r.MemberAt(address)
		if m != nil && !m.Invited && m.Playing {
			if g.ShowsPlayersTo(a.Member) {
				already = append(already, string(address))
			} else {
				sent = append(sent, string(address))
			}
			continue
		}
		invitations := txn.Quota{Key: "invites " + string(a.Member.Addresses[0]), Limit: maxInvitesPerDay, Period: 24 * time.Hour}
		if m == nil && len(r.Members) >= maxMembers || g.tx.Spend(invitations) > 0 {
			report = a.report("invite.capped", wording.Facts{Limit: maxInvitesPerDay, Text: string(address)})
			break
		}
		if m == nil {
			m = g.addMember(address)
			m.Invited = true
		}
		f := wording.Facts{Text: r.Title, Command: r.Settings.Comment, Yes: r.Stage == record.Running}
		if !r.Masked() || a.Member.Impartial() {
			f.Who = string(a.Member.Addresses[0])
		}
		q := g.Games.Draft(g.Word("topic.invitation", wording.Facts{}), g.Word("invitation", f))
		g.Mail(store.Reports, m, secret.Key{Kind: secret.Invitation}, q)
		sent = append(sent, string(address))
	}
	return append(report, g.Message("invited", wording.Facts{Names: sent, Others: already})), nil
}

// Accept takes up the actor's invitation.
func (a *Actor) Accept(who Applicant, wish movemaker.SeatName) (Report, error) {
	if a.Game.Record.Stage == record.Over {
		return a.refuse(GameOver, wording.Facts{})
	}
	seat, err := a.Game.chooseSeat(who.Address, wish)
	if err != nil {
		return nil, err
	}
	a.Member.Name = cmp.Or(a.Member.Name, wording.Excerpt(who.Name, MaxName))
	a.Member.Epoch++ // invitations are passed around
	return a.takeSeat(who.Address, wish, seat), nil
}
