package judge

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

const (
	guessPeriod = time.Hour
	// maxCandidates bounds the slow hashes that one sign-on can cause.
	maxCandidates = 5
	// anySeat stands in the place of a seat's letter for one not yet dealt.
	anySeat = "?"
)

// signOnTarget reads "Fvienna", "?vienna" and "france@vienna". A game's name
// alone stands for the sender's own place in it.
func (v *visit) signOnTarget(word string) (seat, name string) {
	if seat, name = splitSeatAndGame(word); seat != "" {
		return seat, name
	}
	_, size := utf8.DecodeRuneInString(word)
	if rest := gameName(word[size:]); word[:size] == anySeat || v.peek(rest) != nil || v.peek(name) == nil {
		return word[:size], rest
	}
	return "", name
}

func signOn(v *visit, s command.Statement) error {
	words := strings.Fields(s.Args)
	if len(words) < 2 {
		return v.misused(s)
	}
	seat, name := v.signOnTarget(words[0])
	e := entry{game: name, password: words[1]}
	if seat == anySeat && name == "" {
		e.game = v.anyFormingGame(strings.Join(words[2:], " "))
		if e.game == "" {
			return v.refuse("signon.none_forming", facts{})
		}
	}
	if !validGameName(e.game) || v.peek(e.game) == nil {
		return v.refuse("signon.failed", facts{})
	}
	g := v.game(e.game)
	own := g.memberAt(v.in.from)
	if seat == anySeat && (own == nil || !own.Playing) {
		if variant := strings.Join(slices.DeleteFunc(words[2:], isGunboat), " "); variant != "" && g.Settings.Word == "" && !g.Settings.Private {
			if _, asked, _ := v.shelf.Variant(variant); asked.Name != g.Variant {
				return v.refuse("signon.other_variant", facts{Game: g.Name, Text: g.Title})
			}
		} else {
			e.word = variant
		}
		return v.join(e)
	}
	party, _ := g.everyone().find(seat)
	if done, err := v.tryPassword(g, g.candidates(seat, own), e.password); done || err != nil {
		return err
	}
	switch place := g.Seat(party); {
	case place != nil && slices.Contains(g.openSeats(), place):
		e.seat = string(party)
		return v.join(e)
	case party == theObservers && own == nil:
		return v.observe(e, false)
	case g.Settings.Private:
		return v.refuse("signon.failed", facts{})
	case party == "" && seat != "" && seat != anySeat:
		return v.unknownSeat(g.everyone(), seat)
	}
	return v.refuse("signon.wrong", facts{Game: g.Name, Seat: party})
}

// candidates lists the members that a sign-on may be for.
func (g *game) candidates(seat string, own *record.Member) []*record.Member {
	var all []*record.Member
	switch party, _ := g.everyone().find(seat); {
	case seat == "" || seat == anySeat, party == theObservers && own != nil && isObserver(own):
		all = []*record.Member{own}
	case party == theMaster:
		all = g.masters()
	case party == theObservers:
		all = g.observers()
	case party != "":
		all = []*record.Member{g.Member(g.Seat(party).Player)}
	}
	all = keepIf(all, func(m *record.Member) bool { return m != nil && m.Present() && m.Password != "" })
	return all[:min(len(all), maxCandidates)]
}

// tryPassword enters the game as the member whose password it is. Past the cap on
// wrong guesses a right one proves nothing, so its mail is held rather than
// obeyed or dropped. Guesses from the member's own address are counted apart.
func (v *visit) tryPassword(g *game, candidates []*record.Member, password string) (done bool, err error) {
	var wrong []quota
	anyCapped := false
	for _, m := range candidates {
		guesses := quota{fmt.Sprintf("guesses %s %d %t", g.Name, m.ID, m.Has(v.in.from)), v.config.Limits.WrongPasswordsPerHour, guessPeriod}
		right, capped := v.fits(m.Password, password), v.exhausted(guesses)
		if right && !capped {
			v.enter(g, m, byPassword)
			v.proven = true
			if others := v.othersCopied(m); len(others) > 0 {
				v.alerts = append(v.alerts, g.word("password.leaked", facts{Text: others[0]}))
			}
			return true, nil
		}
		if right {
			rest := withSender(v.pending, v.in.from)
			v.lucky = func() { v.holdSignedOn(g.Name, m.ID, rest) }
		}
		wrong, anyCapped = append(wrong, guesses), anyCapped || capped
	}
	v.guesses = append(v.guesses, wrong...)
	if !anyCapped {
		return false, nil
	}
	v.pending = nil
	if g.Settings.Private {
		return true, v.refuse("signon.failed", facts{})
	}
	return true, v.refuse("signon.capped", facts{})
}

// holdSignedOn holds the rest of a mail, up to any further sign-on.
func (w *work) holdSignedOn(name string, id record.MemberID, rest []command.Statement) {
	g := w.game(name)
	theirs := w.hearingFor(g.Member(id)).newVisit()
	theirs.enter(g, g.Member(id), byDoubtfulKey)
	var held []command.Statement
	var preview []string
	for _, written := range rest {
		s, r := theirs.classify(written)
		if r != nil && r.enters != nil && r.enters(s) {
			break
		}
		held = append(held, written)
		if r != nil {
			preview = append(preview, w.table.quote(s))
		} else if theirs.readsAsOrder(s.Line) {
			preview = append(preview, s.Line)
		}
	}
	theirs.hold("doubt.guesses", heldMail{Statements: held}, preview)
}

// anyFormingGame finds a public game with room, of a variant or of the default one.
func (v *visit) anyFormingGame(variant string) string {
	_, want := v.defaultVariant()
	if variant != "" {
		_, want, _ = v.shelf.Variant(variant)
	}
	seen := 0
	for name := range v.tx.Tagged(record.Forming.Tag()) {
		g := v.peek(name)
		open := g.Settings.Word == "" && len(g.Settings.Allow) == 0 && g.memberAt(v.in.from) == nil
		if g.Variant == want.Name && g.places() > 0 && open {
			return name
		}
		if seen++; seen == maxGamesListed {
			break
		}
	}
	return ""
}
