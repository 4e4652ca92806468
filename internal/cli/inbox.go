package cli

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"pbem.example/judge/internal/postoffice"
)

type inboxCommand struct {
	Address string `arg:"" name:"addr" help:"Whose mail to print, oldest first."`
	Last    uint   `placeholder:"N" help:"Print only the newest N mails."`
}

func (c *inboxCommand) Run(ctx context.Context, env *environment) error {
	person, err := env.visit(ctx, c.Address)
	if err != nil {
		return err
	}
	defer person.Close()
	all := len(person.Letters)
	if all == 0 {
		_, err := fmt.Fprintf(env.stdout, "%s has no mail.\n", c.Address)
		return err
	}
	for i, letter := range person.Letters {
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

func printLetter(w io.Writer, letter postoffice.Letter) error {
	_, err := fmt.Fprintf(w, "From: %s\nSubject: %s\n\n%s\n", letter.From, letter.Subject, strings.TrimRight(letter.Text, "\n"))
	if err == nil && letter.Attachments > 0 {
		_, err = fmt.Fprintf(w, "[%s not shown]\n", counted(letter.Attachments, "attachment"))
	}
	return err
}

// counted gives "1 game" and "2 games".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
