package judge

import (
	"encoding/json"
	"fmt"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/mail"
	"pbem.example/judge/store"
)

// page is the data of the wordings "mail.text" and "mail.html".
type page struct {
	Heading string
	Warning string
	// Headline and Story tell a played phase.
	Headline string
	Story    []string
	// Picture is the Content-ID of the map, if there is one.
	Picture string
	// Rulings are the reader's own orders in a played phase.
	Rulings    []movemaker.Ruling
	Paragraphs []string
	Listing    string
	Postal     []string
	URL        string
	Footer     string
	// Closing is the last line, by which the judge knows its own mail.
	Closing string
}

// Compose turns a queued mail into the bytes to send, under the same Message-ID
// each time. It draws the mail's picture, if it has one, outside any transaction.
func (j *Judge) Compose(o store.Outgoing) (raw []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = faultOf(cause)
		}
	}()
	var q queued
	if err := json.Unmarshal(o.Body, &q); err != nil {
		return nil, fmt.Errorf("queued mail %d: %w", o.Serial, err)
	}
	p := page{Heading: mail.OpeningMark + q.Heading, Listing: q.Listing, Footer: q.Footer, Closing: mail.ClosingLine}
	if q.Text != "" {
		p.Paragraphs = strings.Split(defuse(q.Text), "\n\n")
	}
	if q.Results != nil {
		if err := j.view(func(w *work) { w.peek(q.Game).fillResults(&p, *q.Results) }); err != nil {
			return nil, err
		}
	}
	draft := j.envelope(o, q)
	if png := j.draw(q.Picture); png != nil {
		p.Picture = q.Picture.Game + "-map.png"
		draft.Pictures = []mail.Picture{{Name: p.Picture, PNG: png}}
	}
	draft.Text = p.Heading + "\n" + j.words.Text("mail.text", p) + "\n" + p.Closing + "\n"
	if q.HTML {
		var html strings.Builder
		if err := j.words.HTML(&html, "mail.html", p); err != nil {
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

func (j *Judge) envelope(o store.Outgoing, q queued) mail.Draft {
	draft := mail.Draft{
		From: j.config.Address, FromName: j.word("sender", facts{Who: j.config.Code}), To: o.To,
		Subject: q.Subject, ID: j.messageID(ownID, q.Token), InReplyTo: q.InReplyTo, Date: o.Queued,
		Generated: o.Lane == store.Reports || q.Thread != "",
	}
	for _, id := range []string{q.Thread, q.InReplyTo} {
		if id != "" {
			draft.References = append(draft.References, id)
		}
	}
	if q.Member != 0 {
		draft.References = append(draft.References, j.messageID(referenceID, q.Token))
	}
	return draft
}

func (g *game) fillResults(p *page, ref resultsRef) {
	report := g.turn(ref.Serial).Report
	p.Warning, p.Headline, p.Story, p.URL = ref.Warning, report.Headline, report.Story, ref.URL
	p.Listing = strings.TrimSpace(paragraphs(ref.Header, strings.Trim(report.Listing, "\n")) + "\n" + ref.Closing)
	p.Rulings = keepIf(report.Rulings, func(r movemaker.Ruling) bool { return r.Seat == ref.Seat })
	for _, serial := range ref.Postal {
		p.Postal = append(p.Postal, defuse(g.entryText(g.entry(serial))))
	}
}
