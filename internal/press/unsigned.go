package press

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// Unsigned takes the writer's addresses out of a text, and any line that signs it with their full
// name: mail programs add those in signatures and above quotations.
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

// signatureField parts a line such as "Ann Lee | Acme" or "Sent from Ann Lee's phone".
var signatureField = regexp.MustCompile(`(?i)[,|•·–—()<>/:]| - |^\W*sent (?:from|by) |['’]s \S+$`)

// withoutSignature drops the lines that are only a name and, below the first, the short ones
// that have it as a field. A name in a sentence stays, since the gap would show whose it is.
func withoutSignature(text, name string) string {
	const longest = 100
	folded := record.FoldName(name)
	isName := func(field string) bool { return record.FoldName(field) == folded }
	var kept []string
	for i, line := range strings.Split(text, "\n") {
		signs := i > 0 && len(line) <= longest && !strings.Contains(line, "?") && slices.ContainsFunc(signatureField.Split(line, -1), isName)
		if !signs && !isName(line) {
			kept = append(kept, line)
		}
	}
	return strings.Join(kept, "\n")
}
