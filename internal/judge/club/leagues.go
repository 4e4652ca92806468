package club

import (
	"slices"
	"strconv"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/league"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/scoring"
	"pbem.example/judge/internal/wording"
)

// ownLeague names the league that the request is in, or in one of whose boards.
func ownLeague(r *request) string {
	switch g := r.Game(); {
	case g == nil:
		return ""
	case g.Record.League != nil:
		return g.Record.Name
	default:
		return g.Record.BoardOf
	}
}

// memberIn finds the sender in a game. With proven, they may act as that member. Otherwise
// only the answer, which goes to their own address, may depend on it.
func memberIn(r *request, g *game.Game) (m *record.Member, proven bool) {
	switch {
	case r.Game() != nil && r.Game().Record.Name == g.Record.Name:
		return r.Member(), r.Proven()
	case r.Actor != nil && r.Actor.Self() != "":
		m, proven = g.MemberOf(r.Actor.Self()), true
	case r.OnlyToSender():
		m = g.MemberOf(r.From)
	}
	if m == nil || !m.Present() {
		return nil, false
	}
	return m, proven
}

// findLeague finds a league by name, or nil. A private one is found only from within.
func findLeague(r *request, name string) *game.Game {
	lobby := r.Games.Peek(name)
	if lobby == nil || lobby.Record.League == nil {
		return nil
	}
	if m, _ := memberIn(r, lobby); lobby.Record.Settings.Private && m == nil {
		return nil
	}
	return lobby
}

// leagueNamed finds the league that is named, or else the request's, or else the sender's only one.
func leagueNamed(r *request, name string) (*game.Game, error) {
	if name == "" {
		name = ownLeague(r)
	}
	if name == "" && r.OnlyToSender() {
		own := slices.DeleteFunc(r.Games.Of(r.From), func(name string) bool { return findLeague(r, name) == nil })
		if len(own) == 1 {
			name = own[0]
		}
	}
	if lobby := findLeague(r, name); lobby != nil {
		return lobby, nil
	}
	return nil, wording.Refuse(league.NoSuchLeague, struct {
		Name   string
		Public []string
	}{wording.Excerpt(name, game.MaxGameName), publicLeagues(r)})
}

func publicLeagues(r *request) []string {
	const most = 30
	return r.Games.Tagged(record.PublicLeagues, most)
}

// nameIn reads the last of some words as a name, as in "for winter".
func nameIn(args string) string {
	words := strings.Fields(args)
	if len(words) == 0 || movemaker.Fold(words[len(words)-1]) == "PLEASE" {
		return ""
	}
	return intent.GameName(words[len(words)-1])
}

// reader is the member whose own lines an answer about a league may hold, or nil.
func reader(r *request, lobby *game.Game) *record.Member {
	if m, proven := memberIn(r, lobby); r.OnlyToSender() || proven && r.Game().Record.Name == lobby.Record.Name {
		return m
	}
	return nil
}

func standings(r *request, s statement) error {
	lobby, err := leagueNamed(r, nameIn(s.Args))
	if err == nil {
		r.Answer.Topic = "topic.standings"
		r.Tell(league.Standings(lobby, reader(r, lobby)))
	}
	return err
}

type operation func(*game.Actor) (game.Report, error)

// direct carries out a director's operation. One who has shown only their address is asked there.
func direct(r *request, s statement, name string, do operation) error {
	lobby, err := leagueNamed(r, name)
	if err != nil && name != "" {
		return err
	} else if err != nil {
		return wording.Refuse(league.NotTheDirector, struct{}{})
	}
	lobby = r.Games.Open(lobby.Record.Name)
	switch m, proven := memberIn(r, lobby); {
	case m == nil || !m.Master:
		return wording.Refuse(league.NotTheDirector, struct{}{})
	case !proven:
		return askFirst(r, lobby.As(m), s)
	default:
		report, err := do(lobby.As(m))
		if err == nil {
			r.Did(inbound.Changes)
		}
		return r.Report(report, err)
	}
}

// askFirst has a member confirm a command that came with no key of theirs.
func askFirst(r *request, a *game.Actor, s statement) error {
	f := wording.Facts{Game: a.Game.Record.Name}
	if !r.AskToConfirm(a, "", "doubt.no_key", strings.TrimSpace(s.Name+" "+s.Args)) {
		return r.Refuse("club.asked_already", f)
	}
	r.Say("club.asked", f)
	r.Answer.Defer()
	return nil
}

func directing(do operation) inbound.Handler {
	return func(r *request, s statement) error { return direct(r, s, "", do) }
}

// startRound reads "[number] [league]". A number guards against dealing a round too many.
func startRound(r *request, s statement) error {
	first, rest, _ := strings.Cut(s.Args, " ")
	number, notNumber := strconv.Atoi(first)
	if notNumber != nil || r.Games.Exists(first) && rest == "" {
		number, rest = 0, s.Args
	}
	return direct(r, s, nameIn(rest), func(a *game.Actor) (game.Report, error) { return league.StartRound(a, number) })
}

func setScoring(r *request, s statement) error {
	written := strings.TrimPrefix(strings.TrimPrefix(s.Args, "to "), "TO ")
	short := map[string]record.Scoring{"DSS": record.DrawSize, "SOS": record.SumOfSquares, "TRIBUTE": record.OpenTribute}
	for _, system := range scoring.Systems() {
		short[movemaker.Fold(string(system))] = system
	}
	system, known := short[movemaker.Fold(written)]
	if !known {
		system = record.Scoring(written) // whose refusal lists the systems
	}
	return direct(r, s, "", func(a *game.Actor) (game.Report, error) { return league.SetScoring(a, system) })
}

func setBest(r *request, s statement) error {
	rounds, err := strconv.Atoi(phrase.FirstWord(s.Args))
	if err != nil && movemaker.Fold(phrase.FirstWord(s.Args)) != "ALL" {
		rounds = -1 // whose refusal says what to write
	}
	return direct(r, s, "", func(a *game.Actor) (game.Report, error) { return league.SetBest(a, rounds) })
}
