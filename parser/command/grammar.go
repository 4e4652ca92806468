// Package command reads the commands in a mail to the judge, and the dates,
// durations and conditions in them. It knows no game: the caller supplies the
// keywords, and lines that are no command are handed back as they are.
package command

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// AnyArgs lets a command take the whole rest of its line.
const AnyArgs = -1

// maxKeywords is the most words that a command's name may have.
const maxKeywords = 8

// A Form is one spelling of a command.
type Form struct {
	// Name is its keywords, such as "SET NO WAIT". In a mail, letter case and
	// the spaces between them are free.
	Name string
	// Args is the most words that may follow, or AnyArgs. A longer line is no
	// command, so that "Help me into Munich" is not taken for HELP.
	Args int
	// Ends, if set, makes the command take the following lines as its body, up
	// to a line that holds only one of these words, or the end of the mail.
	Ends []string
	// Breaks commands end any body before them, as a sign-on does, so that a
	// password is never part of one. Their Name must be written as one word.
	Breaks bool
}

// A Statement is a command with its body, or one line that is no command.
type Statement struct {
	Name string   `json:"name,omitempty"` // of the Form; empty for a line that is no command
	Args string   `json:"args,omitempty"`
	Line string   `json:"line,omitempty"` // as it was written
	Body []string `json:"body,omitempty"`
	// End is the line that closed the body. It is empty if the body just ran into
	// another command or the end of the mail.
	End string `json:"end,omitempty"`
}

// A Grammar is a set of commands. It is safe for concurrent use.
type Grammar struct {
	forms map[string]Form // by squeezed name
	order []string        // the squeezed names, as they were given
}

// NewGrammar makes a grammar. Of two forms that are spelt alike, the first counts.
func NewGrammar(forms []Form) *Grammar {
	g := &Grammar{forms: map[string]Form{}}
	for _, form := range forms {
		key := squeezeKeywords(form.Name)
		if _, taken := g.forms[key]; !taken {
			g.forms[key] = form
			g.order = append(g.order, key)
		}
	}
	return g
}

// squeezeKeywords drops what does not count in a command's name. A question
// mark does count: "Resign?" is no command.
func squeezeKeywords(words string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '*' {
			return -1
		}
		return unicode.ToUpper(r)
	}, strings.TrimRight(words, ".,:;! \t"))
}

// Split reads a mail's new text. It drops lines that begin with "//", outside
// bodies, and keeps blank ones.
func (g *Grammar) Split(text string) []Statement {
	var statements []Statement
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for len(lines) > 0 {
		line := strings.TrimSpace(lines[0])
		lines = lines[1:]
		if strings.HasPrefix(line, "//") {
			continue
		}
		statement, form := g.match(line)
		if form.Ends != nil {
			body, rest := g.body(lines, form.Ends)
			if len(body)+len(rest) < len(lines) {
				statement.End = strings.TrimSpace(lines[len(body)])
			}
			statement.Body, lines = body, rest
		}
		statements = append(statements, statement)
	}
	return statements
}

// match finds the longest name at the start of a line.
func (g *Grammar) match(line string) (Statement, Form) {
	words := strings.Fields(line)
	if len(words) > 1 && squeezeKeywords(words[0]) == "PLEASE" {
		words = words[1:]
	}
	for n := min(len(words), maxKeywords); n > 0; n-- {
		form, ok := g.forms[squeezeKeywords(strings.Join(words[:n], ""))]
		if !ok {
			continue
		}
		args := words[n:]
		if last := len(args) - 1; last >= 0 && form.Args != AnyArgs && isCourtesy(args[last]) && (last == 0 || last == form.Args) {
			args = args[:last]
		}
		if form.Args == AnyArgs || len(args) <= form.Args {
			return Statement{Name: form.Name, Args: strings.Join(args, " "), Line: line}, form
		}
	}
	return Statement{Line: line}, Form{}
}

func isCourtesy(word string) bool {
	return slices.Contains([]string{"PLEASE", "THANKS"}, squeezeKeywords(word))
}

// body takes lines up to an end word. One that is itself a command, such as
// SIGNOFF, is left to be read as that.
func (g *Grammar) body(lines, ends []string) (body, rest []string) {
	for i, line := range lines {
		if g.Breaks(line) {
			return lines[:i], lines[i:]
		}
		word := squeezeKeywords(strings.Map(func(r rune) rune {
			if strings.ContainsRune("-[]", r) { // "END-PRESS", "[endpress]"
				return -1
			}
			return r
		}, line))
		if !slices.ContainsFunc(ends, func(end string) bool { return squeezeKeywords(end) == word }) {
			continue
		}
		if _, isCommand := g.forms[word]; isCommand {
			return lines[:i], lines[i:]
		}
		return lines[:i], lines[i+1:]
	}
	return lines, nil
}

// Breaks reports whether a line is a command that no body may hold. Split into
// two words ("Sign on"), its name counts only with exactly two arguments.
func (g *Grammar) Breaks(line string) bool {
	words := strings.Fields(line)
	if len(words) == 0 {
		return false
	}
	return g.forms[squeezeKeywords(words[0])].Breaks || len(words) == 4 && g.forms[squeezeKeywords(words[0]+words[1])].Breaks
}

// A Guess is the command that a line may have been meant for.
type Guess struct {
	Name string
	// Typed is the start of the line that resembles Name. It leaves out the
	// arguments, which may hold a password.
	Typed string
	// Exact is set if the name is right, and too many words follow it.
	Exact bool
}

// Nearest guesses at a line that is no command: a name with a slip or two in it,
// or with its SET left out.
func (g *Grammar) Nearest(line string) (Guess, bool) {
	words := strings.Fields(line)
	var best Guess
	bestScore := 0
	for n := 1; n <= min(len(words), 4); n++ {
		typed := strings.Join(words[:n], " ")
		key := squeezeKeywords(typed)
		if len(key) > 40 {
			break
		}
		for _, name := range g.order {
			slips, ok := slipsBetween(key, name)
			if !ok && name == "SET"+key {
				slips, ok = 1, true
			}
			// A longer name that fits is better evidence than a shorter one.
			if score := 10 + len(name) - 3*slips; ok && score > bestScore {
				best, bestScore = Guess{g.forms[name].Name, typed, slips == 0}, score
			}
		}
	}
	return best, bestScore > 0
}

// slipsBetween allows one slip in a short name and two in a long one. Two
// letters that changed places are one slip.
func slipsBetween(typed, name string) (int, bool) {
	allowed := min(len(name)/4, 2)
	if typed == "" || max(len(typed)-len(name), len(name)-len(typed)) > allowed || typed[0] != name[0] && len(name) < 8 {
		return 0, false
	}
	slips := levenshtein.ComputeDistance(typed, name)
	if slips == 2 && len(typed) == len(name) {
		for i := range len(name) - 1 {
			if typed == name[:i]+name[i+1:i+2]+name[i:i+1]+name[i+2:] {
				slips = 1
			}
		}
	}
	return slips, slips <= allowed
}
