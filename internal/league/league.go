// Package league runs leagues: rounds of boards among the same people, and their standings.
// It also makes the rematch of a single game.
//
// A league's people and settings are those of its lobby, which package game keeps. An
// operation here is that of an actor in a lobby, and is quick. What is slow, such as
// dealing, is left for [Work].
package league

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/league/standings"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/scoring"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

const (
	// MaxName leaves room in a game's name for the numbers of a round and a board.
	MaxName = game.MaxGameName - len("-50-250")
	// MaxRounds keeps a season's record small.
	MaxRounds = 50
	// mostNamed is how many boards a refusal or a notice names.
	mostNamed = 10
)

// Why an operation is refused.
const (
	NameTooLong    wording.Reason = "league.long_name"
	NoSuchLeague   wording.Reason = "league.unknown"
	NotTheDirector wording.Reason = "league.not_director"
	Ended          wording.Reason = "league.ended"
	UnknownScoring wording.Reason = "league.no_such_scoring"
	BadBest        wording.Reason = "league.bad_best"
	TooFewPeople   wording.Reason = "league.too_few"
	BeingDealt     wording.Reason = "league.being_dealt"
	RoundOpen      wording.Reason = "league.round_open"
	OtherRound     wording.Reason = "league.other_round"
	LastRound      wording.Reason = "league.last_round"
)

// facts are the data of the short wordings about a league.
type facts struct {
	League string
	Rules  record.League
	Round  int
	// People counts the entrants, and Seats those of a board.
	People, Seats, Limit int
	// Boards names some boards, besides More.
	Boards []string
	More   int
}

func factsOf(lobby *game.Game) facts {
	r := lobby.Record
	return facts{League: r.Name, Rules: *r.League, People: len(r.Players()), Seats: len(r.Seats)}
}

func (f facts) naming(boards []string) facts {
	f.Boards, f.More = boards[:min(len(boards), mostNamed)], max(len(boards)-mostNamed, 0)
	return f
}

func seasonOf(lobby *game.Game) *record.Season {
	return txn.Must(lobby.Games.Tx.Ledger.Season(lobby.Record.Name))
}

// Create makes a league, and returns its director.
func Create(gs *game.Games, name string, maker movemaker.Movemaker, variant movemaker.Variant, gunboat bool, who game.Applicant) (*game.Actor, game.Report, error) {
	if len(name) > MaxName {
		return nil, nil, wording.Refuse(NameTooLong, facts{Limit: MaxName})
	}
	a, _, err := gs.Create(name, maker, variant, gunboat, who)
	if err != nil {
		return nil, nil, err
	}
	r := a.Game.Record
	r.League = &record.League{Scoring: record.SumOfSquares, Applied: r.Settings}
	return a, game.Report{wording.Of("league.created", struct {
		League, Title, Judge string
		Gunboat              bool
		Seats                int
	}{name, r.Title, gs.Service.Config.Address, gunboat, len(r.Seats)})}, nil
}

// mayDirect refuses anyone but a director of a league that has not ended.
func mayDirect(a *game.Actor) error {
	switch {
	case a.Game.Record.League == nil || a.Lacks(game.Masters) != "":
		return wording.Refuse(NotTheDirector, facts{})
	case a.Game.Record.Stage == record.Over:
		return wording.Refuse(Ended, factsOf(a.Game))
	}
	return nil
}

// SetScoring chooses how all rounds are scored, those that are over too.
func SetScoring(a *game.Actor, system record.Scoring) (game.Report, error) {
	if !slices.Contains(scoring.Systems(), system) {
		return nil, wording.Refuse(UnknownScoring, struct {
			Written string
			Systems []record.Scoring
		}{wording.Excerpt(string(system), 40), scoring.Systems()})
	}
	return rescore(a, func(rules *record.League) { rules.Scoring = system })
}

// SetBest has so many of each person's best rounds count, or with 0 all.
func SetBest(a *game.Actor, rounds int) (game.Report, error) {
	if rounds < 0 || rounds > MaxRounds {
		return nil, wording.Refuse(BadBest, facts{Limit: MaxRounds})
	}
	return rescore(a, func(rules *record.League) { rules.Best = rounds })
}

// rescore changes how the table is made. Once play has begun, everyone is told.
func rescore(a *game.Actor, change func(*record.League)) (game.Report, error) {
	if err := mayDirect(a); err != nil {
		return nil, err
	}
	lobby, rules := a.Game, a.Game.Record.League
	before := *rules
	change(rules)
	told := wording.Of("league.rescored", factsOf(lobby))
	if (before.Scoring != rules.Scoring || before.Best != rules.Best) && len(seasonOf(lobby).Rounds) > 0 {
		topic, text := lobby.Word("topic.notice", wording.Facts{}), lobby.Words().Text(told)
		for _, m := range slice.Filter(lobby.Record.Present(), func(m *record.Member) bool { return m != a.Member }) {
			lobby.Tell(m, topic, text)
		}
	}
	return game.Report{told}, nil
}

// SetFill has computers in a style fill up the boards of later rounds.
func SetFill(a *game.Actor, style movemaker.Style) (game.Report, error) {
	if _, none := a.Game.Computer(); none != nil {
		return nil, none
	}
	return setFill(a, true, style)
}

// SetByes has the people who are left over sit a round out.
func SetByes(a *game.Actor) (game.Report, error) { return setFill(a, false, "") }

func setFill(a *game.Actor, fill bool, style movemaker.Style) (game.Report, error) {
	if err := mayDirect(a); err != nil {
		return nil, err
	}
	a.Game.Record.League.Fill, a.Game.Record.League.Style = fill, style
	return game.Report{wording.Of("league.fill", factsOf(a.Game))}, nil
}

// fills reports whether computers fill up. The variant may have changed to one that has none.
func fills(lobby *game.Game) bool {
	_, none := lobby.Computer()
	return lobby.Record.League.Fill && none == nil
}

// checkRoundsOver refuses while a board is under way. It looks at the boards themselves,
// since one that has just ended may not be booked yet.
func checkRoundsOver(lobby *game.Game, season *record.Season) error {
	f := factsOf(lobby)
	if f.Round = f.Rules.Dealing; f.Round != 0 {
		return wording.Refuse(BeingDealt, f)
	}
	for i, round := range season.Rounds {
		var open []string
		for _, board := range round.Open() {
			if board.Game != "" && lobby.Games.Peek(board.Game).Record.Stage != record.Over {
				open = append(open, board.Game)
			}
		}
		if f.Round = i + 1; len(open) > 0 {
			return wording.Refuse(RoundOpen, f.naming(open))
		}
	}
	return nil
}

func checkPeople(lobby *game.Game) error {
	if f := factsOf(lobby); f.People == 0 || f.People < f.Seats && !fills(lobby) {
		return wording.Refuse(TooFewPeople, f)
	}
	return nil
}

// StartRound has the next round dealt. A number other than 0 must be that round's.
func StartRound(a *game.Actor, number int) (game.Report, error) {
	if err := mayDirect(a); err != nil {
		return nil, err
	}
	lobby, season := a.Game, seasonOf(a.Game)
	f := factsOf(lobby)
	f.Round, f.Limit = len(season.Rounds), MaxRounds
	// A fault may have left the last round half open, which this completes.
	if f.Round == 0 || f.Rules.Dealing != 0 || season.Rounds[f.Round-1].Terms == nil {
		if err := checkRoundsOver(lobby, season); err != nil {
			return nil, err
		}
		if f.Round++; f.Round > MaxRounds {
			return nil, wording.Refuse(LastRound, f)
		}
		if err := checkPeople(lobby); err != nil {
			return nil, err
		}
	}
	if number != 0 && number != f.Round {
		return nil, wording.Refuse(OtherRound, f)
	}
	if err := lobby.Games.MayCreate(a.Member.Addresses[0]); err != nil {
		return nil, err
	}
	lobby.Record.League.Dealing = f.Round
	return game.Report{wording.Of("league.dealing", f)}, nil
}

// End ends the league, and mails everyone its last standings.
func End(a *game.Actor) (game.Report, error) {
	if err := mayDirect(a); err != nil {
		return nil, err
	}
	lobby, season := a.Game, seasonOf(a.Game)
	if err := checkRoundsOver(lobby, season); err != nil {
		return nil, err
	}
	lobby.CloseLobby()
	mailStandings(lobby, season, "topic.league_over", wording.Of("league.over", factsOf(lobby)))
	return game.Report{wording.Of("league.closed", factsOf(lobby))}, nil
}

// UnderWay reports whether the league has a board that is not over.
func UnderWay(lobby *game.Game) bool {
	return slices.ContainsFunc(seasonOf(lobby).Rounds, func(r *record.Round) bool { return len(r.Open()) > 0 })
}

func tableOf(lobby *game.Game, season *record.Season) standings.Table {
	t := standings.Of(lobby.Record, season, lobby.Words().Set)
	lobby.Games.Tx.Charge(txn.Cost(len(t.Rows)*(2+len(t.Rounds))) * txn.Millisecond / 200)
	return t
}

// Standings tells the table to a member, or with nil to anyone.
func Standings(lobby *game.Game, reader *record.Member) game.Report {
	t := tableOf(lobby, seasonOf(lobby))
	return slices.Concat(ownPlace(t, reader), game.Report{tableMessage(lobby, t)})
}

func tableMessage(lobby *game.Game, t standings.Table) wording.Message {
	return wording.Of("league.standings", struct {
		Table standings.Table
		URL   string
	}{t, pageOf(lobby)})
}

func pageOf(lobby *game.Game) string {
	root := lobby.Games.Service.Config.ArchiveURL
	if root == "" || lobby.Record.Settings.Private {
		return ""
	}
	return strings.TrimSuffix(root, "/") + "/leagues/" + lobby.Record.Name
}

func ownPlace(t standings.Table, m *record.Member) game.Report {
	i := slices.IndexFunc(t.Rows, func(row standings.Row) bool { return m != nil && row.Number == m.Number })
	if i < 0 {
		return nil
	}
	return game.Report{wording.Of("league.own_place", t.Rows[i])}
}

// mailStandings mails everyone the table, which is stored once.
func mailStandings(lobby *game.Game, season *record.Season, topic wording.Name, news wording.Message) {
	t, words := tableOf(lobby, season), lobby.Words()
	subject, opening, table := words.Word(topic, wording.Facts{}), words.Text(news), words.Text(tableMessage(lobby, t))
	for _, m := range lobby.Record.Present() {
		text := []string{opening}
		for _, own := range ownPlace(t, m) {
			text = append(text, words.Text(own))
		}
		var next string
		if m.Master && !t.Over && !slices.ContainsFunc(t.Rounds, func(r standings.Round) bool { return r.Open > 0 }) {
			next = words.Text(wording.Of("league.next", facts{}))
		}
		lobby.Mail(store.Reports, m, secret.Key{}, lobby.Games.Share(lobby.Draft(m, subject, text...), table, next))
	}
}
