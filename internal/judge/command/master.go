package command

import (
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/wording"
)

// bareWait is DPjudge's PAUSE, but from a player it means SET WAIT.
func bareWait(r *request, s statement) error {
	switch {
	case r.Member().Master && r.Seat() != nil:
		return r.Refuse("wait.which", wording.Facts{})
	case r.Seat() != nil:
		return r.PerformAs("SET WAIT", s)
	}
	return r.PerformAs("PAUSE", s)
}

func become(r *request, s statement) error {
	err := opOn(seatNamed, (*game.Actor).Become)(r, s)
	if err == nil {
		r.Became()
	}
	return err
}

// eject reads a seat or an address.
func eject(r *request, s statement) error {
	if !strings.Contains(s.Args, "@") {
		seat, err := seatNamed(r, s.Args)
		if err != nil {
			return err
		}
		r.Pin(string(seat.Name))
		return r.Report(r.Actor.EjectSeat(seat))
	}
	at, err := address(r, s.Args)
	if err != nil {
		return err
	}
	// The others are asked about a seat, never about an address.
	if g := r.Game().Record; g.SeatOf(g.MemberAt(at)) != nil {
		r.Pin(string(g.MemberAt(at).Seat))
	}
	return r.Report(r.Actor.Eject(at))
}

func styleNamed(r *request, words string) (movemaker.Style, error) { return restyled(r, "", words) }

func restyled(r *request, style movemaker.Style, words string) (movemaker.Style, error) {
	computer, err := r.Game().Computer()
	if err != nil {
		return "", err
	}
	return computer.Style(style, words)
}

// setBot reads a seat and a style. A style alone leaves a stand-in a stand-in.
func setBot(r *request, s statement) error {
	name, words, err := leadingName(seatsOf(r.Game()), s.Args)
	if err != nil {
		return err
	}
	seat := r.Game().Record.Seat(name)
	style, err := restyled(r, seat.Style, words)
	switch {
	case err != nil:
		return err
	case r.Game().Record.Computer(seat) && words != "":
		return r.Report(r.Actor.SetStyle(seat, style))
	}
	return r.Report(r.Actor.SetBot(seat, style))
}
