package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// An Applicant is someone who creates a game or asks to come into one.
type Applicant struct {
	Address record.Address
	Name    string
	// Proven is set if they have just returned a key that went to the address.
	Proven bool
	// Password is the one that they choose, and Word the game's, if it has one.
	Password, Word string
}

// Create makes a game, and returns its master.
func (gs *Games) Create(name string, maker movemaker.Movemaker, variant movemaker.Variant, gunboat bool, who Applicant) (*Actor, Report, error) {
	if err := gs.CheckName(name); err != nil {
		return nil, nil, err
	}
	if err := gs.MayCreate(who.Address); err != nil {
		return nil, nil, err
	}
	g := gs.keep(gs.New(name, maker, variant))
	g.Record.Settings.Gunboat = gunboat
	a := g.As(g.admit(g.addMember(who.Address), who))
	a.Member.Master = true
	gs.Tx.Info("game created", "game", name, "variant", variant.Name)
	return a, a.report("created", wording.Facts{Text: variant.Title, N: len(g.Record.Seats), Who: gs.Service.Config.Address, Yes: gunboat}), nil
}

// CheckName refuses a name that a new game cannot have.
func (gs *Games) CheckName(name string) error {
	if !ValidName(name) {
		return wording.Refuse(BadName, wording.Facts{N: MinGameName, Limit: MaxGameName})
	}
	if gs.Peek(name) != nil {
		return wording.Refuse(NameTaken, wording.Facts{Game: name})
	}
	return nil
}

// MayCreate applies the operator's rules on who starts games, and how many.
func (gs *Games) MayCreate(address record.Address) error {
	config, from := gs.Service.Config, string(address)
	listed := func(creator string) bool {
		creator = strings.ToLower(creator)
		return from == creator || strings.HasPrefix(creator, "@") && strings.HasSuffix(from, creator)
	}
	if len(config.Creators) > 0 && !slices.ContainsFunc(config.Creators, listed) {
		return wording.Refuse(NotACreator, wording.Facts{})
	}
	if games := (txn.Quota{Key: "games " + from, Limit: config.Limits.GamesPerDay, Period: 24 * time.Hour}); gs.Tx.Spend(games) > 0 {
		gs.TurnAway(ExcessGames)
		return wording.Refuse(TooManyGames, wording.Facts{Limit: games.Limit})
	}
	return nil
}

// Practice makes a private game against computers, which waits only for its
// player. With no seat named, one is dealt.
func (gs *Games) Practice(maker movemaker.Movemaker, variant movemaker.Variant, as movemaker.SeatName, who Applicant) (*Actor, Report, error) {
	g := gs.New("", maker, variant)
	if _, err := g.Computer(); err != nil {
		return nil, nil, err
	}
	if err := gs.MayCreate(who.Address); err != nil {
		return nil, nil, err
	}
	a := g.As(g.makePractice(as, who))
	return a, a.report("practice", wording.Facts{}), nil
}

// makePractice names and keeps a new game, and seats its one player among computers.
func (g *Game) makePractice(as movemaker.SeatName, who Applicant) *record.Member {
	r := g.Record
	r.Name = g.Games.numberedName("practice")
	g.Games.keep(g)
	r.Settings.Private, r.Settings.Practice, r.Settings.Suggest = true, true, true
	for _, clock := range record.Clocks() {
		table := r.Settings.Timetable(clock)
		table.Next, table.Delay, table.Warn = record.Duration(14*24*time.Hour), 0, 0
	}
	m := g.admit(g.addMember(who.Address), who)
	m.Master, m.Playing = true, true
	// Where the seats take turns, the newcomer moves first.
	if first := slice.Filter(r.Seats, func(s *record.Seat) bool { return r.Standing.Of(s.Name).Owes }); len(first) == 1 {
		as = cmp.Or(as, first[0].Name)
	}
	if seat := r.Seat(as); seat != nil {
		seat.Player, m.Seat = m.ID, seat.Name
	}
	g.fillWithComputers("")
	return m
}

func (gs *Games) numberedName(stem string) string {
	for {
		if name := fmt.Sprintf("%s%d", stem, txn.Must(gs.Tx.Ledger.Next(stem))); gs.Peek(name) == nil {
			return name
		}
	}
}

// Adopt makes a game of one that was played elsewhere. The master's address may be empty,
// and fill then gets nil. Before the game can start, fill may write its settings and seats;
// the master is told what it returns.
func (gs *Games) Adopt(maker movemaker.Movemaker, variant movemaker.Variant, saved movemaker.Saved, master record.Address, fill func(*Game, *record.Member) Report) {
	g := gs.keep(gs.New(saved.Game, maker, variant))
	g.Record.Rules = saved.Rules
	g.moveTo(txn.Must(maker.Open(saved.Rules, saved.State)))
	for _, turn := range saved.Turns {
		g.recordTurn(&record.Turn{Turn: turn, Played: gs.Tx.Now})
	}
	if outcome := g.decided(); outcome != nil {
		g.close(*outcome)
	} else if saved.Over {
		g.close(record.Outcome{Ending: agreedEnding(saved.Winners), Winners: saved.Winners})
	}
	var m *record.Member
	if master != "" {
		m = g.addMember(master)
		m.Master, m.Unproven = true, false // the operator's word
	}
	if report := fill(g, m); m != nil {
		imported := g.Word("imported", wording.Facts{N: len(saved.Turns), Limit: g.Record.Places(), Yes: g.Record.Stage == record.Over})
		g.Tell(m, g.Word("topic.created", wording.Facts{}), imported, g.reportText(report))
	}
	g.startIfFull()
}
