package command

import (
	"cmp"
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

func setPassword(r *request, s statement) error {
	if len(s.Body) == 0 && (len(strings.Fields(s.Args)) != 1 || intent.IsSentence(s, []string{s.Args})) {
		return r.Refuse("password.one_word", wording.Facts{})
	}
	return r.Report(r.Actor.SetPassword(r.Secret(s)))
}

func setFormat(r *request, s statement) error {
	switch movemaker.Fold(s.Args) {
	case "TEXT", "PLAIN", "PLAINTEXT":
		return r.Report(person.SetTextOnly(r.Actor, true))
	case "HTML":
		return r.Report(person.SetTextOnly(r.Actor, false))
	}
	return r.Misused(s)
}

// setPreference reads "E[FG]T", "England, France" or "*".
func setPreference(r *request, s statement) error {
	if !r.Proven() && r.Game().Record.HidesSeats() {
		return wording.Refuse("preference.unproven", struct{}{})
	}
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
	if most := 5 * len(seats); len(words) > most {
		return nil, seats.Unknown(words[most])
	}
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

// setAddress replaces the addresses on file, or adds to them.
func setAddress(add bool) inbound.Handler {
	return func(r *request, s statement) (err error) {
		m, named := r.Actor.For, []record.Address{r.From}
		if s.Args != "" || m != r.Member() {
			if named, err = addresses(r, s.Args); err != nil {
				return err
			}
		}
		// A forger who stood beside the address would read whatever its owner goes on to write.
		if (add || len(named) > 1 && slices.ContainsFunc(named, m.Has)) && r.MayBeForged() {
			asked := r.From
			if !m.Has(asked) {
				asked = ""
			}
			if !r.AskToConfirm(r.Actor, asked, "doubt.identity", s.Name+" "+strings.Join(slice.Strings(named), ", ")) {
				return wording.Refuse("address.unproven", struct{}{})
			}
			r.Tell(game.Report{wording.Of("address.confirm_first", struct{}{})})
			return nil
		}
		r.Answer.Copies = append(r.Answer.Copies, m.Addresses...)
		return r.Report(person.SetAddresses(r.Actor, named, !add))
	}
}

// register reads the lines Name: and Zone:.
func register(r *request, s statement) error {
	name, zone := r.Sender().Name, record.Zone("")
	for _, line := range s.Body {
		switch key, value, _ := strings.Cut(line, ":"); movemaker.Fold(key) {
		case "NAME":
			name = value
		case "TIMEZONE", "ZONE", "TZ":
			location, err := zoneNamed(r, strings.TrimSpace(value))
			if err != nil {
				return err
			}
			zone = record.Zone(location.String())
		}
	}
	r.PassOver(statement{Body: s.Body})
	if !person.Register(r.Games, r.From, name, zone, r.ProvesSender()) {
		r.Tell(game.Report{wording.Of("registered.asked", struct{}{})})
		return nil
	}
	r.Say("registered", wording.Facts{Who: wording.Excerpt(name, game.MaxName), Text: string(zone)})
	if zone != "" && !r.ProvesSender() {
		r.Tell(game.Report{wording.Of("registered.on_trust", struct{}{})})
	}
	return nil
}

// iAmAlso answers the same whether or not the judge knows the old address.
func iAmAlso(r *request, s statement) error {
	old, err := address(r, s.Args)
	if err == nil {
		err = person.Claim(r.Games, r.From, old)
	}
	if err == nil {
		r.Say("also", wording.Facts{Text: string(old)})
	}
	return err
}

func whoIs(r *request, s statement) error {
	at, err := address(r, s.Args)
	if err == nil {
		name, registered := person.Registered(r.Games, at)
		r.Say("whois", wording.Facts{Text: string(at), Who: name, Yes: registered})
	}
	return err
}

// stop ends the mail to the sender's address, or asks there first. What it says does
// not tell which, since others may read the answer.
func stop(r *request, _ statement) error {
	at := r.From
	if r.Actor != nil {
		at = cmp.Or(r.Actor.Self(), at)
	}
	if ask := person.Stop(r.Games, at, false); ask != nil {
		r.AskToConfirm(ask, at, "doubt.stop", "STOP ALL")
	} else {
		person.OfferMail(r.Games, at, r.Sender().Thread)
	}
	return stopped(r)
}

func stopAll(r *request, s statement) error {
	if r.Actor == nil || r.Actor.Self() == "" {
		return stop(r, s)
	}
	r.Did(inbound.ChangesIdentity)
	person.Stop(r.Games, r.Actor.Self(), true)
	person.OfferMail(r.Games, r.Actor.Self(), r.Sender().Thread)
	return stopped(r)
}

func stopped(r *request) error {
	r.Did(changes)
	r.End()
	r.Tell(game.Report{wording.Of("stopped", struct{}{})})
	r.Answer.Defer()
	return nil
}

// stopWishes are how people ask for STOP who have not read of it.
const stopWishes = "UNSUBSCRIBE ME|STOP EMAILING ME|STOP MAILING ME"
