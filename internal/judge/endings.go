package judge

import (
	"cmp"
	"slices"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

func (g *game) survivors() []*record.Seat { return keepIf(g.Seats, g.alive) }

func (g *game) survivorNames() (names []movemaker.SeatName) {
	for _, seat := range g.survivors() {
		names = append(names, seat.Name)
	}
	return names
}

// voters are the survivors whose word is needed: not computers, and not seats
// that nobody plays any longer.
func (g *game) voters() []*record.Seat {
	return keepIf(g.survivors(), func(s *record.Seat) bool { return !g.Computer(s) && !s.Dummy && !s.Disorder })
}

func (v *visit) mayVote() error {
	if !v.g.alive(v.seat) {
		return v.refuse("vote.eliminated", facts{})
	}
	return nil
}

func voteDraw(v *visit, s command.Statement) error {
	g := v.g
	if err := v.mayVote(); err != nil {
		return err
	}
	all := g.survivorNames()
	draw, err := v.seatList(g.roll(), s.Args)
	switch {
	case slices.Contains([]string{"", "ALL", "YES", "DIAS"}, fold(s.Args)):
		draw = all
	case fold(s.Args) == "NO":
		return withdrawDraw(v, s)
	case err != nil:
		return err
	case slices.ContainsFunc(draw, func(name movemaker.SeatName) bool { return !slices.Contains(all, name) }):
		return v.refuse("vote.not_survivors", facts{Names: texts(all)})
	case !g.Settings.NoDIAS && !slices.Equal(draw, all):
		return v.refuse("vote.dias", facts{})
	}
	v.seat.Desk.Draw = draw
	v.say("vote.draw", facts{Names: texts(draw), Yes: !g.Settings.NoDIAS})
	return nil
}

func withdrawDraw(v *visit, _ command.Statement) error {
	v.seat.Desk.Draw = nil
	v.say("vote.no_draw", facts{})
	return nil
}

func voteConcede(v *visit, s command.Statement) error {
	g := v.g
	if err := v.mayVote(); err != nil {
		return err
	}
	if g.Settings.NoConcessions || g.Settings.NoDIAS {
		return v.refuse("vote.no_concessions", facts{Yes: !g.Settings.NoConcessions})
	}
	best := slices.MaxFunc(g.Standing.Seats, func(a, b movemaker.SeatStanding) int { return cmp.Compare(a.Score, b.Score) }).Score
	largest := keepIf(g.survivors(), func(s *record.Seat) bool { return g.Standing.Of(s.Name).Score == best })
	seat, err := v.seatNamed(s.Args)
	if err != nil {
		return err
	}
	if !slices.Contains(largest, seat) || seat == v.seat {
		return v.refuse("vote.not_largest", facts{Names: seatNames(largest)})
	}
	v.seat.Desk.Concede = seat.Name
	v.say("vote.concede", facts{Seat: seat.Name})
	return nil
}

func withdrawConcede(v *visit, _ command.Statement) error {
	v.seat.Desk.Concede = ""
	v.say("vote.no_concede", facts{})
	return nil
}

// countVotes ends the game the moment that all agree.
func (g *game) countVotes() {
	if g.Stage != record.Running {
		return
	}
	winners := g.agreedDraw()
	if winners == nil {
		winners = g.agreedConcession()
	}
	if winners == nil {
		return
	}
	g.close(record.Outcome{Ending: agreedEnding(winners), Winners: winners})
	g.sendFinal()
}

// agreedDraw is the largest draw that every voter accepts. A list that names the
// voter accepts any part of it with them in it; one that does not accepts any
// part, with them or without. No vote is a list of the voter alone.
func (g *game) agreedDraw() []movemaker.SeatName {
	voters, draw := g.voters(), g.survivorNames()
	if !slices.ContainsFunc(voters, func(s *record.Seat) bool { return s.Desk.Draw != nil }) {
		return nil
	}
	for _, s := range voters {
		draw = keepIf(draw, func(name movemaker.SeatName) bool { return name == s.Name || slices.Contains(s.Desk.Draw, name) })
	}
	for _, s := range voters {
		insists := s.Desk.Draw == nil || slices.Contains(s.Desk.Draw, s.Name)
		if insists && !slices.Contains(draw, s.Name) {
			return nil
		}
	}
	if len(draw) == 0 || !g.Settings.NoDIAS && len(draw) < len(g.survivors()) || len(draw) == 1 && !g.mayBeHanded(g.Seat(draw[0])) {
		return nil
	}
	return draw
}

func (g *game) agreedConcession() []movemaker.SeatName {
	for _, to := range g.survivors() {
		others := keepIf(g.voters(), func(s *record.Seat) bool { return s != to })
		refuses := func(s *record.Seat) bool { return s.Desk.Concede != to.Name }
		if len(others) > 0 && !slices.ContainsFunc(others, refuses) && g.mayBeHanded(to) {
			return []movemaker.SeatName{to.Name}
		}
	}
	return nil
}

// mayBeHanded reports whether a vote can make a seat the sole winner. Computers
// agree to any draw, but do not give a person the game.
func (g *game) mayBeHanded(to *record.Seat) bool {
	return g.Computer(to) || !slices.ContainsFunc(g.survivors(), g.Computer)
}

// close ends the game.
func (g *game) close(outcome record.Outcome) {
	outcome.At = g.w.now
	if chronicler, ok := g.maker().(movemaker.Chronicler); ok {
		if turns := g.turns(); len(turns) > 0 {
			outcome.Chronicle = must(chronicler.Chronicle(turns, outcome.Winners))
		}
	}
	g.Stage, g.Paused, g.Outcome = record.Over, false, &outcome
	for _, seat := range g.Seats {
		seat.Desk.Draw, seat.Desk.Concede = nil, ""
	}
	g.dropHeld(func(h record.Held) bool { return h.Turn != 0 })
	g.w.log.Info("game over", "game", g.Name, "ending", outcome.Ending)
}

// turns reads every turn that led to the position.
func (g *game) turns() (turns []movemaker.Turn) {
	for _, step := range g.line().Steps {
		turns = append(turns, g.turn(step.Serial).Turn)
	}
	return turns
}

func (g *game) outcomeLine() string {
	return g.word(wording("outcome."+g.Outcome.Ending), facts{Names: texts(g.Outcome.Winners)})
}

// sendFinal tells everyone how the game ended, with its summary and diaries.
func (g *game) sendFinal() {
	outcome := g.outcomeLine()
	g.enter(record.Entry{Kind: record.Notice, Text: outcome})
	text := slices.Concat([]string{outcome}, g.Outcome.Chronicle, []string{g.summary(g.membersSight(), "")})
	for _, serial := range g.publishDiaries() {
		text = append(text, g.entryText(g.entry(serial)))
	}
	for _, m := range g.present() {
		g.tell(m, g.word("topic.over", facts{}), append(text, g.word("outcome.classic", facts{}), g.w.archiveLine(g, ""))...)
	}
}

func terminate(v *visit, s command.Statement) error {
	// The end publishes diaries and names, and RESUME would then carry on.
	if v.awaitsSecond(s) {
		return nil
	}
	v.g.close(record.Outcome{Ending: record.Terminated})
	v.say("terminated", facts{})
	v.g.sendFinal()
	return nil
}
