package person

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// requestKeptFor is how long a request can be answered.
const requestKeptFor = 30 * 24 * time.Hour

// requestData is the data of the wordings about a request.
type requestData struct {
	Other record.Address
	Games []string
	Name  string
	Zone  record.Zone
}

// keyOf names a request by what it asks, so that asking again makes no second one.
func keyOf(gs *game.Games, r record.Request) secret.Key {
	asks, keys := fmt.Sprint(r.Kind, " ", r.Address, " ", r.Other, r.Places, r.Name, r.Zone), gs.Service.Keys
	return secret.Key{Kind: secret.Request, Ref: int(keys.Digest("ref", asks)), Thread: keys.Digest("thread", asks)}
}

func noteOf(key secret.Key) string { return fmt.Sprint(key.Ref, key.Thread) }

// Find returns the request that a key asks about, or nil.
func Find(gs *game.Games, key secret.Key) *record.Request {
	return txn.Optional(record.Note[record.Request](gs.Tx.Ledger, record.RequestTopic, noteOf(key)))
}

// Ask mails a request to its address, as the answer in a thread unless that is the
// zero one.
func Ask(gs *game.Games, r record.Request, namer record.Address, thread record.Thread) {
	r.By = namer
	key, words, data := keyOf(gs, r), gs.Service.Words, requestData{Other: namer, Name: r.Name, Zone: r.Zone}
	txn.Check(record.PutNote(gs.Tx.Ledger, record.RequestTopic, noteOf(key), r, gs.Tx.Now.Add(requestKeptFor)))
	for _, place := range r.Places {
		data.Games = append(data.Games, place.Game)
	}
	name := map[record.RequestKind]wording.Name{
		record.TakeMail: "request.take_mail", record.OwnUp: "request.own_up", record.AllowMail: "request.allow_mail",
		record.Reregister: "request.reregister", record.Disown: "request.disown", record.Forget: "request.forget", record.DisownGame: "request.disown_game",
	}[r.Kind]
	topic := wording.Name("topic.held")
	if r.Kind == record.AllowMail {
		topic = "topic.stopped"
	}
	var why string
	if r.Kind == record.OwnUp {
		why = words.Word("doubt.also", wording.Facts{Text: string(r.Address)})
	}
	q := gs.Draft(words.Word(topic, wording.Facts{}), why, words.Text(wording.Of(name, data)))
	gs.Ask(r.Address, key, q.Answering(thread))
}

// askOnce sends a request that someone else has caused, unless it is out already or
// the address has had enough.
func askOnce(gs *game.Games, r record.Request, namer record.Address) {
	if Find(gs, keyOf(gs, r)) == nil && gs.MayAsk(namer, r.Address) {
		Ask(gs, r, namer, record.Thread{})
	}
}

func mayName(gs *game.Games, namer record.Address) error {
	if gs.MayName(namer) {
		return nil
	}
	return wording.Refuse("request.capped", struct{ Limit int }{gs.Service.Config.Limits.RequestsPerDay})
}

// SetAddresses has a member's mail go to some addresses, in place of those on file
// or beside them. Those that are not yet proven to be theirs are asked first.
func SetAddresses(a *game.Actor, named []record.Address, replace bool) (report game.Report, err error) {
	g, gs, m := a.Game, a.Game.Games, a.For
	if err := a.May(game.Members); err != nil {
		return nil, err
	}
	if len(named) > game.MaxAddresses {
		return nil, g.Refuse(game.TooManyAddresses, wording.Facts{Limit: game.MaxAddresses})
	}
	proven := func(address record.Address) bool {
		return m.Has(address) || a.Self() != "" && slices.Contains(gs.Person(a.Self()).Addresses, address)
	}
	place, namer := record.Place{Game: g.Record.Name, Member: m.ID, Epoch: m.Epoch}, cmp.Or(a.Proven, a.Member.Addresses[0])
	if replace {
		place.Replaces = slice.Filter(m.Addresses, func(address record.Address) bool { return !slices.Contains(named, address) })
	}
	unproven := slice.Filter(named, func(address record.Address) bool { return !proven(address) })
	for range unproven {
		if err := mayName(gs, namer); err != nil {
			return nil, err
		}
	}
	if len(unproven) < len(named) {
		if err := g.FileAddresses(m, slice.Filter(named, proven), place.Replaces); err != nil {
			return nil, err
		}
		report = addressReport(g, m)
	}
	for _, address := range unproven {
		askOnce(gs, record.Request{Kind: record.TakeMail, Address: address, Other: a.Self(), Places: []record.Place{place}}, namer)
	}
	if len(unproven) > 0 {
		report = append(report, wording.Of("address.asked", struct{ Addresses []string }{slice.Strings(unproven)}))
	}
	return report, nil
}

// Claim asks an old address whether a new one is the same person's.
func Claim(gs *game.Games, fresh, old record.Address) error {
	err := mayName(gs, fresh)
	if p := gs.Person(old); err == nil && !slices.Contains(p.Addresses, fresh) && (p.Registered || len(gs.Of(old)) > 0) {
		askOnce(gs, record.Request{Kind: record.OwnUp, Address: old, Other: fresh}, fresh)
	}
	return err
}

// Decline drops a request.
func Decline(gs *game.Games, r record.Request) wording.Message {
	gs.Tx.Ledger.DeleteNote(record.RequestTopic, noteOf(keyOf(gs, r)))
	gs.Refused(r.By, r.Address)
	return wording.Of("request.declined", requestData{})
}

// Accept does what a request asked. Its report or refusal is for the request's
// address alone.
func Accept(gs *game.Games, r record.Request) (game.Report, error) {
	gs.Tx.Ledger.DeleteNote(record.RequestTopic, noteOf(keyOf(gs, r)))
	switch gs.Agreed(r.By, r.Address); r.Kind {
	case record.Reregister:
		Register(gs, r.Address, r.Name, r.Zone, true)
		return game.Report{wording.Of("registered", wording.Facts{Who: r.Name, Text: string(r.Zone)})}, nil
	case record.Disown:
		disown(gs, r.Address, r.Other)
		return game.Report{wording.Of("sender.disowned", struct{}{})}, nil
	case record.Forget:
		return forget(gs, r.Address), nil
	case record.DisownGame:
		return disownGame(gs, r)
	case record.AllowMail:
		gs.Tx.Ledger.DeleteNote(record.StopTopic, string(r.Address))
		gs.Tx.Reset(offered(r.Address))
		return game.Report{wording.Of("request.allowed", requestData{})}, nil
	case record.OwnUp:
		// The other address is still only a From line, so it is asked in its turn.
		next := record.Request{Kind: record.TakeMail, Address: r.Other, Other: r.Address}
		for _, name := range gs.Of(r.Address) {
			if m := gs.Peek(name).Record.MemberAt(r.Address); m != nil {
				next.Places = append(next.Places, record.Place{Game: name, Member: m.ID, Epoch: m.Epoch})
			}
		}
		askOnce(gs, next, r.Address)
		return game.Report{wording.Of("address.asked", struct{ Addresses []string }{[]string{string(r.Other)}})}, nil
	default:
		return takeMail(gs, r)
	}
}

func takeMail(gs *game.Games, r record.Request) (report game.Report, err error) {
	for _, place := range r.Places {
		g := gs.Open(place.Game)
		if g == nil || g.Record.Member(place.Member) == nil || g.Record.Member(place.Member).Epoch != place.Epoch {
			return nil, wording.Refuse("request.gone", requestData{})
		}
	}
	if r.Other != "" {
		if err := checkJoin(gs, r.Other, r.Address); err != nil {
			return nil, err
		}
		join(gs, r.Other, r.Address)
		report = game.Report{wording.Of("person.joined", requestData{Other: r.Other})}
	}
	for _, place := range r.Places {
		g := gs.Open(place.Game)
		m := g.Record.Member(place.Member)
		before := m.Addresses
		if refusal, refused := errors.AsType[wording.Refusal](g.FileAddresses(m, []record.Address{r.Address}, place.Replaces)); refused {
			report = append(report, wording.Of("address.not_filed", struct{ Game, Why string }{place.Game, g.Words().Text(refusal.Why)}))
			continue
		}
		changed := g.Word("address.changed", wording.Facts{Names: slice.Strings(m.Addresses)})
		g.Tell(m, g.Word("topic.notice", wording.Facts{}), slice.Map(addressReport(g, m), g.Words().Text)...)
		for _, dropped := range slice.Filter(before, func(address record.Address) bool { return !m.Has(address) }) {
			gs.Send(store.Strangers, dropped, gs.Draft(g.Word("topic.notice", wording.Facts{}), changed))
		}
		report = append(report, wording.Of("address.filed", struct{ Game string }{place.Game}))
	}
	return report, nil
}

// addressReport tells a member where their mail goes, and which of their former addresses can still act for them.
func addressReport(g *game.Game, m *record.Member) game.Report {
	report := game.Report{g.Message("address.changed", wording.Facts{Names: slice.Strings(m.Addresses)})}
	if others := slice.Filter(g.Games.Person(m.Addresses[0]).Addresses, func(address record.Address) bool { return slices.Contains(m.Former, address) }); len(others) > 0 {
		report = append(report, wording.Of("address.still_yours", addressList{slice.Strings(others)}))
	}
	return report
}
