package diplomacy

import (
	"fmt"
	"slices"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/talk/envoy"
	"pbem.example/judge/internal/diplomacy/talk/reading"
	"pbem.example/judge/internal/diplomacy/talk/writing"
	"pbem.example/judge/internal/movemaker"
)

// A delegation is a computer player that is ready to bargain in a position.
type delegation struct {
	position *position
	self     adj.Power
	envoy    *envoy.Envoy
	mind     *envoy.Mind
}

func (p *position) delegation(d movemaker.Delegate) (delegation, error) {
	request, err := p.request(d.Seat, d.Style, d.Seed)
	if err != nil {
		return delegation{}, err
	}
	mind, err := p.mindOf(d, request.Power)
	if err != nil {
		return delegation{}, err
	}
	holders := map[adj.Power]int{}
	for seat, holder := range d.Partners {
		power, err := p.rulebook.prepared.power(seat)
		if err != nil {
			return delegation{}, err
		}
		holders[power] = holder
	}
	e, err := envoy.New(request, mind, holders)
	return delegation{p, request.Power, e, mind}, err
}

// mindOf brings a computer's mind up to this position.
func (p *position) mindOf(d movemaker.Delegate, self adj.Power) (*envoy.Mind, error) {
	mind, err := envoy.UnmarshalMind(p.now.Board, d.Mind.RawMessage)
	if err != nil {
		mind = new(envoy.Mind) // a player that cannot read its mind plays on without it
	}
	for _, turn := range d.Since {
		before, result, err := p.maker.reopen(turn)
		if err != nil {
			return nil, err
		}
		mind.Observe(self, before.now, result)
	}
	return mind, nil
}

func (p *position) Answer(d movemaker.Delegate, in movemaker.Letter) (movemaker.Parley, error) {
	us, err := p.delegation(d)
	if err != nil {
		return movemaker.Parley{}, err
	}
	from, err := p.rulebook.prepared.power(in.From)
	if err != nil || us.mind.With[from] == nil {
		return movemaker.Parley{}, fmt.Errorf("%s is no partner of %s", in.From, d.Seat)
	}
	before, reply := slices.Clone(us.mind.With[from].Terms), envoy.Letter{To: from}
	if len(in.Meaning.RawMessage) > 0 {
		points, err := envoy.UnmarshalPoints(p.now.Board, in.Meaning.RawMessage)
		if err != nil {
			return movemaker.Parley{}, err
		}
		reply.Points = us.envoy.AnswerComputer(from, points)
	} else if points, addressed := p.letterReader().Read(p.now, p.rulebook.stored.Options, reading.Letter{From: from, To: us.self, Text: in.Text, Overheard: in.Overheard}); addressed {
		reply.Points = us.envoy.Answer(from, points)
	}
	parley, err := us.close([]envoy.Letter{reply}, writing.Pen{Addressed: in.Overheard})
	after := us.mind.With[from].Terms
	parley.Revise = !before.Cover(after) || !after.Cover(before)
	return parley, err
}

func (p *position) letterReader() reading.Reader {
	r := reading.Reader{Orders: p.rulebook.prepared.reader(), Titles: map[string]adj.Power{}}
	for _, power := range p.now.Board.Powers() {
		for _, title := range titlesOf(p.now.Board.PowerName(power)) {
			if _, taken := p.now.Board.FindProvince(title); !taken {
				r.Titles[strings.ToLower(title)] = power
			}
		}
	}
	return r
}

func (p *position) Approach(d movemaker.Delegate, open []movemaker.SeatName) (movemaker.Parley, error) {
	us, err := p.delegation(d)
	if err != nil {
		return movemaker.Parley{}, err
	}
	powers := slices.DeleteFunc(slices.Clone(p.now.Board.Powers()), func(power adj.Power) bool { return !slices.Contains(open, p.rulebook.prepared.seat(power)) })
	return us.close(us.envoy.Approach(powers), writing.Pen{Unasked: true})
}

func (p *position) DecideFor(d movemaker.Delegate) (advice movemaker.Advice, mind movemaker.Mind, err error) {
	us, err := p.delegation(d)
	if err != nil {
		return advice, mind, err
	}
	decision, err := us.envoy.Decide()
	if err != nil {
		return advice, mind, err
	}
	if mind.RawMessage, err = us.mind.Marshal(p.now.Board); err == nil {
		advice, err = p.advice(decision)
	}
	return advice, mind, err
}

// close words the letters that have anything to say, and stores the mind.
func (d delegation) close(letters []envoy.Letter, pen writing.Pen) (parley movemaker.Parley, err error) {
	p := d.position
	if err := d.envoy.Err(); err != nil {
		return parley, err
	}
	pen.Words, pen.Position, pen.From, pen.Mood, pen.Posture = p.maker.words, p.now, d.self, d.envoy.Mood, d.envoy.Posture
	for _, letter := range letters {
		if len(letter.Points) == 0 {
			continue
		}
		r := d.mind.With[letter.To]
		r.Letters++
		pen.To, pen.Turn = letter.To, r.Letters+int(d.self)
		out := movemaker.Letter{From: p.rulebook.prepared.seat(d.self), To: p.rulebook.prepared.seat(letter.To), Text: pen.Write(letter.Points)}
		if out.Meaning.RawMessage, err = envoy.MarshalPoints(p.now.Board, letter.Points); err != nil {
			return parley, err
		}
		parley.Letters = append(parley.Letters, out)
	}
	parley.Mind.RawMessage, err = d.mind.Marshal(p.now.Board)
	return parley, err
}

// cutSilence takes "silent" and "talking" out of a master's words, which the search
// does not know, and says whether the player is silent after them.
func cutSilence(words string, silent bool) (rest string, _ bool) {
	kept := slices.DeleteFunc(strings.Fields(words), func(word string) bool {
		switch strings.ToLower(strings.Trim(word, ".,;")) {
		case movemaker.Silence:
			silent = true
		case talking:
			silent = false
		default:
			return false
		}
		return true
	})
	return strings.Join(kept, " "), silent
}

const talking = "talking"
