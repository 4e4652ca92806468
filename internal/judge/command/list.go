package command

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/roster"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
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

// cutFull takes the word that asks for a longer list out of some arguments.
func cutFull(args string) (rest string, full bool) {
	words := strings.Fields(args)
	full = slices.ContainsFunc(words, intent.IsFull)
	return strings.Join(slices.DeleteFunc(words, intent.IsFull), " "), full
}

func list(r *request, s statement) error {
	args, full := cutFull(s.Args)
	if all := movemaker.Fold(args) == "GAMES" || movemaker.Fold(args) == "ALL"; all && r.Games.Peek(intent.GameName(args)) == nil || args == "" && (r.Game() == nil || full) {
		listGames(r, full)
		return nil
	}
	g, err := askedGame(r, args)
	if err != nil {
		return err
	}
	r.Answer.Add(listingOf(r, g), g.ArchiveLine(""))
	return nil
}

// listGames lists the public games that are forming or running; with full, also
// those that are over.
func listGames(r *request, full bool) {
	stages := []record.Stage{record.Forming, record.Running}
	if full {
		stages = append(stages, record.Over)
	}
	var lines []string
	unlisted := 0
	for _, stage := range stages {
		for name := range r.Games.Tx.Store.Tagged(stage.Tag()) {
			if len(lines) == game.MaxGamesListed {
				unlisted++
				continue
			}
			g := r.Games.Peek(name)
			f := wording.Facts{Text: g.Record.Title, N: g.Record.Places(), Names: record.SeatNames(g.Record.OpenSeats()), Yes: g.Record.Settings.Gunboat}
			if g.Record.HidesSeats() {
				f.Names = nil
			}
			if full {
				f.Command = g.Record.Settings.Comment
			}
			if stage == record.Running && g.Record.Settings.Quiet {
				f.Names = nil
			}
			lines = append(lines, g.Word(wording.Name("games."+stage), f))
		}
	}
	r.Say("games", wording.Facts{Names: lines, N: unlisted})
}

// passingSight is [sightOf] for an answer that was not asked for its people. It leaves a
// master free to take a place in their forming gunboat game.
func passingSight(r *request, g *game.Game) roster.Sight {
	if rec := g.Record; rec.Masked() && rec.League == nil && rec.Stage == record.Forming && (g != r.Game() || !r.Member().Sighted) {
		return roster.SeeNobody
	}
	return sightOf(r, g)
}

// sightOf gives addresses only to the game's own members.
func sightOf(r *request, g *game.Game) roster.Sight {
	switch {
	case g.Record.Masked() && (g != r.Game() || !r.Proven() || !g.ShowsPlayersTo(r.Member())):
		return roster.SeeNobody
	case g == r.Game() && r.Proven() || slices.Contains(g.Record.Present(), g.MemberOf(r.From)) && r.OnlyToSender():
		return roster.SeeAddresses
	}
	return roster.SeeNames
}

func listingOf(r *request, g *game.Game) string {
	see, oversees := passingSight(r, g), g == r.Game() && r.Proven() && r.Member().Impartial()
	description := g.Position().Describe(g.Label())
	l := listing{
		Game: g.Record.Name, Title: g.Record.Title, Comment: g.Record.Settings.Comment, Stage: g.Record.Stage, Phase: g.Record.Phase.Name,
		Deadline: g.DeadlineLine(nil), Places: g.Record.Places(), Settings: g.UnusualSettings(),
		Rules:    description.UnusualRules(),
		People:   g.Roster(see).Bystanders(false),
		Position: wording.Paragraphs(g.ClassicHeader(), description.Listing),
	}
	if g == r.Game() {
		l.Deadline = g.DeadlineLine(r.Member())
	}
	if copied := g.CopiedLine(); copied != "" {
		l.Settings = append(l.Settings, copied)
	}
	if unmasked := g.UnmaskedLine(); unmasked != "" && g.Record.Places() > 0 && g != r.Game() {
		l.Settings = append(l.Settings, unmasked)
	}
	if g.Record.Settings.Start.After(r.Now()) {
		l.Settings = append(l.Settings, g.Word("start.set", wording.Facts{When: g.Time(g.Record.Settings.Start)}))
	}
	l.Outcome = g.OutcomeLine()
	quiet, missing := g.Record.Settings.Quiet && !oversees, g.Record.Missing()
	for _, seat := range g.Record.Seats {
		l.Seats = append(l.Seats, seatLine{
			Seat: seat.Name, Score: g.Record.Standing.Of(seat.Name).Score, Measure: g.Record.Standing.Measure, Holder: g.Roster(see).Holder(seat, quiet),
			Missing: slices.Contains(missing, seat) && (oversees || g.Record.Late() && !quiet),
		})
	}
	for _, clock := range record.Clocks() {
		if clock == movemaker.Move || !g.Record.Phase.Brisk {
			l.Timetables = append(l.Timetables, g.TimetableLine(clock))
		}
	}
	return r.Games.Service.Words.Set.Text("mail.list", l)
}

func whoGame(r *request, s statement) error {
	args, full := cutFull(s.Args)
	g, err := askedGame(r, args)
	if err != nil {
		return err
	}
	see := sightOf(r, g)
	if see == roster.SeeNobody {
		return r.Refuse("whogame.gunboat", wording.Facts{Game: g.Record.Name})
	}
	r.Say("whogame", wording.Facts{Game: g.Record.Name, Names: slices.Concat(g.Roster(see).Seats(), g.Roster(see).Bystanders(full))})
	return nil
}

func summary(r *request, s statement) error {
	g, err := askedGame(r, s.Args)
	if err != nil {
		return err
	}

	r.Answer.Add(g.Roster(passingSight(r, g)).Summary(g.Line(), g.OutcomeLine()))
	return nil
}

func listVariants(r *request, _ statement) error {
	r.Answer.Add(r.Games.Service.Words.Set.Text("mail.variants", r.Games.Service.Shelf.Variants()))
	return nil
}
