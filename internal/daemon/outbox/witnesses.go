package outbox

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/mail"
)

const (
	// several is how many unrelated players a refusal must hit to be the account's.
	several = 3
	// recentMails is how far back witnesses are looked for: players whose mail
	// the server took, and which has not come back.
	recentMails = 100
)

// related reports whether two addressees are one person.
func related(a, b record.Addressee) bool {
	return a.Address == b.Address || a.Game == b.Game && a.Member == b.Member
}

func among(players []record.Addressee, one record.Addressee) bool {
	return slices.ContainsFunc(players, func(other record.Addressee) bool { return related(one, other) })
}

// people counts those who are not related, directly or through others.
func people(players []record.Addressee) (n int) {
	for rest := slices.Clone(players); len(rest) > 0; n++ {
		for person := []record.Addressee{rest[0]}; len(person) > 0; {
			same := func(a record.Addressee) bool { return among(person, a) }
			found := slice.Filter(rest, same)
			rest = slices.DeleteFunc(rest, same)
			person = found
		}
	}
	return n
}

func addressees(mails []record.KeptMail) []record.Addressee {
	return slice.Map(mails, func(k record.KeptMail) record.Addressee { return k.To })
}

// toOthers leaves out the mail to some players.
func toOthers(mails []record.KeptMail, players []record.Addressee) []record.KeptMail {
	return slice.Filter(mails, func(k record.KeptMail) bool { return !among(players, k.To) })
}

// toOtherAddresses keeps the mail to those players' other addresses. That one of
// them works says as much of the account as if it were somebody else's.
func toOtherAddresses(mails []record.KeptMail, players []record.Addressee) []record.KeptMail {
	return slice.Filter(mails, func(k record.KeptMail) bool {
		return !slices.ContainsFunc(players, func(a record.Addressee) bool { return a.Address == k.To.Address })
	})
}

// hitsSeveral reports whether so many are refused that it is the account's
// fault. On a judge that has no other players, two are enough.
func hitsSeveral(refused []record.Addressee, recent []record.KeptMail) bool {
	n := people(refused)
	return n >= several || n > 1 && len(toOthers(recent, refused)) == 0
}

func domainOf(address string) string {
	return mail.Normal(address[max(strings.LastIndexByte(address, '@'), 0):])
}

// vouching tells whose mail, by arriving, would show that the fault lies with
// those who were refused. A provider that blocks an account often still delivers
// within its own domain, so a player or two there do not answer for outsiders.
func (o *Outbox) vouching(refused []record.Addressee, recent []record.KeptMail) func(record.Addressee) bool {
	own := domainOf(o.options.Address)
	inside := func(a record.Addressee) bool { return domainOf(a.Address) == own }
	insidersVouch := people(refused) < 2 || slices.ContainsFunc(refused, inside) || people(slice.Filter(addressees(recent), inside)) >= several
	return func(a record.Addressee) bool { return insidersVouch || !inside(a) }
}
