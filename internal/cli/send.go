package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/postoffice"
	"pbem.example/judge/mail"
)

type sendCommand struct {
	From    string        `required:"" placeholder:"ADDR" help:"The sender; any address will do."`
	Reply   bool          `xor:"subject" help:"Answer the newest mail of that address, other than a computer player's letter."`
	ReplyTo string        `xor:"subject" placeholder:"TEXT" help:"Answer the newest mail with this in its subject, such as \"from Germany\"."`
	Subject string        `xor:"subject" help:"The subject of a new mail."`
	Wait    time.Duration `default:"20s" help:"How long to wait for the answer; 0 does not wait."`
	Text    []string      `arg:"" optional:"" help:"The text, one argument a line; by default standard input."`
}

func (c *sendCommand) Run(ctx context.Context, env *environment) error {
	visitor, err := env.visit(ctx, c.From)
	if err != nil {
		return err
	}
	defer visitor.Close()
	text := strings.Join(c.Text, "\n")
	if len(c.Text) == 0 {
		typed, err := io.ReadAll(io.LimitReader(env.stdin, 2*mail.MaxSize))
		if err != nil {
			return err
		}
		text = string(typed)
	}
	id, err := c.post(ctx, visitor, text)
	if err != nil || c.Wait <= 0 {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, c.Wait)
	defer cancel()
	answer, err := awaitAnswer(ctx, visitor, id)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf(`the mail was sent, but no answer came to %s within %v; "judge status" shows whether mail is flowing`, c.From, c.Wait)
	}
	if err != nil {
		return err
	}
	return printLetter(env.stdout, answer)
}

func (c *sendCommand) post(ctx context.Context, visitor *postoffice.Person, text string) (id string, err error) {
	if !c.Reply && c.ReplyTo == "" {
		return visitor.Write(ctx, c.Subject, text)
	}
	if len(visitor.Letters) == 0 {
		return "", fmt.Errorf(`%s has no mail to reply to; the post office starts empty each time. In a game, STATUS brings a fresh mail to reply to: judge send --from %[1]s STATUS. Otherwise leave out --reply`, c.From)
	}
	for _, letter := range slices.Backward(visitor.Letters) {
		fromComputer := slices.ContainsFunc(letter.References, func(id string) bool { return strings.HasPrefix(id, game.ComputerThreadID) })
		if c.Reply && !fromComputer || !c.Reply && strings.Contains(strings.ToLower(letter.Subject), strings.ToLower(c.ReplyTo)) {
			return visitor.Reply(ctx, letter, text)
		}
	}
	return "", fmt.Errorf(`%s has no such mail to reply to; "judge inbox %[1]s" prints all that it has`, c.From)
}

// awaitAnswer prefers the reply in the thread. Some mail is answered only by a
// new one, such as the results that it brought about.
func awaitAnswer(ctx context.Context, visitor *postoffice.Person, id string) (postoffice.Letter, error) {
	old := slices.Clone(visitor.Letters)
	first, err := visitor.Await(ctx, func(l postoffice.Letter) bool {
		return !slices.ContainsFunc(old, func(o postoffice.Letter) bool { return o.ID == l.ID })
	})
	if err != nil {
		return first, err
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if reply, err := visitor.Answer(ctx, id); err == nil {
		return reply, nil
	}
	return first, nil
}
