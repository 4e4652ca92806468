package press

import (
	"regexp"
	"strings"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// Unsigned takes the writer's addresses out of a text, and their full name where it
// signs it: mail programs add those in signatures and above quotations.
func (w Writer) Unsigned(text string) string {
	names := slice.Map(w.Actor.Member.Addresses, func(a record.Address) string { return w.Actor.Game.Games.Person(a).Name })
	for _, name := range append(names, w.Actor.Member.Name) {
		if strings.Contains(name, " ") {
			text = withoutSignature(text, name)
		}
	}
	for _, address := range append(slice.Strings(w.Actor.Member.Addresses), string(w.Address)) {
		if address != "" {
			own := regexp.MustCompile("(?i)" + regexp.QuoteMeta(strings.ToValidUTF8(address, "")))
			text = own.ReplaceAllLiteralString(text, w.Actor.Game.Word("press.address_removed", wording.Facts{}))
		}
	}
	return text
}

var (
	sentFrom = regexp.MustCompile(`(?i)^\W*sent (?:from|by) (.{1,40}?)(?:['’]s \S+)?$`)
	// field is a part of a line such as "Ann Lee | Acme" or "Regards, Ann Lee".
	field = regexp.MustCompile(`(?:[^,|•·–—()<>/: -]| ?-?[^,|•·–—()<>/: -])+`)
)

// withoutSignature drops the lines that are only a name, and takes it out of those in which it stands
// apart. In a sentence, a question or a list it stays, since the gap would show whose it is.
func withoutSignature(text, name string) string {
	folded := record.FoldName(name)
	isName := func(written string) bool { return record.FoldName(written) == folded }
	var kept []string
	for line := range strings.SplitSeq(text, "\n") {
		if from := sentFrom.FindStringSubmatch(line); isName(line) || from != nil && isName(from[1]) {
			continue
		}
		if !strings.HasSuffix(line, "?") && strings.Contains(record.FoldName(line), folded) {
			line = withoutField(line, isName)
		}
		kept = append(kept, line)
	}
	return strings.Join(kept, "\n")
}

// withoutField takes a name off either end of a line, if a mark sets it off.
func withoutField(line string, isName func(string) bool) string {
	const marks = " ,|•·–—/:-"
	fields := field.FindAllStringIndex(line, -1)
	if len(fields) < 2 {
		return line
	}
	if last := fields[len(fields)-1]; isName(line[last[0]:last[1]]) {
		return strings.TrimRight(line[:last[0]], marks+"(<")
	}
	if first := fields[0]; isName(line[first[0]:first[1]]) {
		return strings.TrimLeft(line[first[1]:], marks)
	}
	return line
}
