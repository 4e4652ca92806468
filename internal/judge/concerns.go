package judge

import (
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
)

// MayActInAGame reports, at little cost, whether a mail could change a game that
// is under way. For that it must come from an address on file, hold a key or name
// the game. The text is all of the mail's, with its subject and references.
func (j *Judge) MayActInAGame(from, text string) (may bool, err error) {
	outsideNames := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' && r != '_' }
	err = j.service.View(func(gs *game.Games) {
		may = len(gs.Of(record.Address(from))) > 0
		for word := range strings.FieldsFuncSeq(strings.ToLower(text), outsideNames) {
			if may {
				return
			}
			if len(word) > game.MaxGameName+1 {
				_, may = j.service.Keys.Open(word)
			} else {
				// A sign-on puts a seat's letter before the name.
				may = gs.Exists(word) || gs.Exists(word[1:])
			}
		}
	})
	return may, err
}
