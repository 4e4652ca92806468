package intent

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/phrase"
)

// An errand is a command that takes its arguments from a sentence. One mail may have
// several. None of them sets a password.

var (
	newGame = regexp.MustCompile(`(?i)\b(?:create|start|set ?up|make|host|open|organi[sz]e)\b[^.?!]{0,40}\bgame\b.{0,60}?\b(?:called|named|call it|name it) ["“']?([\pL\d][\pL\d_-]*)`)
	// joinGame is a whole sentence, but for a greeting.
	joinGame = regexp.MustCompile(`(?im)(?:^|[.!?,:–—-] +)(?:(?:hi|hello|hey|please) )*(?:(?:can|could|may) i (?:please )?|(?:i['’]?d|i would) (?:like|love) to |i want to |let me )?` +
		`join (?:the |your )?(?:game )?["“']?([\pL\d][\pL\d_-]*)["”']?(?: game)?(?:,? please)?(?:,? as (\pL+))?(?:,? (?:please|thanks|thank you|cheers))* *(?:[.!?]|[^\pL\d]*$)`)
	ownName    = regexp.MustCompile(`(?i)\b(?:call me|my name is|my name['’]?s|i go by|change my name to) (\pL[\pL'’-]*(?-i: \p{Lu}[\pL'’-]+)?)`)
	anAddress  = regexp.MustCompile(`[\w.+-]+@[\w-]+(?:\.[\w-]+)+`)
	ownAddress = regexp.MustCompile(`(?i)\bmy (?:\w+ )?(?:e-?mail|address)\b`)
	playsToo   = regexp.MustCompile(`\b(?:(?:i|id|ill|im|me)(?: [^. ]+){0,3} (?:play|playing|join)|(?:count|put|deal|add|sign) me|^join)\b`)
	fillsUp    = regexp.MustCompile(`\b(?:computers?|bots?|ais?|robots?)\b`)
)

const longestErrands = 600 // bytes

// NewGameIn finds the name of the game that a sentence asks to create.
func NewGameIn(text string) string {
	if found := newGame.FindStringSubmatch(text[:min(len(text), longestErrands)]); found != nil && !phrase.Says(text, "DONT NOT HOW") {
		return found[1]
	}
	return ""
}

// JoinIn finds the game that a text's writer asks to join, and any seat that they ask for.
func JoinIn(text string) (game, seat string) {
	if len(text) > longestErrands || phrase.Says(text, "NO NOT DONT CANT CANNOT WONT BUT OR IF JUST ONLY WATCH OBSERVE OBSERVER SPECTATOR") {
		return "", ""
	}
	if found := joinGame.FindStringSubmatch(text); found != nil {
		return strings.ToLower(found[1]), found[2]
	}
	return "", ""
}

// NameIn finds the name that the writer of a text asks to go by, and whether it is written
// as a name is, unlike the end of "call me later".
func NameIn(text string) (name string, sure bool) {
	if found := ownName.FindStringSubmatch(text); found != nil && !phrase.Among(smallWords+" LATER BACK WHEN NOT", found[1]) {
		return found[1], found[1] != strings.ToLower(found[1])
	}
	return "", false
}

// Errands lists the commands that a member's text asks for, in the order in which they
// must run. With forming, the game has not started.
func (r Reader) Errands(text string, forming bool) (commands []string) {
	if len(text) > longestErrands {
		return nil
	}
	if name, _ := NameIn(text); name != "" {
		commands = append(commands, "SET MY NAME "+name)
	}
	if !forming {
		return commands
	}
	w, guests := r.Context.Writer(), anAddress.FindAllString(text, -1)
	clauses := slices.DeleteFunc(phrase.Clauses(anAddress.ReplaceAllString(text, "")), func(clause string) bool { return phrase.Says(clause, "NO NOT DONT WONT WITHOUT") })
	plain := strings.Join(clauses, " . ")
	seat := r.Context.Parties().Seats().WishIn(strings.Fields(plain))
	if w.Master && len(guests) > 0 && !ownAddress.MatchString(text) {
		commands = append(commands, "INVITE "+strings.Join(guests, ", "))
	}
	switch joins := !w.Playing && (playsToo.MatchString(plain) || seat != "" && phrase.Says(plain, "I ID ILL IM ME")); {
	case joins && seat != "":
		commands = append(commands, "JOIN "+w.Game+" AS "+string(seat))
	case joins:
		commands = append(commands, "JOIN "+w.Game)
	case w.Playing && seat != "":
		commands = append(commands, "SET PREFERENCE "+string(seat))
	}
	if w.Master && fillsUp.MatchString(plain) {
		commands = append(commands, "SET BOTS")
	}
	return commands
}
