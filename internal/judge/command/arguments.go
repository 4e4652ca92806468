package command

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
	syntax "pbem.example/judge/parser/command"
)

func seatsOf(g *game.Game) addressee.Parties { return g.Position().Seats() }

func seatNamed(r *request, words string) (*record.Seat, error) {
	name, err := seatsOf(r.Game()).One(words)
	return r.Game().Record.Seat(name), err
}

// seatOrAny reads the seat that someone asks for, if they ask for one.
func seatOrAny(g *game.Game, words string) (movemaker.SeatName, error) {
	if words == "" {
		return "", nil
	}
	return seatsOf(g).One(words)
}

// leadingName reads the name of a seat, and returns the words after it.
func leadingName(seats addressee.Parties, args string) (movemaker.SeatName, string, error) {
	words := strings.Fields(args)
	if name, taken := seats.Leading(words); taken > 0 {
		return name, strings.Join(words[taken:], " "), nil
	}
	first, rest, _ := strings.Cut(args, " ")
	name, err := seats.One(first)
	return name, rest, err
}

const maxNamed = 200 // addresses on one line

// guests reads "ann@example.org AS Austria, bob@example.org".
func guests(r *request, text string) (all []game.Guest, err error) {
	named, err := addresses(r, text)
	if err != nil {
		return nil, err
	}
	for _, each := range named {
		all = append(all, game.Guest{Address: each})
	}
	// Without AS, a word is a seat only if it is its whole name and nothing follows.
	for _, match := range invitedTo.FindAllStringSubmatch(text, maxNamed) {
		at, _ := address(r, match[2])
		for _, beside := range []string{match[1], match[3]} {
			words := strings.Fields(beside)
			if seat, taken := seatsOf(r.Game()).Leading(words); taken > 0 && taken == len(words) && len(beside) > 2 {
				all[max(slices.Index(named, at), 0)].Seat = seat
			}
		}
	}
	for _, match := range invitedAs.FindAllStringSubmatch(text, maxNamed) {
		at, _ := address(r, match[1])
		if all[max(slices.Index(named, at), 0)].Seat, _, err = leadingName(seatsOf(r.Game()), match[2]); err != nil {
			return nil, err
		}
	}
	return all, nil
}

var (
	invitedAs = regexp.MustCompile(`(?i)([^\s,;<>()]+@[^\s,;<>()]+)[>)]?,? as ((?:[^\s,;@]+(?:[\s,;]|$)){1,3})`)
	// invitedTo is "Italy: address", "address (Italy)" or "address to play Italy".
	invitedTo = regexp.MustCompile(`(?i)(?:([\pL ]+): +)?<?([^\s,;:<>()]+@[^\s,;<>()]+)>?(?: +(?:to play |playing |for |[-=] )?\(?([\pL ]+)\)?\.?(?:[,;]|$))?`)
)

// addresses reads a list of mail addresses. It passes over people's names, and
// the "mailto:" that some mail programs add.
func addresses(r *request, text string) ([]record.Address, error) {
	var found []record.Address
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",;<>()[]", c) }) {
		if !strings.Contains(word, "@") {
			continue
		}
		word = strings.TrimPrefix(strings.ToLower(strings.TrimRight(word, ".")), "mailto:")
		if word = string(record.AddressOf(word)); !r.Games.Service.ValidAddress(word) {
			return nil, r.Refuse("address.bad", wording.Facts{Text: wording.Excerpt(word, 80)})
		}
		if len(found) == maxNamed {
			return nil, wording.Refuse("address.too_many_named", struct{ Limit int }{maxNamed})
		}
		if !slices.Contains(found, record.Address(word)) {
			found = append(found, record.Address(word))
		}
	}
	if len(found) == 0 {
		return nil, r.Refuse("address.bad", wording.Facts{Text: wording.Excerpt(text, 80)})
	}
	return found, nil
}

func variantNamed(r *request, words string) (movemaker.Movemaker, movemaker.Variant, error) {
	maker, variant, ok := r.Games.Service.Shelf.Variant(words)
	if !ok {
		var names []string
		for _, each := range r.Games.Service.Shelf.Variants() {
			names = append(names, each.Name)
		}
		return nil, variant, r.Refuse("variant.unknown", wording.Facts{Names: names})
	}
	return maker, variant, nil
}

// phaseNamed reads a phase of a game as people write it.
func phaseNamed(g *game.Game, words string) (movemaker.PhaseID, error) {
	planner, ok := g.Position().(movemaker.Planner)
	if !ok {
		return movemaker.PhaseID(movemaker.Fold(words)), nil
	}
	phase, err := planner.Find(words)
	return phase.ID, err
}

func address(r *request, text string) (record.Address, error) {
	all, err := addresses(r, text)
	if err != nil {
		return "", err
	}
	return all[0], nil
}

// phaseOrNow reads the phase that PROCESS may name.
func phaseOrNow(r *request, args string) (movemaker.PhaseID, error) {
	if words := strings.TrimSpace(strings.TrimPrefix(args, "!")); words != "" && !strings.EqualFold(words, "now") {
		return phaseNamed(r.Game(), words)
	}
	return "", nil
}

// turnNamed reads a turn's number or its phase.
func turnNamed(r *request, args string) (game.TurnName, error) {
	// DPjudge's RESTORE and FULL ask for what a rollback always does here.
	words := without(args, "RESTORE", "FULL", "TO")
	if serial, notNumber := strconv.Atoi(words); notNumber == nil && serial > 0 || words == "" {
		return game.TurnName{Serial: serial}, nil
	}
	id, err := phaseNamed(r.Game(), words)
	return game.TurnName{Phase: cmp.Or(id, "?")}, err
}

// without drops some words, in any letter case, from arguments.
func without(args string, dropped ...string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(args), func(word string) bool { return slices.Contains(dropped, movemaker.Fold(word)) }), " ")
}

func zoneNamed(_ *request, words string) (*time.Location, error) {
	zone, err := syntax.ParseZone(words)
	return zone, badDate(err)
}

// dates is the context in which the sender's dates about a game are read.
func dates(r *request, g *game.Game) syntax.DateContext {
	c := syntax.DateContext{Now: r.Now(), Zone: g.Record.Zone(), DefaultTime: 23*time.Hour + 30*time.Minute}
	if g == r.Game() {
		c.Zone = g.Record.ZoneOf(r.Member())
	}
	if clock := g.Record.Settings.Timetable(g.Record.Phase.Clock).Clock; clock >= 0 {
		c.DefaultTime = time.Duration(clock) * time.Minute
	}
	return c
}

func badDate(err error) error {
	fault, ok := errors.AsType[*syntax.DateError](err)
	if !ok {
		return err
	}
	return wording.Refuse(wording.Reason("date."+fault.Fault), wording.Facts{Text: wording.Excerpt(fault.Text, 60), Names: fault.Readings})
}

func spanNamed(r *request, words string) (record.Span, error) {
	from, to, err := syntax.ParseSpan(words, dates(r, r.Game()))
	return record.Span{From: from, To: to}, badDate(err)
}

func spanOrAlways(r *request, words string) (record.Span, error) {
	if words == "" {
		return record.Span{To: r.Now().AddDate(10, 0, 0)}, nil
	}
	span, err := spanNamed(r, words)
	if span.To.Sub(span.From) == 24*time.Hour { // one date with a time names no second day
		span.To = span.From
	}
	return span, err
}

// noSuchGame refuses a name, and points out a public game that is one slip away.
func noSuchGame(r *request, name string) error {
	f, public := wording.Facts{Game: wording.Excerpt(name, game.MaxGameName)}, append(r.Games.Public(record.Forming), r.Games.Public(record.Running)...)
	if i := slices.IndexFunc(public, func(other string) bool { return intent.Resembles(name, movemaker.Fold(other)) }); i >= 0 {
		f.Text = public[i]
	}
	return r.Refuse(game.NoSuchGame, f)
}

// subjectGame takes a game's name from the front of a question. Without one it is
// about the sender's game, which may be nil. A private game is found only by
// its members.
func subjectGame(r *request, args string) (g *game.Game, rest string) {
	first, rest, _ := strings.Cut(args, " ")
	if name := intent.GameName(first); r.Games.Peek(name) != nil {
		if r.Game() != nil && r.Game().Record.Name == name {
			return r.Game(), rest
		}
		// The answer goes to the sender's address, so a member's address is enough.
		g := r.Games.Open(name)
		if m := g.MemberOf(r.From); !g.Record.Settings.Private || m != nil && r.OnlyToSender() {
			return g, rest
		}
	}
	return r.Game(), args
}

// askedGame is subjectGame for a question that needs a game and nothing after it.
func askedGame(r *request, args string) (*game.Game, error) {
	g, rest := subjectGame(r, args)
	switch {
	case rest != "" && rest == args:
		return nil, noSuchGame(r, intent.GameName(phrase.FirstWord(args)))
	case g == nil:
		return nil, r.Refuse("game.which", wording.Facts{})
	}
	return g, nil
}
