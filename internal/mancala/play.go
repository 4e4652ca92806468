package mancala

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/smallgame"
)

// facts are the data of the wordings, as one side sees the board.
type facts struct {
	Seat, Rival, Mover movemaker.SeatName
	Store, RivalStore  int
	InPits, Pits       int
	Legal              []int // the mover's pits
	Over               bool

	// Of a move, where there is one.
	Pit, Seeds, Last, Captured, Swept int
	Again, Across, InStore, Lap       bool
}

func (p position) facts(s side, move smallgame.Move) facts {
	f := facts{
		Seat: s.name(), Rival: s.other().name(), Mover: p.board.mover.name(),
		Store: p.rules.store(&p.board, s), RivalStore: p.rules.store(&p.board, s.other()),
		InPits: p.rules.inPits(&p.board, s), Pits: p.rules.pits, Over: p.over(), Pit: pitOf(move) + 1,
	}
	for _, pit := range p.rules.playable(&p.board) {
		f.Legal = append(f.Legal, pit+1)
	}
	if f.Pit >= 1 && f.Pit <= f.Pits {
		f.Seeds = int(p.board.rows[s][f.Pit-1])
	}
	return f
}

func (p position) drawing() string {
	south, north := p.row(0), p.row(1)
	slices.Reverse(north)
	var numbers []int
	for pit := range p.rules.pits {
		numbers = append(numbers, pit+1)
	}
	backwards := slices.Clone(numbers)
	slices.Reverse(backwards)
	return p.game.Say("board", struct {
		facts
		South, North, Numbers, Backwards []int
		Winners                          []movemaker.SeatName
	}{p.facts(0, ""), south[:p.rules.pits], north[1:], numbers, backwards, p.winners()})
}

// A record lists the sowings of a phase, or none if the mover forfeited.
type record struct {
	Sowings []recordedSowing   `json:"sowings,omitempty"`
	Forfeit movemaker.SeatName `json:"forfeit,omitempty"`
}

type recordedSowing struct {
	Seat     movemaker.SeatName `json:"seat"`
	Pit      int                `json:"pit"`
	Seeds    int                `json:"seeds"`
	Captured int                `json:"captured,omitempty"`
	Again    bool               `json:"again,omitempty"`
	Forced   bool               `json:"forced,omitempty"`
}

// phaseInPlay is a phase being played, with its report so far.
type phaseInPlay struct {
	position  position
	record    record
	report    movemaker.Report
	sentences []string
}

// Play sows the mover's pit. Nobody is made to write a mail without a choice,
// so the moves that follow are played too while only one pit holds seeds.
func (p position) Play(_ movemaker.Label, orders map[movemaker.SeatName]movemaker.Orders) (movemaker.Played, error) {
	if p.over() {
		return movemaker.Played{}, errors.New("the game of mancala is over")
	}
	mover := p.board.mover
	move, err := smallgame.Filed(orders[mover.name()], p.legal(mover))
	if err != nil {
		return movemaker.Played{}, err
	}
	t := phaseInPlay{position: p}
	t.position.told = smallgame.Told{}
	maps.Copy(t.position.told, p.told)
	if move == "" {
		t.giveUp()
	} else {
		t.sow(move, false)
		for len(t.position.legal(t.position.board.mover)) == 1 {
			t.sow(t.position.legal(t.position.board.mover)[0], true)
		}
		t.takeStock(p)
	}
	t.report.Story = []string{strings.Join(t.sentences, " ")}
	t.report.Listing = t.position.drawing()
	return movemaker.Played{Next: t.position, Record: movemaker.Record{RawMessage: smallgame.Document(t.record)}, Report: t.report}, nil
}

func (t *phaseInPlay) tell(event string, f facts) {
	t.sentences = append(t.sentences, t.position.game.Tell(t.position.told, event, f))
}

func (t *phaseInPlay) giveUp() {
	t.position.forfeit = true
	f := t.position.facts(t.position.board.mover, "")
	t.record.Forfeit, t.report.Headline = f.Seat, t.position.game.Say("headline.forfeit", f)
	t.tell("forfeit", f)
}

func (t *phaseInPlay) sow(move smallgame.Move, forced bool) {
	mover := t.position.board.mover
	s := t.position.rules.sow(&t.position.board, pitOf(move))
	f := t.position.facts(mover, move)
	f.Seeds, f.Last, f.Captured, f.Again = s.seeds, s.last+1, s.captured, s.again
	f.Across, f.InStore, f.Lap = s.lastSide != mover, s.last == t.position.rules.pits, s.seeds > 2*t.position.rules.pits+1
	ruling := movemaker.Ruling{Seat: f.Seat, Order: string(move), Words: t.position.game.Say("ruling", f)}
	if forced {
		ruling.Why = t.position.game.Say("why.forced", f)
		t.tell("forced", f)
	} else {
		ruling.Written, t.report.Headline = string(move), t.position.game.Say("headline.move", f)
		t.tell("sowing", f)
	}
	t.report.Rulings = append(t.report.Rulings, ruling)
	t.record.Sowings = append(t.record.Sowings, recordedSowing{f.Seat, f.Pit, s.seeds, s.captured, s.again, forced})
	switch {
	case s.captured > 1:
		t.tell("capture", f)
	case s.captured == 1:
		t.tell("lone-capture", f)
	case s.again:
		t.tell("again", f)
	case !forced:
		t.tell("landing", f)
	}
	for owner, seeds := range s.swept {
		if seeds > 0 {
			f = t.position.facts(side(owner), "")
			f.Swept = seeds
			t.tell("sweep", f)
		}
	}
}

// takeStock closes the phase, and tells the score if it is news.
func (t *phaseInPlay) takeStock(before position) {
	leader := side(0)
	if t.position.rules.lead(&t.position.board, leader) < 0 {
		leader = leader.other()
	}
	f, half := t.position.facts(leader, ""), t.position.rules.pits*t.position.rules.seeds
	switch {
	case t.position.over():
		t.report.Headline = t.position.game.Say("headline.end", f)
		t.tell("end", f)
		return
	case f.Store > half && t.position.rules.store(&before.board, leader) <= half:
		t.tell("majority", f)
	case f.Store > f.RivalStore && t.position.rules.lead(&before.board, leader) < 0:
		t.tell("lead", f)
	}
	t.position.number++
}
