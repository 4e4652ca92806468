package exchange

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/classicmail"
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// A transfer brings what another judge's mails say of a game, besides its turns, into
// the game here.
type transfer struct {
	g     *game.Game
	mails *classicmail.Mails // nil for a saved game
	// left tells the operator what could not be carried over.
	left []string
}

func (t *transfer) leave(format string, args ...any) {
	t.left = append(t.left, wording.Excerpt(fmt.Sprintf(format, args...), 300))
}

// carryOver takes the settings, and invites the players in the name of the master,
// who may be nil. It returns what the master is to be told.
func (t *transfer) carryOver(g *game.Game, master *record.Member) (report game.Report) {
	if t.mails == nil {
		return nil
	}
	t.g = g
	r := g.Record
	r.Settings.Gunboat = t.mails.Gunboat
	holders := t.holders()
	if len(holders) == 0 {
		t.leave("the players, the timetable and the settings, which only the LIST mail gives")
	}
	t.takeTimetables()
	if t.mails.Own {
		t.takeOwnSettings()
	} else {
		t.takeNjudgeSettings()
	}
	if t.mails.History == nil {
		t.leave("earlier phases, which only the HISTORY mail gives")
	}
	t.leave("press, notices, passwords, observers and other masters")
	if r.Stage == record.Over {
		return nil
	}
	t.leave("orders, votes and absences on file, and the deadline: the phase gets a new one as the game goes on")
	guests := t.guests(holders)
	if len(guests) > 0 && master == nil {
		t.leave("the players: they are invited only with --master")
	} else if len(guests) > 0 {
		report = t.invite(master, guests)
	}
	return report
}

func (t *transfer) invite(master *record.Member, guests []game.Guest) game.Report {
	report, err := t.g.As(master).Invite(guests)
	for _, guest := range guests {
		if !slices.ContainsFunc(t.g.Record.Expected(), func(e *record.Member) bool { return e.Has(guest.Address) }) {
			t.leave("%s's player, who could not be invited today: the master can write INVITE %s AS %[1]s", guest.Seat, guest.Address)
		}
	}
	if err != nil {
		return nil
	}
	return append(report, wording.Of("imported.invited", struct{}{}))
}

var (
	ownHolder     = regexp.MustCompile(`^(\S+) \([^:]+: \d+\): (.*)`)
	listedAddress = regexp.MustCompile(`[^\s,;<>]+@[^\s,;<>]+`)
)

// holders gives what the LIST mail says of each seat's holder, by its folded name.
func (t *transfer) holders() map[string]string {
	holders, listing := map[string]string{}, false
	for _, line := range t.mails.Lines {
		if found := ownHolder.FindStringSubmatch(line); found != nil {
			holders[movemaker.Fold(found[1])] = found[2]
		}
		if listing = line != "" && (listing || strings.HasPrefix(line, "The following players are signed up")); !listing {
			continue
		}
		// njudge's line opens with the seat's name. What stands between that and the address varies.
		words := strings.Fields(line)
		for n := 1; n <= min(len(words), 3); n++ {
			holders[movemaker.Fold(strings.Join(words[:n], " "))] = line
		}
	}
	return holders
}

// guests lists the players to invite, and seats the computers and dummies.
func (t *transfer) guests(holders map[string]string) (guests []game.Guest) {
	g := t.g
	for _, seat := range g.Record.Seats {
		holder := holders[movemaker.Fold(string(seat.Name))]
		written := listedAddress.FindAllString(holder, 2)
		switch {
		case len(holders) == 0:
		case len(written) == 0 && t.seatNobody(seat, holder):
		case !g.Record.Alive(seat):
			t.leave("%s's player, who is out of the game", seat.Name)
		// njudge writes someone@somewhere for a player whom the reader may not know.
		case len(written) == 0 || strings.EqualFold(written[0], "someone@somewhere") || !g.Games.Service.ValidAddress(string(record.AddressOf(written[0]))):
			t.leave("%s's player, for whom the list has no address: the seat is open", seat.Name)
		case slices.ContainsFunc(guests, func(other game.Guest) bool { return other.Address == record.AddressOf(written[0]) }):
			t.leave("%s's player, who has another seat: this one is open", seat.Name)
		default:
			guests = append(guests, game.Guest{Address: record.AddressOf(written[0]), Seat: seat.Name})
			if len(written) > 1 {
				t.leave("all but the first address of %s's player", seat.Name)
			}
		}
	}
	return guests
}

// seatNobody seats a computer or a dummy where this judge's own list names one.
func (t *transfer) seatNobody(seat *record.Seat, holder string) bool {
	holder, _, _ = strings.Cut(holder, ";")
	seat.Dummy = holder == t.g.Word("holder.dummy", wording.Facts{})
	name, words, _ := strings.Cut(strings.TrimSuffix(holder, ")"), " (")
	if computer, err := t.g.Computer(); err == nil && name == t.g.Word("holder.computer", wording.Facts{}) {
		seat.Bot = true
		if seat.Style, err = computer.Style("", words); err != nil {
			t.leave("the style of %s's computer", seat.Name)
		}
	}
	return seat.Bot || seat.Dummy
}
