// Package boardfile reads Diplomacy boards from files, in the judge's own format
// or as njudge's map and seed files, and writes any board in the former.
// docs/boards.md describes both.
package boardfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pbem.example/judge/adjudicator"
)

// Extension ends the name of a file in the judge's own format.
const Extension = ".board"

const (
	maxFileSize = 1 << 20 // the largest boards take some 40 kB
	maxFaults   = 50      // listed in one error
)

// Fault is one thing wrong with a board file.
type Fault struct {
	File  string
	Line  int // 0 if the fault is in no one line
	Cause string
}

// String gives "file:line: cause".
func (f Fault) String() string {
	if f.Line == 0 {
		return f.File + ": " + f.Cause
	}
	return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Cause)
}

// Faults is the error for a board that was read and found wrong.
type Faults []Fault

// Error lists the faults, one a line.
func (f Faults) Error() string {
	var lines []string
	for _, fault := range f[:min(len(f), maxFaults)] {
		lines = append(lines, fault.String())
	}
	if len(f) > maxFaults {
		lines = append(lines, fmt.Sprintf("and %d more", len(f)-maxFaults))
	}
	return strings.Join(lines, "\n")
}

// Load reads the board in a file. A file called map.x, seed.x or info.x stands
// for the njudge board x in that folder; any other is in the judge's own format.
func Load(path string) (*adjudicator.Board, error) {
	kind, name, _ := strings.Cut(filepath.Base(path), ".")
	if !isOwnFormat(path) && name != "" && slices.Contains([]string{"map", "seed", "info"}, kind) {
		return loadNjudge(filepath.Dir(path), name)
	}
	text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// LoadFolder reads every *.board and map.* file of a folder, in order of name. It
// returns the sound boards, and an error for each of the others. A folder that
// does not exist holds no boards.
func LoadFolder(dir string) (boards []*adjudicator.Board, broken []error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, []error{err}
	}
	fileOf := map[string]string{}
	for _, entry := range entries {
		name := entry.Name()
		isBoard := isOwnFormat(name) || strings.HasPrefix(name, "map.")
		if editorsCopy := strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~"); !isBoard || editorsCopy || entry.IsDir() {
			continue
		}
		path := filepath.Join(dir, name)
		b, err := Load(path)
		if err != nil {
			broken = append(broken, err)
		} else if other, taken := fileOf[b.Name()]; taken {
			broken = append(broken, Faults{{path, 0, fmt.Sprintf("%s already holds a board called %s", other, b.Name())}})
		} else {
			fileOf[b.Name()] = name
			boards = append(boards, b)
		}
	}
	return boards, broken
}

func isOwnFormat(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

func readFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if len(data) > maxFileSize {
		return "", Faults{{path, 0, "the file is over 1 MiB, which is too large for a board"}}
	}
	return string(data), err
}

// line is a line of a file, trimmed.
type line struct {
	file   string
	number int
	text   string
}

// lines gives the lines of a file that are neither blank nor comments.
func lines(file, text string) (all []line) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	for i, s := range strings.Split(text, "\n") {
		if s = strings.TrimSpace(s); s != "" && !strings.HasPrefix(s, "#") {
			all = append(all, line{file, i + 1, s})
		}
	}
	return all
}

// draft is a board being read, with the line that each part came from.
type draft struct {
	adjudicator.BoardSpec
	file    string
	origins map[adjudicator.SpecPart][]line
	faults  Faults
}

func newDraft(file, name string) *draft {
	d := &draft{file: file, origins: map[adjudicator.SpecPart][]line{}}
	d.Name, d.Start = strings.ToLower(name), adjudicator.Phase{Year: 1901}
	return d
}

func (d *draft) fault(at line, format string, args ...any) {
	d.faults = append(d.faults, Fault{cmp.Or(at.file, d.file), at.number, fmt.Sprintf(format, args...)})
}

func (d *draft) note(part adjudicator.SpecPart, at line) {
	d.origins[part] = append(d.origins[part], at)
}

func (d *draft) addPower(at line, p adjudicator.PowerSpec) {
	// Mail commands know these as the master, the observers and everybody.
	if letter := strings.ToUpper(cmp.Or(p.Letter, p.Name)); strings.IndexAny(letter, "MO") == 0 {
		d.fault(at, "the letters M and O stand for the master and observers: give %s another, as in \"power: %[1]s, Adjective, X\"", p.Name)
	} else if slices.Contains([]string{"master", "observer", "all", nobody}, strings.ToLower(p.Name)) {
		d.fault(at, "a power cannot be called %s", p.Name)
	}
	d.Powers = append(d.Powers, p)
	d.note(adjudicator.InPowers, at)
}

func (d *draft) addProvince(at line, p adjudicator.ProvinceSpec) {
	d.Provinces = append(d.Provinces, p)
	d.note(adjudicator.InProvinces, at)
}

func (d *draft) addBorder(at line, b adjudicator.BorderSpec) {
	d.Borders = append(d.Borders, b)
	d.note(adjudicator.InBorders, at)
}

// addUnit reads a unit such as "F STP/SC".
func (d *draft) addUnit(at line, power, text string) {
	letter, place := firstWord(text)
	u := adjudicator.UnitSpec{Power: power, Place: place}
	switch strings.ToLower(letter) {
	case "a", "army":
		u.Type = adjudicator.Army
	case "f", "fleet":
		u.Type = adjudicator.Fleet
	default:
		d.fault(at, "%q is not a unit: write one like A PAR or F STP/SC", text)
		return
	}
	d.Units = append(d.Units, u)
	d.note(adjudicator.InUnits, at)
}

// finish makes the board, or lists every fault by file and line.
func (d *draft) finish() (*adjudicator.Board, error) {
	b, err := adjudicator.NewBoard(d.BoardSpec)
	faults, _ := errors.AsType[adjudicator.SpecErrors](err)
	for _, f := range faults {
		var at line
		if origins := d.origins[f.Part]; f.Index >= 0 {
			at = origins[f.Index]
		} else if len(origins) == 1 {
			at = origins[0]
		}
		d.fault(at, "%s", f.Cause)
	}
	if len(d.faults) == 0 {
		return b, nil
	}
	// Faults of the whole file come last, since those of single lines often cause them.
	slices.SortStableFunc(d.faults, func(a, b Fault) int {
		return cmp.Or(cmp.Compare(min(b.Line, 1), min(a.Line, 1)), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return nil, d.faults
}

// firstWord parts a text's first word from the rest.
func firstWord(text string) (first, rest string) {
	words := strings.Fields(text)
	if len(words) == 0 {
		return "", ""
	}
	return words[0], strings.Join(words[1:], " ")
}

// wordList splits at spaces and commas.
func wordList(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

// commaList splits at commas only.
func commaList(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
