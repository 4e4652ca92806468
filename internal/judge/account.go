package judge

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

func setPassword(v *visit, s command.Statement) error {
	if len(s.Body) == 0 && len(strings.Fields(s.Args)) != 1 {
		return v.refuse("password.one_word", facts{})
	}
	v.actor.Password = v.secretOf(s)
	v.say("password.changed", facts{})
	return nil
}

// setAddress replaces the addresses on file, or with ADD ADDRESS adds to them.
func setAddress(v *visit, s command.Statement) error {
	m, addresses := v.actor, []record.Address{v.in.from}
	if s.Args != "" || m != v.member {
		var err error
		if addresses, err = v.addresses(s.Args); err != nil {
			return err
		}
	}
	if strings.HasPrefix(s.Name, "ADD") {
		addresses = append(slices.Clone(m.Addresses), keepIf(addresses, func(a record.Address) bool { return !m.Has(a) })...)
	}
	former := keepIf(slices.Concat(m.Former, m.Addresses), func(a record.Address) bool { return !slices.Contains(addresses, a) })
	if len(addresses) > maxAddresses || len(former) > 10*maxAddresses {
		return v.refuse("address.too_many", facts{Limit: maxAddresses})
	}
	// One address never has two places in a game. The refusal names no seat.
	for _, other := range v.g.Members {
		counts := other != m && (!other.Left || other.Sighted || other.Since != "" && other.Seat != m.Seat)
		if counts && slices.ContainsFunc(addresses, other.Had) {
			return v.refuse("address.in_use", facts{})
		}
	}
	v.copies = append(v.copies, m.Addresses...)
	m.Addresses, m.Former, m.Bounced = addresses, former, time.Time{}
	v.say("address.changed", facts{Names: texts(addresses)})
	return nil
}

func resetKey(v *visit, _ command.Statement) error {
	v.actor.Epoch++
	v.g.dropHeld(func(h record.Held) bool { return h.Member == v.actor.ID })
	v.say("key.reset", facts{})
	return nil
}

func setOwnZone(v *visit, s command.Statement) error {
	zone, err := command.ParseZone(s.Args)
	if err != nil {
		return v.badDate(err)
	}
	v.actor.Zone = record.Zone(zone.String())
	v.say("zone.own", facts{Text: zone.String(), When: spellTime(v.now.Truncate(time.Minute), zone)})
	return nil
}

func setFormat(v *visit, s command.Statement) error {
	switch fold(s.Args) {
	case "TEXT", "PLAIN", "PLAINTEXT":
		v.actor.TextOnly = true
	case "HTML":
		v.actor.TextOnly = false
	default:
		return v.misused(s)
	}
	v.say("format", facts{Yes: v.actor.TextOnly})
	return nil
}

// setPreference reads "E[FG]T", "England, France" or "*".
func setPreference(v *visit, s command.Statement) error {
	m := v.actor
	star := strings.Trim(s.Args, "*") == "" && strings.Contains(s.Line, " *") // the grammar takes a star for bold type
	if s.Args == "" && !star {
		return v.misused(s)
	}
	var ranks [][]movemaker.SeatName
	if !star {
		var err error
		if ranks, err = v.ranking(s.Args); err != nil {
			return err
		}
	}
	if seat := v.g.seatOf(m); seat != nil {
		seat.Player, m.Seat, v.seat = 0, "", nil
	}
	m.Preference, m.Random = ranks, ranks == nil
	var shown []string
	for _, tie := range ranks {
		shown = append(shown, strings.Join(texts(tie), " = "))
	}
	v.say("preference", facts{Names: shown, Text: string(v.g.Settings.Assignment)})
	return nil
}

func (v *visit) ranking(text string) (ranks [][]movemaker.SeatName, err error) {
	r := v.g.roll()
	var seen []movemaker.SeatName
	tied := false
	words := strings.Fields(strings.NewReplacer("[", " [ ", "]", " ] ", ",", " ", ">", " ").Replace(text))
	for len(words) > 0 {
		name, taken := r.leading(words)
		names := []movemaker.SeatName{name}
		switch {
		case words[0] == "[" || words[0] == "]":
			if tied = words[0] == "["; tied {
				ranks = append(ranks, nil)
			}
			names, taken = nil, 1
		case taken == 0 || len(words[0]) == 1:
			if names, taken = r.letters(words[0]), 1; names == nil {
				return nil, v.unknownSeat(r, words[0])
			}
		}
		for _, name := range names {
			if slices.Contains(seen, name) {
				return nil, v.refuse("preference.twice", facts{Seat: name})
			}
			if seen = append(seen, name); !tied {
				ranks = append(ranks, nil)
			}
			ranks[len(ranks)-1] = append(ranks[len(ranks)-1], name)
		}
		words = words[taken:]
	}
	return keepIf(ranks, func(tie []movemaker.SeatName) bool { return len(tie) > 0 }), nil
}

// register keeps a name and a time zone for the games that an address will enter.
func register(v *visit, s command.Statement) error {
	r := record.Registration{Name: excerpt(v.in.Name, maxName)}
	for _, line := range s.Body {
		key, value, _ := strings.Cut(line, ":")
		switch fold(key) {
		case "NAME":
			r.Name = excerpt(value, maxName)
		case "TIMEZONE", "ZONE", "TZ":
			zone, err := command.ParseZone(strings.TrimSpace(value))
			if err != nil {
				return v.badDate(err)
			}
			r.Zone = record.Zone(zone.String())
		}
	}
	check(record.PutNote(v.ledger, registrationTopic, v.in.From, r, time.Time{}))
	v.say("registered", facts{Who: r.Name, Text: string(r.Zone)})
	return nil
}

// iAmAlso gives the sender an old address's registration, and asks that address
// whether to add the new one in each of its games. The answer is the same
// whether or not the judge knows the old address.
func iAmAlso(v *visit, s command.Statement) error {
	addresses, err := v.addresses(s.Args)
	if err != nil {
		return err
	}
	old := addresses[0]
	if r := optional(record.Note[record.Registration](v.ledger, registrationTopic, string(old))); r != nil {
		check(record.PutNote(v.ledger, registrationTopic, v.in.From, r, time.Time{}))
	}
	if v.spend(quota{"also " + string(old), 3, 24 * time.Hour}) == 0 {
		add := "ADD ADDRESS " + v.in.From
		for _, name := range v.gamesOf(old) {
			g := v.game(name)
			if m := g.memberAt(old); m != nil && !m.Has(v.in.from) {
				theirs := v.hearingFor(m).newVisit()
				theirs.enter(g, m, byAddress)
				theirs.hold("doubt.also", heldMail{Statements: v.table.grammar.Split(add)}, []string{add})
			}
		}
	}
	v.say("also", facts{Text: string(old)})
	return nil
}

func whoIs(v *visit, s command.Statement) error {
	addresses, err := v.addresses(s.Args)
	if err != nil {
		return err
	}
	r := optional(record.Note[record.Registration](v.ledger, registrationTopic, string(addresses[0])))
	v.say("whois", facts{Text: string(addresses[0]), Who: cmp.Or(r, &record.Registration{}).Name, Yes: r != nil})
	return nil
}
