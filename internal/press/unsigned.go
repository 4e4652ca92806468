package press

import (
	"regexp"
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

var (
	// card takes in the name of "Ann Lee | Acme" or "Sent from Ann Lee's phone".
	card = regexp.MustCompile(`^\W*(?:(?i:sent from) (.{1,40})['’]s \S+|([^|•·–—(<]{1,40}?) *(?:[|•·–—(<]| - )[^?]{0,80})$`)
	// closing takes in the name that ends "Regards, Ann Lee".
	closing = regexp.MustCompile(`(?i)\b(?:regards|cheers|wishes|thanks|best|yours|sincerely|love), *([^,]{1,40})$`)
)

// withoutSignature drops the lines that are only a name or, below the first, a card with it, and the
// name after a closing. A name in a sentence stays, since the gap would show whose it is.
func withoutSignature(text, name string) string {
	folded := record.FoldName(name)
	isName := func(field string) bool { return record.FoldName(field) == folded }
	var kept []string
	for i, line := range strings.Split(text, "\n") {
		if found := card.FindStringSubmatch(line); isName(line) || i > 0 && found != nil && isName(found[1]+found[2]) {
			continue
		}
		if found := closing.FindStringSubmatch(line); found != nil && isName(found[1]) {
			line = strings.TrimSpace(strings.TrimSuffix(line, found[1]))
		}
		kept = append(kept, line)
	}
	return strings.Join(kept, "\n")
}
