package judge

import (
	"fmt"
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// movemakerRows are the rows that the movemakers add. Where several have one
// name, the game decides whose it is.
func (j *Judge) movemakerRows() (rows []row) {
	for _, maker := range j.shelf {
		for _, c := range maker.Commands() {
			if slices.ContainsFunc(rows, func(r row) bool {
				return !slices.ContainsFunc(c.Names, func(name string) bool { return !slices.Contains(r.names, name) })
			}) {
				continue
			}
			r := row{
				help: c.Usage + "\n" + c.Help, names: c.Names, args: anyArgs, topic: gameRules,
				who: anyone, run: gameQuestion, only: meantAsQuestion,
			}
			if c.Block {
				r.ends, r.only = []string{"END", "END" + c.Names[0], "SIGNOFF"}, meantAsBlock
			}
			if c.Use != movemaker.Question {
				r.who, r.stages, r.effect, r.run, r.only = setters, untilOver(), masters, gameSetting, meantAsSetting
			}
			if c.Use == movemaker.Setup {
				r.stages = whileForming()
			}
			rows = append(rows, r)
		}
	}
	return rows
}

// meantAsBlock keeps "Try to hold Paris" from swallowing the lines below it.
func meantAsBlock(v *visit, s command.Statement) bool {
	return s.Args == "" || shouted(s) || v.namesGame(s.Args)
}

func (v *visit) askMovemaker(g *game, s command.Statement, args string) (movemaker.Answer, error) {
	commands := g.maker().Commands()
	i := slices.IndexFunc(commands, func(c movemaker.Command) bool { return slices.Contains(c.Names, s.Name) })
	if i < 0 {
		return movemaker.Answer{}, v.refuse("variant.lacks", facts{Command: s.Name, Text: g.Title})
	}
	if commands[i].Use == movemaker.Setup {
		if err := v.unplayed(); err != nil {
			return movemaker.Answer{}, err
		}
	}
	request := movemaker.Request{
		Name: s.Name, Args: args, Body: s.Body, Game: g.Name, Rules: g.Rules, Position: g.position(), History: playedTurns{g},
	}
	if g == v.g && v.seat != nil {
		request.Seat = v.seat.Name
	}
	return commands[i].Run(request)
}

// gameQuestion asks about the game named, the visitor's own, or a variant's
// opening position.
func gameQuestion(v *visit, s command.Statement) error {
	g, args := v.subjectGame(s.Args)
	if maker, variant, ok := v.shelf.Variant(s.Args); ok && args == s.Args {
		g, args = v.newGame("", maker, variant), ""
	}
	if g == nil {
		maker, variant := v.defaultVariant()
		g = v.newGame("", maker, variant)
	}
	answer, err := v.askMovemaker(g, s, args)
	// The first word may only happen to be a game's name too, as in WHY Vienna.
	if err != nil && v.g != nil && args != s.Args {
		if own, refused := v.askMovemaker(v.g, s, s.Args); refused == nil {
			answer, err = own, nil
		}
	}
	if err == nil {
		v.said = append(v.said, answer.Text)
	}
	return err
}

func gameSetting(v *visit, s command.Statement) error {
	g := v.g
	before := *g.Game
	answer, err := v.askMovemaker(g, s, s.Args)
	switch {
	case err != nil:
		return err
	case answer.Rules.Empty():
		v.said = append(v.said, answer.Text)
		return nil
	case v.awaitsSecond(s): // a new victory count or last year could hand a player the game
		return nil
	}
	g.Rules = answer.Rules
	g.moveTo(must(g.maker().Open(g.Rules, g.State)))
	if before.State.Empty() {
		g.State = before.State
		g.laySeats()
	}
	v.publishText(answer.Text)
	if outcome := g.decided(); outcome != nil && g.Stage == record.Running {
		g.close(*outcome)
		g.sendFinal()
	}
	return nil
}

// subjectGame takes a game's name from the front of a question. Without one it is
// about the visitor's game, which may be nil. A private game is found only by
// its members.
func (v *visit) subjectGame(args string) (g *game, rest string) {
	first, rest, _ := strings.Cut(args, " ")
	if name := gameName(first); validGameName(name) && v.peek(name) != nil {
		if v.g != nil && v.g.Name == name {
			return v.g, rest
		}
		// The answer goes to the sender's address, so a member's address is enough.
		g := v.game(name)
		if m := g.memberAt(v.in.from); !g.Settings.Private || m != nil && v.onlyToSender() {
			return g, rest
		}
	}
	return v.g, args
}

// onlyToSender reports whether the answer goes to the sender's address alone.
func (v *visit) onlyToSender() bool {
	return v.member == nil || slices.Equal(v.member.Addresses, []record.Address{v.in.from}) && v.actor == v.member
}

// askedGame is subjectGame for a question that needs a game and nothing after it.
func (v *visit) askedGame(args string) (*game, error) {
	g, rest := v.subjectGame(args)
	switch {
	case rest != "" && rest == args:
		return nil, v.noSuchGame(gameName(firstWord(args)))
	case g == nil:
		return nil, v.refuse("game.which", facts{})
	}
	return g, nil
}

// playedTurns is a game's [movemaker.History].
type playedTurns struct{ g *game }

func (p playedTurns) Phases() (ids []movemaker.PhaseID) {
	for _, step := range p.g.line().Steps {
		ids = append(ids, step.Phase.ID)
	}
	return ids
}

func (p playedTurns) Turn(id movemaker.PhaseID) (movemaker.Turn, error) {
	line := p.g.line()
	i := line.Find(id)
	if i < 0 {
		return movemaker.Turn{}, fmt.Errorf("%s has not been played in %s", id, p.g.Name)
	}
	return p.g.turn(line.Steps[i].Serial).Turn, nil
}
