package inbound

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
)

// entry finds a line that founds or enters a game, in plain text or HTML.
var entry = regexp.MustCompile(`(?im)(?:^|>)[ \t]*(?:create|new game|new league|join|takeover|observe|sign ?on)(?:[ \t]+[\w?@-]+){1,5}[ \t\r]*(?:$|<|\[)`)

// MayActInAGame reports, at little cost, whether a mail could change a game. For that it
// must come from an address on file, hold a key, name the game, or found or enter one:
// that game may be founded by a mail that is still waiting. The text is all of the
// mail's, with its subject and references.
func (in Inbox) MayActInAGame(from, text string) (may bool, err error) {
	lower := strings.ToLower(text)
	mentions := func(word string) bool { return strings.Contains(lower, word) }
	if slices.ContainsFunc([]string{"create", "new ", "join", "takeover", "observe", "sign"}, mentions) && entry.MatchString(text) {
		return true, nil
	}
	outsideNames := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' && r != '_' }
	err = in.Service.View(func(gs *game.Games) {
		may = len(gs.Of(record.Address(from))) > 0
		for word := range strings.FieldsFuncSeq(lower, outsideNames) {
			if may {
				return
			}
			if len(word) > game.MaxGameName+1 {
				_, may = in.Service.Keys.Open(word)
			} else {
				// A sign-on puts a seat's letter before the name.
				may = gs.Exists(word) || gs.Exists(word[1:])
			}
		}
	})
	return may, err
}
