package record

import "pbem.example/judge/internal/movemaker"

// A Queued mail is the body of a [store.Outgoing].
type Queued struct {
	Game      string   `json:"game,omitempty"`
	Member    MemberID `json:"member,omitempty"`
	Subject   string   `json:"subject"`
	InReplyTo string   `json:"in_reply_to,omitempty"`
	Thread    string   `json:"thread,omitempty"`    // a Message-ID that a thread of press shares
	FromName  string   `json:"from_name,omitempty"` // in the place of the judge's
	// ReplyName says who gets a reply, where that is not just the writer.
	ReplyName string `json:"reply_name,omitempty"`
	// Token makes the Message-ID. It is a sealed key if Member or Keyed is set.
	Token string `json:"token"`
	Keyed bool   `json:"keyed,omitempty"`
	// Number is that of an answer among its member's.
	Number int `json:"number,omitempty"`
	// Heading is the opening line, less its mark.
	Heading string `json:"heading"`
	Text    string `json:"text"`
	// BelowPicture counts the last paragraphs of Text that HTML shows below the picture.
	BelowPicture int `json:"below_picture,omitempty"`
	// Shared names a note of [TextTopic] that stands between Text and After.
	Shared  string `json:"shared,omitempty"`
	After   string `json:"after,omitempty"`
	Listing string `json:"listing,omitempty"` // fixed-width text below Text
	Footer  string `json:"footer,omitempty"`
	// OrdersURL is the page on which the reader can give orders.
	OrdersURL string `json:"orders_url,omitempty"`
	// Results and Picture refer to what is stored once for all readers.
	Results *ResultsRef `json:"results,omitempty"`
	Picture *PictureRef `json:"picture,omitempty"`
	HTML    bool        `json:"html,omitempty"`
}

// Answering makes a mail the answer in a thread, unless that is the zero one.
func (q Queued) Answering(t Thread) Queued {
	q.InReplyTo = t.ID
	if t.Subject != "" {
		q.Subject = t.Subject
	}
	return q
}

// A ResultsRef stands in a queued mail for the turn that it reports.
type ResultsRef struct {
	Serial int                `json:"serial"`
	Seat   movemaker.SeatName `json:"seat,omitempty"`
	// Header and Closing are the judge's lines above and below the listing.
	Header  string `json:"header"`
	Closing string `json:"closing,omitempty"`
	// Warning is for this reader alone, and stands above the story.
	Warning string `json:"warning,omitempty"`
	Postal  []int  `json:"postal,omitempty"`
	URL     string `json:"url,omitempty"`
}

// A PictureRef names the picture of a turn, before it or as it was played.
type PictureRef struct {
	Game   string `json:"game"`
	Serial int    `json:"serial"`
	Played bool   `json:"played,omitempty"`
}
