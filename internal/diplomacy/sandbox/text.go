package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
)

// Text adjudicates a trial in the readable form, and tells the result.
func (s *Sandbox) Text(in io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(in, MaxInput+1))
	if err != nil {
		return "", err
	}
	if len(text) > MaxInput {
		return "", fmt.Errorf("the input is longer than %d bytes", MaxInput)
	}
	if strings.HasPrefix(strings.TrimSpace(string(text)), "{") {
		return "", errors.New("the input looks like JSON: add --json")
	}
	form, err := readForm(string(text))
	if err != nil {
		return "", err
	}
	form.Phase = cmp.Or(form.Phase, form.impliedPhase())
	t, reader, err := s.setUp(&form.question)
	if err != nil {
		return "", err
	}
	if err := t.Read(reader, adj.NoPower, form.orders); err != nil {
		return "", err
	}
	if form.section == "" && len(t.orders()) == 0 && s.Suggest == nil {
		return "", errors.New(`the input holds no position and no orders: write some like "France: A Par - Bur"`)
	}
	answer, err := s.Run(t)
	if err != nil {
		return "", err
	}
	return s.Words.Text("diplomacy.trial", s.telling(t, answer)) + "\n\n" + writeForm(form, answer), nil
}

// Tell adjudicates a trial and tells the result briefly, for a mail.
func (s *Sandbox) Tell(t *Trial) (string, error) {
	answer, err := s.Run(t)
	if err != nil {
		return "", err
	}
	return s.Words.Text("diplomacy.try", s.telling(t, answer)), nil
}

// trialFacts is what the wordings of templates/diplomacy/trial.tmpl get.
type trialFacts struct {
	Phase, Rules string
	Powers       []powerResults
	Held         int
	Captures     []capture
	Steps        [][]string
	Compared     bool
	Dissents     []Dissent
	Suggested    map[string][]string
}

type powerResults struct {
	Power   string
	Results []Result
}

type capture struct{ Power, Center string }

func (s *Sandbox) telling(t *Trial, answer *Answer) trialFacts {
	b := t.Position.Board
	told := trialFacts{
		Phase: explain.PhaseName(s.Words, t.Position.Phase), Rules: t.Rules.String(),
		Compared: s.Compare, Dissents: answer.Compare, Suggested: answer.Suggested,
	}
	if s.Explain {
		told.Steps = make([][]string, 4)
	}
	for _, r := range answer.Results {
		if r.routine {
			if r.Played != "" {
				told.Held++
			}
			continue
		}
		power := b.PowerName(r.power)
		if n := len(told.Powers); n == 0 || told.Powers[n-1].Power != power {
			told.Powers = append(told.Powers, powerResults{Power: power})
		}
		last := &told.Powers[len(told.Powers)-1]
		r.Written = explain.Excerpt(r.Written)
		last.Results = append(last.Results, r)
		for step, order := range r.Steps {
			if order != "" {
				told.Steps[step] = append(told.Steps[step], power+": "+order)
			}
		}
	}
	for _, c := range b.Centers() {
		if owner := answer.next.Owners[c]; owner != t.Position.Owners[c] {
			told.Captures = append(told.Captures, capture{b.PowerName(owner), b.ProvinceName(c)})
		}
	}
	return told
}
