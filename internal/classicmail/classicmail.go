// Package classicmail takes apart a file that holds the answers to LIST and HISTORY,
// from njudge or from this judge. It knows no game's rules.
package classicmail

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// MaxSize is far above the history of a long game with all its broadcasts.
const MaxSize = 16 << 20

// Mails are the answers about one game.
type Mails struct {
	Game string
	// Variant has the words that name the variant, less "Gunboat".
	Variant []string
	Gunboat bool
	// Own is set for this judge's mail.
	Own bool
	// Lines are all that is no entry of the history. Players wrote none of them.
	Lines   []string
	History *History // nil without one
}

// A History is the answer to HISTORY.
type History struct {
	Entries []Entry
	// Open names the phase that was open as it was sent, if it says.
	Open string
	// Whole is set if its last line says that nothing follows, and Cut if that says otherwise.
	Whole, Cut bool
}

// An Entry is one mail of a history.
type Entry struct {
	Subject string
	Lines   []string
}

var (
	judgeLine    = regexp.MustCompile(`^:: Judge: +\S+ +Game: +(\S+) +Variant: +(.+)`)
	deadlineLine = regexp.MustCompile(`^:: Deadline: +(\S+) +(.*)`)
	historyStart = regexp.MustCompile(`^(History information for game |The history of \S+, in |Skipped to |Subject: .*\d[MRBA] Results$)`)
	listStart    = regexp.MustCompile(`^(Game '\S+' order #|The parameters for '|\S+ is a game of )`)
	ownLine      = regexp.MustCompile(`^(The history of \S+, in |\S+ is a game of )`)
	entryMark    = regexp.MustCompile(`^(Skipped|Printed) to .* at \d+\.$`)
)

const historyEnd = "---- History terminated due to "

// Read returns nil for a file that is no judge's mail.
func Read(file []byte) (*Mails, error) {
	if bytes.HasPrefix(bytes.TrimSpace(file), []byte("{")) {
		return nil, nil
	}
	if len(file) > MaxSize {
		return nil, fmt.Errorf("a file of mails may have %d MB", MaxSize>>20)
	}
	lines, err := plainLines(string(file))
	m := &Mails{Lines: lines}
	game, variant := m.heading()
	if err != nil || game == "" {
		return nil, err
	}
	m.Game = strings.ToLower(game)
	for word := range strings.FieldsSeq(strings.ReplaceAll(variant, ",", " ")) {
		if strings.EqualFold(word, "gunboat") {
			m.Gunboat = true
		} else {
			m.Variant = append(m.Variant, word)
		}
	}
	m.takeHistory()
	m.Own = slices.ContainsFunc(m.Lines, ownLine.MatchString)
	for _, line := range m.Lines {
		if other := judgeLine.FindStringSubmatch(line); other != nil && !strings.EqualFold(other[1], m.Game) {
			return nil, fmt.Errorf("the file has mail of two games, %.40s and %.40s", m.Game, other[1])
		}
	}
	return m, nil
}

// heading finds the game and its variant, also in a LIST mail that was copied without
// its first lines.
func (m *Mails) heading() (game, variant string) {
	if head := m.Find(judgeLine); head != nil {
		return head[1], head[2]
	}
	if named, played := m.Find(parametersHead), m.Find(variantLine); named != nil && played != nil {
		return named[1], played[1]
	}
	return "", ""
}

// takeHistory moves the history's entries out of Lines.
func (m *Mails) takeHistory() {
	lines := m.Lines
	start := slices.IndexFunc(lines, historyStart.MatchString)
	if start < 0 {
		return
	}
	// A broadcast may quote entries, and njudge does not indent it. But it marks each real one.
	marked := slices.ContainsFunc(lines, entryMark.MatchString)
	opensEntry := func(i int) bool {
		return i+1 < len(lines) && strings.HasPrefix(lines[i], "Date: ") && strings.HasPrefix(lines[i+1], "Subject: ") &&
			(!marked || i > 0 && entryMark.MatchString(lines[i-1]))
	}
	h, end := &History{}, len(lines)
	if list := slices.IndexFunc(lines[start:], listStart.MatchString); list >= 0 {
		end = start + list
	}
	for i := start; i < len(lines); i++ {
		if why, ends := strings.CutPrefix(lines[i], historyEnd); ends {
			h.Whole = strings.HasPrefix(why, "end of information")
			h.Cut, end = !h.Whole, i
		}
	}
	for start = max(start-1, 0); start < end && !opensEntry(start); {
		start++
	}
	for _, line := range lines[:start] {
		if deadline := deadlineLine.FindStringSubmatch(line); deadline != nil {
			h.Open = deadline[1]
		} else if judgeLine.MatchString(line) {
			h.Open = ""
		}
	}
	for i := start; i < end; i++ {
		if opensEntry(i) {
			i++
			h.Entries = append(h.Entries, Entry{Subject: strings.TrimSpace(strings.TrimPrefix(lines[i], "Subject:"))})
		} else {
			last := &h.Entries[len(h.Entries)-1]
			last.Lines = append(last.Lines, lines[i])
		}
	}
	m.History, m.Lines = h, slices.Concat(lines[:start], lines[end:])
}

// Find returns the submatches of the first of Lines that matches, or nil.
func (m *Mails) Find(pattern *regexp.Regexp) []string {
	for _, line := range m.Lines {
		if found := pattern.FindStringSubmatch(line); found != nil {
			return found
		}
	}
	return nil
}

// Deadline is the open phase's deadline as it is written, if it is.
func (m *Mails) Deadline() string {
	if found := m.Find(deadlineLine); found != nil {
		return found[2]
	}
	return ""
}

var (
	parametersHead = regexp.MustCompile(`^The parameters for '(\S+)'`)
	parameterLine  = regexp.MustCompile(`^\s*(Access|\w?Flags|Press|Variant|Winning Centers): +(.*)`)
	variantLine    = regexp.MustCompile(`^\s*Variant: +(.*?)\.?$`)
	timetableRest  = regexp.MustCompile(`^\s*((?i:clock|min|next|grace|delay|days|warn) |[-\d.:]+[hmds]?( |$)|[-SMTWFsmtwf]{7}$)`)
)

// Unwrapped gives the timetable in one of Lines with the rest of it, which a mail
// program may have put on the next.
func (m *Mails) Unwrapped(i int) string {
	end := i + 1
	for end < min(i+3, len(m.Lines)) && timetableRest.MatchString(m.Lines[end]) {
		end++
	}
	return strings.Join(m.Lines[i:end], " ")
}

// Parameters lists the items of njudge's lines of settings, such as "NoNMR" and
// "Max Absence: 15". The items of a line other than the flags and press have its name.
func (m *Mails) Parameters() (items []string) {
	start := slices.IndexFunc(m.Lines, parametersHead.MatchString)
	for i := start; i >= 0 && i < len(m.Lines) && m.Lines[i] != ""; i++ {
		found := parameterLine.FindStringSubmatch(m.Lines[i])
		if found == nil {
			continue
		}
		text := found[2]
		for !strings.HasSuffix(text, ".") && i+1 < len(m.Lines) && m.Lines[i+1] != "" && !parameterLine.MatchString(m.Lines[i+1]) {
			i++
			text += " " + m.Lines[i]
		}
		if !strings.HasSuffix(found[1], "Flags") && found[1] != "Press" {
			text = found[1] + ": " + text
		}
		for item := range strings.FieldsFuncSeq(strings.TrimSuffix(text, "."), func(c rune) bool { return strings.ContainsRune(",()", c) }) {
			if item = strings.Join(strings.Fields(item), " "); item != "" {
				items = append(items, item)
			}
		}
	}
	return items
}
