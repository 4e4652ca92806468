package judge

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/templates"
)

// who may give a command.
type who string

const (
	anyone  who = "anyone"
	members who = "member"
	// entrants play, or wait to be dealt a seat.
	entrants who = "entrant"
	players  who = "player"
	// setters are the masters, and the players too in an unmoderated game.
	setters     who = "setter"
	mastersOnly who = "master"
	// overseers are masters who do not play.
	overseers who = "overseer"
)

// topic is a page of HELP, and a section of the command reference.
type topic string

const (
	entering  topic = "joining"
	ordering  topic = "orders"
	asking    topic = "asking"
	pressing  topic = "press"
	deadlines topic = "deadlines"
	ending    topic = "endings"
	mastering topic = "master"
	settings  topic = "settings"
	computers topic = "computers"
	gameRules topic = "games"
	// unlisted rows are in no help.
	unlisted topic = ""
)

func topics() []topic {
	return []topic{entering, ordering, asking, pressing, deadlines, ending, computers, gameRules, mastering, settings}
}

// A row is one command: its spellings, who may give it and when, its help, and
// what it does. Dispatch, permissions, HELP and the reference all read it.
type row struct {
	// id names the wording "help.<id>": the usage on one line, then the help.
	id    string
	help  string // for a movemaker's row, in the place of that wording
	names []string
	args  int      // the most words after the name
	ends  []string // for a command with a body
	topic topic

	who    who
	stages []record.Stage // nil for any
	effect effect
	run    func(*visit, command.Statement) error

	// only, if set, must agree before a line counts as this command.
	only func(*visit, command.Statement) bool
	// english names also begin orders, such as "Create a fleet in Brest".
	english bool
	// enters, if set, says whether the statement enters a game.
	enters func(command.Statement) bool
	// passwords may stand among the arguments; with secret, that is all they are.
	passwords, secret bool
	// stops leaves the rest of the mail unread if the command is refused.
	stops bool
	// denied runs if the sender may not give the command.
	denied func(*visit)
	// afterOrders commands need the orders above them to be on file.
	afterOrders bool
	// joining commands may follow a JOIN that came without a secret.
	joining bool
	// keyword is the command's part in a plan, which endsPlan commands close.
	keyword  record.Keyword
	endsPlan bool
}

// A table holds every command.
type table struct {
	rows    []*row
	byName  map[string]*row
	grammar *command.Grammar
	// guarded knows the commands whose slips are dangerous, and spilling those
	// that take a password.
	guarded, spilling *command.Grammar
	words             *templates.Set
}

const signOnName = "SIGNON"

func (j *Judge) newTable() *table {
	t := &table{byName: map[string]*row{}, words: j.words}
	var forms, spilling []command.Form
	for _, r := range slices.Concat(
		enteringRows(), orderRows(), askingRows(), pressRows(), deadlineRows(), endingRows(),
		computerRows(), masterRows(), settingRows(), unsupportedRows(), j.movemakerRows(),
	) {
		t.rows = append(t.rows, &r)
		for _, name := range r.names {
			if t.byName[name] != nil {
				continue
			}
			t.byName[name] = &r
			form := command.Form{Name: name, Args: r.args, Ends: r.ends, Breaks: name == signOnName}
			forms = append(forms, form)
			if r.passwords || r.secret {
				spilling = append(spilling, form)
			}
		}
	}
	t.grammar, t.spilling = command.NewGrammar(forms), command.NewGrammar(spilling)
	t.guarded = command.NewGrammar([]command.Form{{Name: "PRESS TO"}, {Name: "BROADCAST"}, {Name: "POSTAL PRESS"}, {Name: signOnName}, {Name: "PHASE"}})
	return t
}

func (t *table) row(s command.Statement) *row { return t.byName[s.Name] }

func (t *table) breaks(s command.Statement) bool { return t.grammar.Breaks(s.Line) }

// signsOn reports whether a statement offers a password for a seat.
func (t *table) signsOn(s command.Statement) bool {
	return s.Name == signOnName || t.row(s) != nil && t.row(s).id == "resign" && resignsWithPassword(s)
}

// guard finds the PRESS, SIGNON or PHASE that a line is a slip for, if it is one.
func (t *table) guard(line string) (command.Guess, *row) {
	guess, ok := t.guarded.Nearest(line)
	if !ok || guess.Exact {
		return guess, nil
	}
	after := len(strings.Fields(line)) - len(strings.Fields(guess.Typed))
	switch {
	case guess.Name == "PHASE":
		if after <= t.byName["PHASE"].args && yearFigures.MatchString(line) {
			return guess, t.byName["PHASE"]
		}
	case guess.Name == "PRESS TO" && after > 0:
		return guess, t.byName["PRESS"]
	case guess.Name == signOnName && (after == 2 || after == 3), guess.Name != signOnName && guess.Name != "PRESS TO" && after <= 1:
		return guess, t.byName[guess.Name]
	}
	return guess, nil
}

// likely guesses at a stray line, unless it looks like ordinary writing.
func (t *table) likely(line string) (command.Guess, bool) {
	guess, ok := t.grammar.Nearest(line)
	if !ok || t.byName[guess.Name].topic == unlisted || guess.Exact && t.byName[guess.Name].only != nil {
		return guess, false
	}
	// Two slips must not turn a command into its opposite.
	if slices.Contains(strings.Fields(strings.ToUpper(guess.Typed)), "NO") && !strings.Contains(guess.Name, "NO") {
		return guess, false
	}
	terse := !guess.Exact && len(guess.Name) > 5 && len(strings.Fields(line)) <= 3
	return guess, terse || inCapitals(guess.Typed) || strings.HasPrefix(strings.ToUpper(guess.Typed), "SET")
}

func inCapitals(text string) bool { return text == strings.ToUpper(text) }

// shouted reports whether a command's first word is in capitals, which ordinary
// writing is not.
func shouted(s command.Statement) bool {
	first, _, _ := strings.Cut(s.Line, " ")
	return inCapitals(first)
}

// maySpill reports whether a line may hold a password, and must not be repeated.
func (t *table) maySpill(line string) bool {
	if strings.Contains(strings.ToLower(line), "passw") {
		return true
	}
	guess, ok := t.spilling.Nearest(line)
	if !ok {
		return false
	}
	after := len(strings.Fields(line)) - len(strings.Fields(guess.Typed))
	return after > 1 || after == 1 && (t.byName[guess.Name].secret || guess.Name == signOnName)
}

// quote repeats a command as it was written, but never its password.
func (t *table) quote(s command.Statement) string {
	if r := t.row(s); r.passwords || r.secret {
		return s.Name
	}
	return excerpt(s.Line, 100)
}

// helpFor returns a row's usage and help.
func (t *table) helpFor(r *row) (usage, help string) {
	text := r.help
	if text == "" {
		text = t.words.Text(templates.Name("help."+r.id), nil)
	}
	usage, help, _ = strings.Cut(text, "\n")
	return usage, help
}

func (t *table) usage(name string) string {
	usage, _ := t.helpFor(t.byName[name])
	return usage
}

// misused refuses a command by showing how it is written.
func (v *visit) misused(s command.Statement) error {
	return v.refuse("usage", facts{Text: v.table.usage(s.Name)})
}

// permit says why the visitor may not give a command now, if they may not.
func (v *visit) permit(r *row, s command.Statement) error {
	if r.who == anyone {
		return nil
	}
	m := v.member
	if m == nil || m.Invited || m.Left || v.proof == byAddress && !r.joining {
		return v.refuse("denied.stranger", facts{Text: string(r.who)})
	}
	if r.stages != nil && !slices.Contains(r.stages, v.g.Stage) && (r.who == players || v.holds(r.who)) {
		return v.refuse(wording("denied."+v.g.Stage), facts{})
	}
	if !v.holds(r.who) {
		return v.refuse("denied", facts{Command: s.Name, Text: string(r.who)})
	}
	return nil
}

func (v *visit) holds(role who) bool {
	switch m := v.member; role {
	case members:
		return v.actor != nil
	case entrants:
		return v.actor != nil && v.actor.Playing
	case players:
		return v.seat != nil
	case setters:
		return m.Master || m.Playing && v.g.Settings.Unmoderated
	case mastersOnly:
		return m.Master
	case overseers:
		return impartial(m)
	}
	return true
}

// The stages in which a command may be given.
func whileForming() []record.Stage { return []record.Stage{record.Forming} }
func whileRunning() []record.Stage { return []record.Stage{record.Running} }
func untilOver() []record.Stage    { return []record.Stage{record.Forming, record.Running} }
func onceStarted() []record.Stage  { return []record.Stage{record.Running, record.Over} }

// spelt splits a list of spellings.
func spelt(names string) []string { return strings.Split(names, "|") }

// under puts rows on a page of the help.
func under(page topic, rows ...row) []row {
	for i := range rows {
		rows[i].topic = page
	}
	return rows
}
