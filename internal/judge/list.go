package judge

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// listing is the data of the wording "mail.list".
type listing struct {
	Game, Title, Comment string
	Stage                record.Stage
	Phase, Deadline      string
	Outcome              string
	Places               int
	Seats                []seatLine
	People               []string
	Timetables, Settings []string
	Rules                []movemaker.Option
	Position             string
}

// seatLine is one seat of a listing.
type seatLine struct {
	Seat    movemaker.SeatName
	Score   int
	Measure string
	Holder  string
	// Missing is set only for a master who does not play, or once a seat is late.
	Missing bool
}

func list(v *visit, s command.Statement) error {
	words := strings.Fields(s.Args)
	full := slices.ContainsFunc(words, isFull)
	args := strings.Join(slices.DeleteFunc(words, isFull), " ")
	if all := fold(args) == "GAMES" || fold(args) == "ALL"; all && v.peek(gameName(args)) == nil || args == "" && (v.g == nil || full) {
		v.listGames(full)
		return nil
	}
	g, err := v.askedGame(args)
	if err != nil {
		return err
	}
	v.said = append(v.said, v.listing(g), v.archiveLine(g, ""))
	return nil
}

func isFull(word string) bool { return strings.EqualFold(word, "full") }

// listGames lists the public games that are forming or running; with full, also
// those that are over.
func (v *visit) listGames(full bool) {
	stages := untilOver()
	if full {
		stages = append(stages, record.Over)
	}
	var lines []string
	unlisted := 0
	for _, stage := range stages {
		for name := range v.tx.Tagged(stage.Tag()) {
			if len(lines) == maxGamesListed {
				unlisted++
				continue
			}
			g := v.peek(name)
			f := facts{Text: g.Title, N: g.places(), Names: seatNames(g.openSeats()), Yes: g.Settings.Gunboat}
			if full {
				f.Command = g.Settings.Comment
			}
			if stage == record.Running && g.Settings.Quiet {
				f.Names = nil
			}
			lines = append(lines, g.word(wording("games."+stage), f))
		}
	}
	v.say("games", facts{Names: lines, N: unlisted})
}

// sight is how much of the people in a game a reader may see.
type sight int

const (
	seeNobody sight = iota
	seeNames
	seeAddresses
)

// sightOf gives addresses only to the game's own members.
func (v *visit) sightOf(g *game) sight {
	switch {
	case !v.mayKnowPlayers(g):
		return seeNobody
	case g == v.g && v.proof > byAddress || g.memberAt(v.in.from) != nil && v.onlyToSender():
		return seeAddresses
	}
	return seeNames
}

// membersSight is what every member of a game may see.
func (g *game) membersSight() sight {
	if g.masked() {
		return seeNobody
	}
	return seeAddresses
}

// person names a member as far as the reader may see them.
func (g *game) person(m *record.Member, see sight) string {
	var f facts
	// Some mail programs give the address as the name.
	if see >= seeNames && !strings.Contains(m.Name, "@") {
		f.Who = m.Name
	}
	if see == seeAddresses {
		f.Names = texts(m.Addresses)
	}
	return g.word("person", f)
}

func (g *game) holder(seat *record.Seat, see sight, quiet bool) string {
	var f facts
	if m := g.Member(seat.Player); m != nil {
		f.Who = g.person(m, see)
	}
	switch {
	case seat.Bot:
		return g.word("holder.computer", facts{Text: string(seat.Style)})
	case seat.Dummy:
		return g.word("holder.dummy", f)
	case g.Computer(seat):
		return g.word("holder.standin", f)
	case quiet && g.Stage == record.Running && f.Who == "":
		return g.word("person", f)
	case vacant(seat) || seat.Abandoned && !quiet:
		f.Yes = seat.Disorder
		return g.word("holder.open", f)
	}
	return f.Who
}

func (v *visit) listing(g *game) string {
	see, oversees := v.sightOf(g), g == v.g && v.proof > byAddress && impartial(v.member)
	description := g.position().Describe(g.label())
	l := listing{
		Game: g.Name, Title: g.Title, Comment: g.Settings.Comment, Stage: g.Stage, Phase: g.Phase.Name,
		Deadline: g.deadlineLine(nil), Places: g.places(), Settings: g.unusualSettings(),
		Rules:    keepIf(description.Rules, func(o movemaker.Option) bool { return !o.Usual }),
		People:   g.bystanders(see, false),
		Position: paragraphs(g.classicHeader(), description.Listing),
	}
	if g == v.g {
		l.Deadline = g.deadlineLine(v.member)
	}
	if g.Settings.Start.After(v.now) {
		l.Settings = append(l.Settings, g.word("start.set", facts{When: g.spellTime(g.Settings.Start)}))
	}
	if g.Outcome != nil {
		l.Outcome = g.outcomeLine()
	}
	quiet, missing := g.Settings.Quiet && !oversees, g.missing()
	for _, seat := range g.Seats {
		l.Seats = append(l.Seats, seatLine{
			Seat: seat.Name, Score: g.Standing.Of(seat.Name).Score, Measure: g.Standing.Measure, Holder: g.holder(seat, see, quiet),
			Missing: slices.Contains(missing, seat) && (oversees || g.late() && !quiet),
		})
	}
	for _, clock := range clocks() {
		if clock == movemaker.Move || !g.Phase.Brisk {
			l.Timetables = append(l.Timetables, g.timetableLine(clock))
		}
	}
	return v.words.Text("mail.list", l)
}

// bystanders names the people without a seat. A master who plays is hidden
// wherever players are.
func (g *game) bystanders(see sight, observers bool) (lines []string) {
	for _, m := range g.present() {
		switch {
		case m.Master && see == seeNobody && !m.Playing && m.Since == "":
			lines = append(lines, g.word("bystander.master", facts{Who: g.person(m, seeNames)}))
		case m.Master:
			lines = append(lines, g.word("bystander.master", facts{Who: g.person(m, see), Yes: m.Playing}))
		}
		switch {
		case m.Playing && m.Seat == "":
			lines = append(lines, g.word("bystander.waiting", facts{Who: g.person(m, see)}))
		case observers && isObserver(m):
			lines = append(lines, g.word("bystander.observer", facts{Who: g.person(m, see)}))
		}
	}
	return lines
}

func whoGame(v *visit, s command.Statement) error {
	words := strings.Fields(s.Args)
	full := slices.ContainsFunc(words, isFull)
	g, err := v.askedGame(strings.Join(slices.DeleteFunc(words, isFull), " "))
	if err != nil {
		return err
	}
	see := v.sightOf(g)
	if see == seeNobody {
		return v.refuse("whogame.gunboat", facts{Game: g.Name})
	}
	v.say("whogame", facts{Game: g.Name, Names: slices.Concat(g.roster(see), g.bystanders(see, full))})
	return nil
}

// roster says who holds each seat.
func (g *game) roster(see sight) (lines []string) {
	for _, seat := range g.Seats {
		lines = append(lines, g.word("roster", facts{Seat: seat.Name, Who: g.holder(seat, see, g.Settings.Quiet)}))
	}
	return lines
}

func listVariants(v *visit, _ command.Statement) error {
	v.said = append(v.said, v.words.Text("mail.variants", v.shelf.Variants()))
	return nil
}

// archiveLine points to a public game's page, or that of one of its turns.
func (j *Judge) archiveLine(g *game, phase movemaker.PhaseID) string {
	if url := j.archiveURL(g, phase); url != "" {
		return j.word("archive", facts{Text: url})
	}
	return ""
}

func (j *Judge) archiveURL(g *game, phase movemaker.PhaseID) string {
	if j.config.ArchiveURL == "" || g.Settings.Private {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(j.config.ArchiveURL, "/")+"/games/"+g.Name+"/"+string(phase), "/")
}
