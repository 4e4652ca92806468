package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

// commandCost is that of a movemaker's command, which may rule on a whole phase.
const commandCost = 4 * txn.Millisecond

// movemakerRows are the rows that the movemakers add. Where several have one
// name, the game decides whose it is.
func movemakerRows(shelf movemaker.Shelf) (rows []row) {
	for _, maker := range shelf {
		for _, c := range maker.Commands() {
			if slices.ContainsFunc(rows, func(r row) bool {
				return !slices.ContainsFunc(c.Names, func(name string) bool { return !slices.Contains(r.Forms.Names(), name) })
			}) {
				continue
			}
			r := row{Help: c.Usage + "\n" + c.Help, Topic: gamesTopic, Reads: reads{Args: anyArgs, Meant: intent.MeantAsQuestion}}
			run := gameQuestion
			if c.Block {
				r.Reads.Ends, r.Reads.Meant = []string{"END", "END" + c.Names[0], "SIGNOFF"}, intent.MeantAsBlock
			}
			if c.Use != movemaker.Question {
				r.Right, r.Effect, run, r.Reads.Meant = arranging, masters, gameSetting, intent.MeantAsSetting
			}
			if c.Use == movemaker.Setup && c.Check == nil { // or else the stage is looked at after the check
				r.Right = settingUp
			}
			r.Forms = inbound.Forms{{Names: c.Names, Run: run}}
			rows = append(rows, r)
		}
	}
	return rows
}

func askMovemaker(r *request, g *game.Game, s statement, args string) (movemaker.Answer, error) {
	commands := g.Maker().Commands()
	i := slices.IndexFunc(commands, func(c movemaker.Command) bool { return slices.Contains(c.Names, s.Name) })
	if i < 0 {
		return movemaker.Answer{}, r.Refuse("variant.lacks", wording.Facts{Command: s.Name, Text: g.Record.Title})
	}
	if check := commands[i].Check; check != nil {
		if err := cmp.Or(check(args), r.May(settingUp, false, s)); err != nil {
			return movemaker.Answer{}, err
		}
	}
	if commands[i].Use == movemaker.Setup {
		if err := g.Unplayed(); err != nil {
			return movemaker.Answer{}, err
		}
	}
	asked := movemaker.Request{
		Name: s.Name, Args: args, Body: s.Body, Game: g.Record.Name, Rules: g.Record.Rules, Position: g.Position(), History: playedTurns{g},
	}
	if g == r.Game() && r.Seat() != nil {
		asked.Seat = r.Seat().Name
	}
	r.Games.Tx.Charge(commandCost + txn.Cost(100*len(strings.Join(s.Body, ""))))
	return commands[i].Run(asked)
}

// gameQuestion asks about the game named, the sender's own, or a variant's
// opening position.
func gameQuestion(r *request, s statement) error {
	g, args := subjectGame(r, s.Args)
	if maker, variant, ok := r.Games.Service.Shelf.Variant(s.Args); ok && args == s.Args {
		g, args = r.Games.New("", maker, variant), ""
	}
	if g == nil {
		maker, variant := r.Games.Service.DefaultVariant()
		g = r.Games.New("", maker, variant)
	}
	answer, err := askMovemaker(r, g, s, args)
	// The first word may only happen to be a game's name too, as in WHY Vienna.
	if err != nil && r.Game() != nil && args != s.Args {
		if own, refused := askMovemaker(r, r.Game(), s, s.Args); refused == nil {
			answer, err = own, nil
		}
	}
	if err == nil {
		r.Answer.Add(answer.Text)
	}
	return err
}

func gameSetting(r *request, s statement) error {
	answer, err := askMovemaker(r, r.Game(), s, s.Args)
	switch {
	case err != nil:
		return err
	case answer.Rules.Empty():
		r.Answer.Add(answer.Text)
		return nil
	}
	return r.Report(r.Actor.SetRules(answer))
}

// playedTurns is a game's [movemaker.History].
type playedTurns struct{ g *game.Game }

func (p playedTurns) Phases() (ids []movemaker.PhaseID) {
	for _, step := range p.g.Line().Steps {
		ids = append(ids, step.Phase.ID)
	}
	return ids
}

func (p playedTurns) Turn(id movemaker.PhaseID) (movemaker.Turn, error) {
	line := p.g.Line()
	i := line.Find(id)
	if i < 0 {
		return movemaker.Turn{}, fmt.Errorf("%s has not been played in %s", id, p.g.Record.Name)
	}
	return p.g.Turn(line.Steps[i].Serial).Turn, nil
}
