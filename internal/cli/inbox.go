package cli

import (
	"context"
	"fmt"
	"time"
)

type inboxCommand struct {
	Address string `arg:"" name:"addr" help:"Whose mail to print, oldest first."`
	Last    uint   `placeholder:"N" help:"Print only the newest N mails."`
}

func (c *inboxCommand) Run(ctx context.Context, env *environment) error {
	visitor, err := env.visit(ctx, c.Address)
	if err != nil {
		return err
	}
	defer visitor.Close()
	all := len(visitor.Letters)
	if all == 0 {
		_, err := fmt.Fprintf(env.stdout, "%s has no mail.\n", c.Address)
		return err
	}
	for i, letter := range visitor.Letters {
		if c.Last > 0 && uint(all-i) > c.Last {
			continue
		}
		fmt.Fprintf(env.stdout, "==== Mail %d of %d, %s ====\n", i+1, all, letter.Arrived.Format(time.DateTime))
		if err := printLetter(env.stdout, letter); err != nil {
			return err
		}
		fmt.Fprintln(env.stdout)
	}
	return nil
}
