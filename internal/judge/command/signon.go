package command

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

func signOn(r *request, s statement) error {
	words := strings.Fields(s.Args)
	if len(words) < 2 {
		return r.Misused(s)
	}
	seat, name := r.Reader().SignOnTarget(words[0])
	e := entry{game: name, password: words[1]}
	if seat == intent.AnySeat && name == "" {
		if e.game = anyFormingGame(r, strings.Join(words[2:], " ")); e.game == "" {
			return r.Refuse("signon.none_forming", wording.Facts{})
		}
	}
	g := r.Games.Open(e.game)
	if g == nil {
		return r.Refuse("signon.failed", wording.Facts{})
	}
	own, settings := g.MemberOf(r.From), g.Record.Settings
	if seat == intent.AnySeat && (own == nil || !own.Playing) {
		variant := strings.Join(slices.DeleteFunc(words[2:], isGunboat), " ")
		if settings.Word != "" || settings.Private {
			e.word = variant
		} else if _, asked, _ := r.Games.Service.Shelf.Variant(variant); variant != "" && asked.Name != g.Record.Variant {
			return g.Refuse("signon.other_variant", wording.Facts{Text: g.Record.Title})
		}
		return e.join(r)
	}
	party, entered, capped := tryPassword(r, g, seat, e.password)
	joins := slices.Contains(g.Record.OpenSeats(), g.Record.Seat(party))
	if g.Record.HidesSeats() {
		joins = g.Record.Seat(party) != nil && g.Record.Places() > 0 && (own == nil || !own.Playing)
	}
	switch {
	case entered:
		return nil
	case joins:
		e.seat = string(party)
		return e.join(r)
	case party == press.Observers && !slices.ContainsFunc(g.Record.Observers(), func(m *record.Member) bool { return m.Has(r.From) }):
		return e.observe(r, false)
	case settings.Private:
		return r.Refuse("signon.failed", wording.Facts{})
	case capped:
		r.Pending = nil
		return r.Refuse("signon.capped", wording.Facts{})
	case own == nil && g.Record.Seat(party) != nil && r.Games.Rereading(): // it may have been a takeover, which is then reported
		e.seat = string(party)
		return e.join(r)
	case party == "" && seat != "" && seat != intent.AnySeat:
		return addressee.Parties(press.Parties(g)).Unknown(seat)
	default:
		return g.Refuse("signon.wrong", wording.Facts{Seat: party})
	}
}

// tryPassword signs on as the party that a word names.
func tryPassword(r *request, g *game.Game, word, password string) (party movemaker.SeatName, entered, capped bool) {
	var candidates []*record.Member
	switch party, _ = addressee.Parties(press.Parties(g)).Find(word); {
	case word == "" || word == intent.AnySeat:
		candidates = []*record.Member{g.MemberOf(r.From)}
	case party == press.Master:
		candidates = g.Record.Masters()
	case party == press.Observers:
		candidates = g.Record.Observers()
	case party != "":
		candidates = g.Record.Claimants(party)
	case utf8.RuneCountInString(word) > 1: // DPjudge's observers sign on under a name of their own
		entered, capped = r.SignOn(g, press.Observers, g.Record.Observers(), password)
		return "", entered, capped
	}
	entered, capped = r.SignOn(g, party, candidates, password)
	return party, entered, capped
}

// anyFormingGame finds a public game with room, of a variant or of the default one.
func anyFormingGame(r *request, variant string) string {
	_, want := r.Games.Service.DefaultVariant()
	if variant != "" {
		_, want, _ = r.Games.Service.Shelf.Variant(variant)
	}
	for _, name := range r.Games.Public(record.Forming) {
		g := r.Games.Peek(name).Record
		open := g.Settings.Word == "" && len(g.Settings.Allow) == 0 && g.MemberAt(r.From) == nil
		if g.Variant == want.Name && g.Places() > 0 && open {
			return name
		}
	}
	return ""
}

func signOff(r *request, _ statement) error {
	r.End()
	return nil
}

// resign also reads DPjudge's RESIGN Fgame password, and RESIGN with a seat for EJECT.
func resign(r *request, s statement) (err error) {
	switch words := strings.Fields(s.Args); {
	case r.Table().Lexicon.SignsOn(s):
		seat, name := r.Reader().SignOnTarget(words[0])
		entered := false
		farewells, _ := pressBelow(r)
		if g := r.Games.Open(name); g != nil {
			r.Pending = r.Table().Lexicon.Split(s.Name) // what is held, past the cap on guesses
			_, entered, _ = tryPassword(r, g, seat, words[1])
		}
		if r.Pending = nil; !entered {
			return r.Refuse("signon.failed", wording.Facts{})
		}
		r.Pending = farewells
		r.Pin("")
	case s.Args != "" && r.Actor != nil && r.Game().Record.Name != intent.GameName(s.Args):
		return r.PerformAs("EJECT", s)
	}
	if err := r.May(game.Members, false, s); err != nil {
		return err
	}
	if farewells, rest := pressBelow(r); len(farewells) > 0 { // which only a member can send
		r.Pending = slices.Concat(farewells, r.Table().Lexicon.Split("RESIGN"), rest)
		return nil
	}
	if err = r.Report(r.Actor.Resign()); err == nil && !r.Game().Record.Settings.Practice {
		r.Answer.Topic = "topic.resigned"
	}
	if !errors.Is(err, game.LastMaster) {
		r.Did(inbound.ChangesIdentity)
	}
	return err
}

// pressBelow takes the press out of what the writer has still to say in this game.
func pressBelow(r *request) (texts, rest []statement) {
	for i, s := range r.Pending {
		switch c := r.Reader().Command(s); {
		case c != nil && (c.EndsPlan || c.Enters(s)):
			return texts, append(rest, r.Pending[i:]...)
		case c != nil && (c.Kind == intent.Press || r.Table().Row(s.Name).ID == "broadcast"):
			texts = append(texts, s)
		default:
			rest = append(rest, s)
		}
	}
	return texts, rest
}

func decide(given verdict.Verdict) inbound.Handler {
	return func(r *request, _ statement) error { return r.Decide(given) }
}
