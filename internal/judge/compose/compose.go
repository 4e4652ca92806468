// Package compose turns a queued mail into the bytes to send.
package compose

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

// A Composer composes the mail of one judge. It is safe for concurrent use.
type Composer struct {
	Service  *game.Service
	pictures pictureCache
}

// page is the data of the wordings "mail.text" and "mail.html".
type page struct {
	Heading string
	Warning string
	// News tells the reader what a played phase did to them.
	News []string
	// Headline and Story tell a played phase.
	Headline string
	Story    []string
	// Picture names the map, if there is one. The draft makes its Content-ID.
	Picture string
	// Rulings are the reader's own orders in a played phase.
	Rulings    []movemaker.Ruling
	Paragraphs []string
	// Above and Below are the Paragraphs, parted where the picture goes.
	Above, Below []string
	Listing      string
	Postal       []string
	URL          string
	// OrdersURL is the page on which the reader can give orders, if there is one.
	OrdersURL string
	Footer    string
	// Closing is the last line, by which the judge knows its own mail.
	Closing string
}

// stamped is the data of the wordings that keep Gmail from folding an answer
// away as a repeat of the one before it.
type stamped struct {
	Text   string
	Number int
}

// Compose gives a queued mail the same Message-ID each time. It draws the mail's
// picture, if it has one, outside any transaction.
func (c *Composer) Compose(o store.Outgoing) ([]byte, error) {
	var q record.Queued
	if err := json.Unmarshal(o.Body, &q); err != nil {
		return nil, fmt.Errorf("queued mail %d: %w", o.Serial, err)
	}
	p := page{Heading: mail.OpeningMark + q.Heading, Listing: q.Listing, OrdersURL: q.OrdersURL, Footer: q.Footer, Closing: mail.ClosingLine}
	draft, words := c.envelope(o, q), c.Service.Words.Set
	if q.Number > 1 {
		p.Heading = mail.OpeningMark + words.Text("mail.stamp.heading", stamped{q.Heading, q.Number})
		p.Footer = words.Text("mail.stamp.footer", stamped{q.Footer, q.Number})
	}
	if q.Shared != "" {
		err := c.Service.Jobs.View(func(tx *txn.Tx) {
			q.Text = wording.Paragraphs(q.Text, *txn.Must(record.Note[string](tx.Ledger, record.TextTopic, q.Shared)), q.After)
		})
		if err != nil {
			return nil, err
		}
	}
	if q.Text != "" {
		p.Paragraphs = strings.Split(defuse(q.Text), "\n\n")
	}
	above := max(len(p.Paragraphs)-q.BelowPicture, 0)
	p.Above, p.Below = p.Paragraphs[:above], p.Paragraphs[above:]
	if q.Results != nil {
		if err := c.fillResults(&p, q.Game, *q.Results); err != nil {
			return nil, err
		}
	}
	if png := c.picture(q.Picture); png != nil {
		p.Picture = q.Picture.Game + "-map.png"
		draft.Pictures = []mail.Picture{{Name: p.Picture, PNG: png}}
	}
	draft.Text = p.Heading + "\n" + words.Text("mail.text", p) + "\n" + p.Closing + "\n"
	if q.HTML {
		var html strings.Builder
		if err := words.HTML(&html, "mail.html", p); err != nil {
			return nil, err
		}
		draft.HTML = html.String()
	}
	return draft.Bytes()
}

// defuse keeps people's text from closing a mail of ours early when it is quoted back.
func defuse(text string) string {
	return strings.ReplaceAll(text, mail.ClosingLine, strings.Trim(mail.ClosingLine, ": "))
}

func (c *Composer) envelope(o store.Outgoing, q record.Queued) mail.Draft {
	s := c.Service
	draft := mail.Draft{
		From: s.Config.Address, FromName: cmp.Or(q.FromName, s.Words.Word("sender", wording.Facts{Who: s.Config.Code})), To: o.To,
		ReplyName: q.ReplyName, Subject: q.Subject, ID: s.MessageID(game.OwnID, q.Token), InReplyTo: q.InReplyTo, Date: o.Queued,
		Generated: o.Lane == store.Reports || q.Thread != "",
	}
	for _, id := range []string{q.Thread, q.InReplyTo} {
		if id != "" {
			draft.References = append(draft.References, id)
		}
	}
	if q.Member != 0 || q.Keyed {
		draft.References = append(draft.References, s.MessageID(game.ReferenceID, q.Token))
	}
	return draft
}
