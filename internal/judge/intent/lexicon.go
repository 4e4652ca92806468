package intent

import (
	"strings"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// A Command is how one command is known in a mail.
type Command struct {
	Kind Kind
	Args int      // the most words after the name
	Ends []string // for a command with a body
	// Meant, if set, must agree before a line counts as this command.
	Meant func(Reader, command.Statement) bool
	// English names also begin orders, such as "Create a fleet in Brest".
	English bool
	// Hidden commands are never suggested.
	Hidden bool
	// Keyword is the command's part in a plan, which EndsPlan commands close.
	Keyword  record.Keyword
	EndsPlan bool
}

// Kind marks the commands that bear on how other lines are read.
type Kind int

// The kinds of command. Those from SignOn to Secret may hold a password.
const (
	Plain Kind = iota
	SignOn
	Entry // into a game that exists
	Creation
	Resignation
	Secret // all its arguments are the password
	Practice
	Press
	Text // the lines below it are for other people
	Phase
	Preference
	Stop
	Address // with no argument, it means the sender's
)

// TakesPassword reports whether a password may stand among the command's arguments.
func (c *Command) TakesPassword() bool { return c.Kind >= SignOn && c.Kind <= Secret }

// Enters reports whether a statement of the command, which may be nil, enters a game.
func (c *Command) Enters(s command.Statement) bool {
	return c != nil && (c.Kind == Entry || c.Kind == Creation || c.Kind == Practice || c.SignsOn(s))
}

// SignsOn reports whether a statement of the command, which may be nil, offers a
// password for a seat, as DPjudge's RESIGN Fgame password does too.
func (c *Command) SignsOn(s command.Statement) bool {
	return c != nil && (c.Kind == SignOn || c.Kind == Resignation && len(strings.Fields(s.Args)) == 2)
}

// A Spelling is one name of a command.
type Spelling struct {
	Name    string
	Command *Command
}

// A Lexicon holds every spelling of every command.
type Lexicon struct {
	byName  map[string]*Command
	grammar *command.Grammar
	// guarded knows the commands whose slips are dangerous, and withPassword those
	// that take a password.
	guarded, withPassword *command.Grammar
}

// NewLexicon makes a lexicon. Of two commands that are spelt alike, the first counts.
func NewLexicon(spellings []Spelling) *Lexicon {
	l := &Lexicon{byName: map[string]*Command{}}
	var forms, withPassword []command.Form
	for _, s := range spellings {
		if l.byName[s.Name] != nil {
			continue
		}
		l.byName[s.Name] = s.Command
		form := command.Form{Name: s.Name, Args: s.Command.Args, Ends: s.Command.Ends, Breaks: s.Command.Kind == SignOn}
		if forms = append(forms, form); s.Command.TakesPassword() {
			withPassword = append(withPassword, form)
		}
	}
	l.grammar, l.withPassword = command.NewGrammar(forms), command.NewGrammar(withPassword)
	l.guarded = command.NewGrammar([]command.Form{{Name: "PRESS TO"}, {Name: "BROADCAST"}, {Name: "POSTAL PRESS"}, {Name: "SIGNON"}, {Name: "PHASE"}})
	return l
}

// Split splits a text into statements. A quoted line is kept only in the body of one.
func (l *Lexicon) Split(text string) (statements []command.Statement) {
	for _, s := range l.grammar.Split(text) {
		if !strings.HasPrefix(s.Line, ">") {
			statements = append(statements, l.parts(s)...)
		}
	}
	return statements
}

// Command returns the command that a statement is spelt like, or nil.
func (l *Lexicon) Command(s command.Statement) *Command { return l.byName[s.Name] }

// Is reports whether a statement is spelt like a command of a kind.
func (l *Lexicon) Is(kind Kind, s command.Statement) bool {
	c := l.Command(s)
	return c != nil && c.Kind == kind
}

// Breaks reports whether a statement is a sign-on, which no body may hold.
func (l *Lexicon) Breaks(s command.Statement) bool { return l.grammar.Breaks(s.Line) }

// SignsOn is [Command.SignsOn] for whatever a statement is spelt like.
func (l *Lexicon) SignsOn(s command.Statement) bool { return l.Command(s).SignsOn(s) }

// SurelyCommand leaves out what may be English, such as "If I may, France".
func (l *Lexicon) SurelyCommand(s command.Statement) bool {
	c := l.Command(s)
	return c != nil && (c.Meant == nil || c.Enters(s) || c.Kind == Resignation || shouted(s) || SaysSet(s))
}

// Quote repeats a command as it was written, but never its password.
func (l *Lexicon) Quote(s command.Statement) string {
	if l.Command(s).TakesPassword() {
		return s.Name
	}
	return wording.Excerpt(s.Line, 100)
}
