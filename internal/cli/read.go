package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/mail"
)

type readCommand struct {
	JSON bool   `help:"Print one JSON object: from, subject, automatic, text and, where they apply, cut and spam."`
	File string `arg:"" help:"A mail as saved by a mail program (.eml), or - for standard input."`
}

func (c readCommand) Run(env *environment) error {
	cfg, err := config.Load(env.configFile)
	if err != nil {
		return err
	}
	file, err := env.open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, mail.MaxSize+1))
	if err != nil {
		return err
	}
	m, err := mail.Read(raw)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	m.Automatic = m.Automatic || m.From == cfg.Address || slices.Contains(cfg.LoginAddresses(), m.From)

	if !c.JSON {
		_, err := io.WriteString(env.stdout, describeMail(m))
		return err
	}
	out := json.NewEncoder(env.stdout)
	out.SetEscapeHTML(false)
	return out.Encode(struct {
		From      string `json:"from"`
		Subject   string `json:"subject"`
		Automatic bool   `json:"automatic"`
		Text      string `json:"text"`
		Cut       string `json:"cut,omitempty"`
		Spam      bool   `json:"spam,omitempty"`
	}{m.From, m.Subject, m.Automatic, m.Text, m.Cut, m.Spam})
}

func describeMail(m *mail.Message) string {
	var out strings.Builder
	fmt.Fprintf(&out, "From:      %s\nSubject:   %s\n", m.From, m.Subject)
	if m.Automatic {
		out.WriteString("Automatic: yes, so it is neither obeyed nor answered\n")
	}
	if m.Spam {
		out.WriteString("Spam:      so marked by the receiving host\n")
	}
	if b := m.Bounce; b != nil {
		fmt.Fprintf(&out, "Bounced:   %s (%s)\n", b.Recipient, b.Reason)
	}
	if len(m.Unread) > 0 {
		fmt.Fprintf(&out, "Not read:  %s\n", strings.Join(m.Unread, ", "))
	}
	fmt.Fprintf(&out, "\n%s\n", cmp.Or(m.Text, "(no new text)"))
	if m.Cut != "" {
		fmt.Fprintf(&out, "\nCut off on a guess, so an order here is only offered:\n\n%s\n", m.Cut)
	}
	return out.String()
}
