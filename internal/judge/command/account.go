package command

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	syntax "pbem.example/judge/parser/command"
)

func setPassword(r *request, s statement) error {
	if len(s.Body) == 0 && len(strings.Fields(s.Args)) != 1 {
		return r.Refuse("password.one_word", wording.Facts{})
	}
	return r.Report(r.Actor.SetPassword(r.Secret(s)))
}

// setAddress replaces the addresses on file, or adds to them.
func setAddress(add bool) inbound.Handler {
	return func(r *request, s statement) (err error) {
		m, named := r.Actor.For, []record.Address{r.From}
		if s.Args != "" || m != r.Member() {
			if named, err = addresses(r, s.Args); err != nil {
				return err
			}
		}
		before := m.Addresses
		if add {
			named = append(slices.Clone(before), slice.Filter(named, func(a record.Address) bool { return !m.Has(a) })...)
		}
		if err = r.Report(r.Actor.SetAddresses(named)); err == nil {
			r.Answer.Copies = append(r.Answer.Copies, before...)
		}
		return err
	}
}

func setFormat(r *request, s statement) error {
	switch movemaker.Fold(s.Args) {
	case "TEXT", "PLAIN", "PLAINTEXT":
		return r.Report(r.Actor.SetTextOnly(true))
	case "HTML":
		return r.Report(r.Actor.SetTextOnly(false))
	}
	return r.Misused(s)
}

// setPreference reads "E[FG]T", "England, France" or "*".
func setPreference(r *request, s statement) error {
	if strings.Trim(s.Args, "*") == "" && strings.Contains(s.Line, " *") { // the grammar takes a star for bold type
		return r.Report(r.Actor.SetPreference(nil))
	}
	if s.Args == "" {
		return r.Misused(s)
	}
	return opOn(ranking, (*game.Actor).SetPreference)(r, s)
}

func ranking(r *request, text string) (ranks [][]movemaker.SeatName, err error) {
	seats := seatsOf(r.Game())
	var seen []movemaker.SeatName
	tied := false
	words := strings.Fields(strings.NewReplacer("[", " [ ", "]", " ] ", ",", " ", ">", " ").Replace(text))
	for len(words) > 0 {
		name, taken := seats.Leading(words)
		names := []movemaker.SeatName{name}
		switch {
		case words[0] == "[" || words[0] == "]":
			if tied = words[0] == "["; tied {
				ranks = append(ranks, nil)
			}
			names, taken = nil, 1
		case taken == 0 || len(words[0]) == 1:
			if names, taken = seats.Letters(words[0]), 1; names == nil {
				return nil, seats.Unknown(words[0])
			}
		}
		for _, name := range names {
			if slices.Contains(seen, name) {
				return nil, r.Refuse("preference.twice", wording.Facts{Seat: name})
			}
			if seen = append(seen, name); !tied {
				ranks = append(ranks, nil)
			}
			ranks[len(ranks)-1] = append(ranks[len(ranks)-1], name)
		}
		words = words[taken:]
	}
	return slice.Filter(ranks, func(tie []movemaker.SeatName) bool { return len(tie) > 0 }), nil
}

// register keeps a name and a time zone for the games that an address will enter.
func register(r *request, s statement) error {
	known := record.Registration{Name: wording.Excerpt(r.Sender().Name, game.MaxName)}
	for _, line := range s.Body {
		key, value, _ := strings.Cut(line, ":")
		switch movemaker.Fold(key) {
		case "NAME":
			known.Name = wording.Excerpt(value, game.MaxName)
		case "TIMEZONE", "ZONE", "TZ":
			zone, err := syntax.ParseZone(strings.TrimSpace(value))
			if err != nil {
				return badDate(err)
			}
			known.Zone = record.Zone(zone.String())
		}
	}
	txn.Check(record.PutNote(r.Games.Tx.Ledger, record.RegistrationTopic, string(r.From), known, time.Time{}))
	r.Say("registered", wording.Facts{Who: known.Name, Text: string(known.Zone)})
	return nil
}

// iAmAlso gives the sender an old address's registration, and asks that address
// whether to add the new one in each of its games. The answer is the same
// whether or not the judge knows the old address.
func iAmAlso(r *request, s statement) error {
	addresses, err := addresses(r, s.Args)
	if err != nil {
		return err
	}
	old := addresses[0]
	if known := txn.Optional(record.Note[record.Registration](r.Games.Tx.Ledger, record.RegistrationTopic, string(old))); known != nil {
		txn.Check(record.PutNote(r.Games.Tx.Ledger, record.RegistrationTopic, string(r.From), known, time.Time{}))
	}
	if r.Games.Tx.Spend(txn.Quota{Key: "also " + string(old), Limit: 3, Period: 24 * time.Hour}) == 0 {
		add := "ADD ADDRESS " + string(r.From)
		for _, name := range r.Games.Of(old) {
			g := r.Games.Open(name)
			if m := g.Record.MemberAt(old); m != nil && !m.Has(r.From) {
				r.Propose(g.As(m), "doubt.also", add)
			}
		}
	}
	r.Say("also", wording.Facts{Text: string(old)})
	return nil
}

func whoIs(r *request, s statement) error {
	addresses, err := addresses(r, s.Args)
	if err != nil {
		return err
	}
	known := txn.Optional(record.Note[record.Registration](r.Games.Tx.Ledger, record.RegistrationTopic, string(addresses[0])))
	r.Say("whois", wording.Facts{Text: string(addresses[0]), Who: cmp.Or(known, &record.Registration{}).Name, Yes: known != nil})
	return nil
}
