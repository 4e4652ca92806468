package inbound

import (
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/templates"
)

// A Row is one command: its spellings, who may give it and when, its help, and
// what it does. Dispatch, permissions, HELP and the reference all read it.
type Row struct {
	// ID names the wording "help.<ID>": the usage on one line, then the help.
	ID    string
	Help  string // for a movemaker's row, in the place of that wording
	Topic Topic
	Forms Forms
	Reads intent.Command

	Right  game.Right
	Effect Effect
	// Stops leaves the rest of the mail unread if the command is refused.
	Stops bool
	// Denied runs if the sender lacks the right.
	Denied func(*Request)
	// AfterOrders commands need the orders above them to be on file.
	AfterOrders bool
	// OfAddress commands act for the sender's address, in no game. Others can see what
	// they did, so that must not depend on whether orders beside them fit a seat.
	OfAddress bool
	// Joining commands may follow a JOIN that came without a secret.
	Joining bool
	// Closes is set for the command that only ends a mail.
	Closes bool
	// Warning tells those who are asked to second the command what it gives away.
	Warning wording.Name
}

// A Topic is a page of HELP. Rows without one are in no help.
type Topic string

// Asking is the topic of the commands that only ask about games.
const Asking Topic = "asking"

// A Handler carries a command out. It returns a refusal for bad input.
type Handler func(*Request, command.Statement) error

// Forms are the things that a command can do, each with its spellings.
type Forms []Form

// A Form is one meaning of a command.
type Form struct {
	Names []string
	Run   Handler
}

// Or adds a meaning, with its spellings parted by "|".
func (f Forms) Or(names string, run Handler) Forms {
	return append(f, Form{strings.Split(names, "|"), run})
}

// Names lists every spelling.
func (f Forms) Names() (names []string) {
	for _, form := range f {
		names = append(names, form.Names...)
	}
	return names
}

// Effect is what a mail has done, which decides whether it is in doubt.
type Effect int

// The effects.
const (
	Changes Effect = 1 << iota // anything not named below
	FilesOrders
	ReplacesOrders
	Offers
	Plans
	Votes
	Masters
	// Seats is a master's command that says who has a seat, which means the same in any turn.
	Seats
	ChangesIdentity

	aboutOrders = FilesOrders | ReplacesOrders | Offers | Plans
	mastering   = Masters | Seats
)

// A Table holds every command.
type Table struct {
	// FirstPage is the page of HELP that a stranger gets who was not understood.
	FirstPage string
	Rows      []*Row
	Lexicon   *intent.Lexicon
	rows      map[string]*Row
	handlers  map[string]Handler
	words     *templates.Set
}

// NewTable makes a table. Of two rows with one spelling, the first has it.
func NewTable(rows []Row, words *templates.Set) *Table {
	t := &Table{rows: map[string]*Row{}, handlers: map[string]Handler{}, words: words}
	var spellings []intent.Spelling
	for _, row := range rows {
		row.Reads.Hidden = row.Topic == ""
		t.Rows = append(t.Rows, &row)
		for _, form := range row.Forms {
			for _, name := range slice.Filter(form.Names, func(name string) bool { return t.rows[name] == nil }) {
				t.rows[name], t.handlers[name] = &row, form.Run
				spellings = append(spellings, intent.Spelling{Name: name, Command: &row.Reads})
			}
		}
	}
	t.Lexicon = intent.NewLexicon(spellings)
	return t
}

// Row returns the row that has a spelling, or nil.
func (t *Table) Row(name string) *Row { return t.rows[name] }

// Help returns a row's usage and help.
func (t *Table) Help(row *Row) (usage, help string) {
	text := row.Help
	if text == "" {
		text = t.words.Text(templates.Name("help."+row.ID), nil)
	}
	usage, help, _ = strings.Cut(text, "\n")
	return usage, help
}

func (t *Table) usage(name string) string {
	usage, _ := t.Help(t.rows[name])
	return usage
}
