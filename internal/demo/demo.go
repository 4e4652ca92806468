// Package demo plays a game against a judge the way people do: a master and
// the players write by SMTP and read by IMAP. They follow the game on a board
// of their own, and check every result against it.
package demo

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/postoffice"
)

// MasterPassword signs the master of a [Table] on.
const MasterPassword = "metternich"

// A Table is the people of one game.
type Table struct {
	Game     string
	Master   *postoffice.Person
	Players  []*Player
	Position movemaker.Position
	serial   int
}

// A Player holds a seat.
type Player struct {
	Person *postoffice.Person
	Seat   movemaker.SeatName
	// Report opened the current phase; orders are a reply to it.
	Report postoffice.Letter
}

// A Strategy chooses a seat's orders.
type Strategy func(movemaker.Position, movemaker.SeatName) (movemaker.Orders, error)

// Advised does what the game's computer player would.
func Advised(seed uint64) Strategy {
	return func(position movemaker.Position, seat movemaker.SeatName) (movemaker.Orders, error) {
		computer, ok := position.(movemaker.Computer)
		if !ok {
			return movemaker.Orders{}, fmt.Errorf("no computer player can advise %s", seat)
		}
		advice, err := computer.Decide(seat, "", seed)
		return advice.Orders, err
	}
}

// Gather creates a game of the judge's default variant, which must be maker's
// first, and fills its seats. Each phase runs as soon as its orders are in.
func Gather(ctx context.Context, office postoffice.Addresses, judge, game string, maker movemaker.Movemaker) (*Table, error) {
	rules, err := maker.Rules(maker.Variants()[0].Name, movemaker.Rules{})
	if err != nil {
		return nil, err
	}
	t := &Table{Game: game, serial: 1}
	if t.Position, err = maker.Open(rules, movemaker.State{}); err != nil {
		return nil, err
	}
	if t.Master, err = office.Visit(ctx, "master@"+game+".example.org", judge); err != nil {
		return nil, err
	}
	if err := t.seat(ctx, office, judge); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *Table) seat(ctx context.Context, office postoffice.Addresses, judge string) error {
	if err := ask(ctx, t.Master, "CREATE "+t.Game+" "+MasterPassword+"\nSET MOVE DELAY 0\nSET RETREAT DELAY 0\nSET ADJUST DELAY 0"); err != nil {
		return err
	}
	for _, seat := range t.Position.Seats() {
		person, err := office.Visit(ctx, strings.ToLower(string(seat.Name))+"@"+t.Game+".example.org", judge)
		if err != nil {
			return err
		}
		t.Players = append(t.Players, &Player{Person: person, Seat: seat.Name})
		if err := ask(ctx, person, fmt.Sprintf("JOIN %s AS %s", t.Game, seat.Name)); err != nil {
			return err
		}
	}
	return t.awaitReports(ctx, string(t.Position.Phase().ID))
}

func ask(ctx context.Context, person *postoffice.Person, text string) error {
	id, err := person.Write(ctx, "Diplomacy", text)
	if err == nil {
		_, err = person.Answer(ctx, id)
	}
	if err != nil {
		return fmt.Errorf("%s had no answer to %q: %w", person.Address, text, err)
	}
	return nil
}

func (t *Table) awaitReports(ctx context.Context, subject string) (err error) {
	for _, p := range t.Players {
		p.Report, err = p.Person.Await(ctx, func(l postoffice.Letter) bool {
			return strings.Contains(l.Subject, subject) && !strings.HasPrefix(l.Subject, "Re:")
		})
		if err != nil {
			return fmt.Errorf("%s had no mail about %q: %w", p.Seat, subject, err)
		}
	}
	return nil
}

// Play has everyone who owes orders send them, and waits for the results.
func (t *Table) Play(ctx context.Context, strategy Strategy) (movemaker.Report, error) {
	chosen := make([]movemaker.Orders, len(t.Players))
	var writing errgroup.Group
	for i, p := range t.Players {
		if t.Position.Standing().Of(p.Seat).Owes {
			writing.Go(func() (err error) {
				chosen[i], err = t.order(ctx, p, strategy)
				return err
			})
		}
	}
	if err := writing.Wait(); err != nil {
		return movemaker.Report{}, err
	}
	orders := map[movemaker.SeatName]movemaker.Orders{}
	for i, p := range t.Players {
		orders[p.Seat] = chosen[i]
	}
	played, err := t.Position.Play(movemaker.Label{Game: t.Game, Serial: t.serial}, orders)
	if err != nil {
		return movemaker.Report{}, err
	}
	if err := t.awaitReports(ctx, string(t.Position.Phase().ID)+" Results"); err != nil {
		return movemaker.Report{}, err
	}
	for _, p := range t.Players {
		if !strings.Contains(p.Report.Text, strings.TrimSpace(played.Report.Listing)) {
			return movemaker.Report{}, fmt.Errorf("%s expected\n%s\nand was sent\n%s", p.Seat, played.Report.Listing, p.Report.Text)
		}
	}
	t.Position = played.Next
	t.serial++
	return played.Report, nil
}

func (t *Table) order(ctx context.Context, p *Player, strategy Strategy) (movemaker.Orders, error) {
	orders, err := strategy(t.Position, p.Seat)
	if err != nil {
		return orders, err
	}
	sheet, err := t.Position.Review(p.Seat, orders)
	if err != nil {
		return orders, err
	}
	_, err = p.Person.Reply(ctx, p.Report, strings.Join(sheet.Orders, "\n"))
	return orders, err
}

// Close signs everyone out.
func (t *Table) Close() {
	t.Master.Close()
	for _, p := range t.Players {
		p.Person.Close()
	}
}
