package cli

import (
	"fmt"

	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/diplomacy/sandbox"
)

type adjudicateCommand struct {
	JSON    bool   `help:"Read and write one JSON object a line."`
	Rules   string `help:"The rule set, where the input names none." default:"datc" placeholder:"NAME"`
	Explain bool   `help:"Show the orders after each of the four steps."`
	Compare bool   `help:"Show where the presets would rule differently."`
	Suggest bool   `help:"Suggest orders for the powers that gave none."`
	File    string `arg:"" optional:"" help:"The position and orders (default: standard input)."`
}

func (adjudicateCommand) Help() string {
	return `With no position, the orders are for the opening one:

    echo 'A Par - Bur; A Mun - Bur' | judge adjudicate

A position of your own goes above its orders:

    phase: F1901M
    units:
      France: A Par, A Mar
      Germany: A Bur
    orders:
      France: A Par - Bur, A Mar S A Par - Bur`
}

func (c *adjudicateCommand) Run(env *environment) error {
	box, err := c.sandbox(env)
	if err != nil {
		return err
	}
	file, err := env.open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	in := withoutBOM(file)
	if !c.JSON {
		text, err := box.Text(in)
		if err == nil {
			_, err = fmt.Fprintln(env.stdout, text)
		}
		return err
	}
	failed, err := box.JSON(in, env.stdout)
	if err == nil && failed > 0 {
		err = fmt.Errorf("%d of the lines could not be used; each answer's \"error\" says why", failed)
	}
	return err
}

func (c *adjudicateCommand) sandbox(env *environment) (*sandbox.Sandbox, error) {
	s, err := env.load()
	if err != nil {
		return nil, err
	}
	maker := s.shelf[0].(*diplomacy.Movemaker)
	box := &sandbox.Sandbox{Words: s.words, Catalogue: maker, Explain: c.Explain, Compare: c.Compare}
	if c.Suggest {
		box.Suggest = maker.Suggest
	}
	box.Rules, err = maker.RuleSet(c.Rules)
	return box, err
}
