package league

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// Why there is no rematch.
const (
	NotOver          wording.Reason = "rematch.not_over"
	AlreadyRematched wording.Reason = "rematch.already"
	NobodyToRematch  wording.Reason = "rematch.nobody"
	NotAPlayer       wording.Reason = "rematch.not_a_player"
	// PlayersHidden refuses a player, who as the new master could find out the others.
	PlayersHidden wording.Reason = "rematch.hidden"
)

// rematch is the data of the wordings about one.
type rematch struct {
	Game, Rematch string
	Invited       int
	// Capped is the most addresses that one may name in a day, if some were left out for that.
	Capped int
	Seat   movemaker.SeatName
}

// Rematch makes a game on the terms of the actor's finished one, with the actor as its
// master, and invites the players to other seats than they had. An empty name is made up.
func Rematch(a *game.Actor, name string) (game.Report, error) {
	old, gs := a.Game.Record, a.Game.Games
	guests := slice.Filter(old.Players(), func(m *record.Member) bool { return m != a.Member && m.Seat != "" })
	data := rematch{Game: old.Name, Rematch: old.Rematch}
	switch err := a.May(game.Members); {
	case err != nil:
		return nil, err
	case old.Stage != record.Over:
		return nil, wording.Refuse(NotOver, data)
	case a.Member.Observer():
		return nil, wording.Refuse(NotAPlayer, data)
	case old.Rematch != "" && !calledOff(gs.Peek(old.Rematch)):
		return nil, wording.Refuse(AlreadyRematched, data)
	case old.Masked() && !a.Member.Master:
		return nil, wording.Refuse(PlayersHidden, data)
	case len(guests) == 0:
		return nil, wording.Refuse(NobodyToRematch, data)
	case name == "":
		name = gs.FreeName(nextName(old), "rematch")
	}
	if err := cmp.Or(gs.CheckName(name), a.MayLearnPlayers()); err != nil {
		return nil, err
	}
	if err := gs.MayCreate(a.Member.Addresses[0]); err != nil {
		return nil, err
	}
	terms := old.Terms()
	terms.Settings.Start = time.Time{}
	g := gs.NewOn(name, terms)
	old.Rematch, g.Record.RematchOf, data.Rematch = name, old.Name, name
	host := g.As(g.Enrol(a.Member))
	host.Member.Master = true
	inviteAgain(host, a, guests, &data)
	g.Tell(host.Member, g.Word("topic.created", wording.Facts{}), g.Words().Text(wording.Of("rematch.created", data)))
	return game.Report{wording.Of("rematch.made", data)}, nil
}

// calledOff reports whether the game was ended before its start.
func calledOff(g *game.Game) bool {
	return g.Record.Stage == record.Over && g.Record.Timing.Opened.IsZero()
}

var numbered = regexp.MustCompile(`^(.+)-(\d{1,3})$`)

// nextName counts on: vienna, vienna-2, vienna-3.
func nextName(old *record.Game) string {
	if parts := numbered.FindStringSubmatch(old.Name); parts != nil && old.RematchOf != "" {
		n, _ := strconv.Atoi(parts[2]) // It is figures.
		return fmt.Sprint(parts[1], "-", n+1)
	}
	return old.Name + "-2"
}

// inviteAgain seats the host, and the computers, of a finished game and invites its other players.
func inviteAgain(a, was *game.Actor, guests []*record.Member, data *rematch) {
	g, r := a.Game, a.Game.Record
	next := otherSeats(g)
	for _, seat := range slice.Filter(was.Game.Record.Seats, func(s *record.Seat) bool { return s.Bot || s.Dummy }) {
		*next[seat.Name] = record.Seat{Name: next[seat.Name].Name, Bot: seat.Bot, Style: seat.Style, Dummy: seat.Dummy}
	}
	// A gunboat game's seats wait for the deal, in which nobody's wish crosses another's.
	if r.Masked() {
		r.Settings.Assignment = record.ByLists
	}
	if seat := next[was.Member.Seat]; was.Member.Playing && seat != nil {
		if a.Member.Playing = true; r.Masked() {
			a.Member.Preference = [][]movemaker.SeatName{{seat.Name}}
		} else {
			a.Member.Seat, seat.Player, data.Seat = seat.Name, a.Member.ID, seat.Name
		}
	}
	for _, guest := range guests {
		if !g.Games.MayName(a.Member.Addresses[0]) {
			data.Capped = g.Games.Service.Config.Limits.RequestsPerDay
			return
		}
		a.InviteAgain(game.Guest{Address: guest.Addresses[0], Seat: next[guest.Seat].Name})
		data.Invited++
	}
}

// otherSeats draws for each seat another one. Between two hidden players it is a plain lot,
// since a swap would tell who plays what.
func otherSeats(g *game.Game) map[movemaker.SeatName]*record.Seat {
	seats, lot := g.Record.Seats, g.Lot("rematch")
	for {
		next := map[movemaker.SeatName]*record.Seat{}
		for i, j := range lot.Perm(len(seats)) {
			next[seats[i].Name] = seats[j]
		}
		if len(seats) < 2 || len(seats) == 2 && g.Record.Masked() || !slices.ContainsFunc(seats, func(s *record.Seat) bool { return next[s.Name] == s }) {
			return next
		}
	}
}
