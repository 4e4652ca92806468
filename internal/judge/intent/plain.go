package intent

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

// A Handling is what may be done about a plain question. No list of phrases is always
// right, so none carries out what cannot be undone.
type Handling int

// The handlings.
const (
	// Answer runs commands that only tell something.
	Answer Handling = iota + 1
	// AnswerFirst does so before the line is tried as an order, which it would fail as.
	AnswerFirst
	// Reverse runs a command that can be taken back, if the mail has no order or command.
	Reverse
	// Begin starts a private game for a stranger.
	Begin
	// Confirm asks the writer whether to run a command.
	Confirm
	// Mention only shows how a command is written.
	Mention
)

// A Wish is what a plain question asks for.
type Wish struct {
	Handling Handling
	// Commands has one to a line.
	Commands string
	// Note is a wording that answers it, in the place of commands.
	Note wording.Name
	// Vague is set for a guess that gives way to what the game can tell of a place or a
	// unit, and ForPlayers for one that the mail was meant for other players.
	Vague, ForPlayers bool
}

type plainQuestion struct {
	handling Handling
	pattern  *regexp.Regexp
	// commands may use the pattern's groups. Whoever gives no orders gets otherwise, if set.
	commands, otherwise string
}

// plainQuestions match a whole sentence, in small letters and without punctuation. The
// first that fits counts.
var plainQuestions = sync.OnceValue(func() []plainQuestion {
	const (
		couldWe = `(?:(?:can|could|shall|may) (?:we|i|you)|lets|id like to|i (?:want|need) to) (?:please )?`
		howDoI  = `how (?:do|can|does) (?:i|you|we|one) `
	)
	q := func(handling Handling, pattern, commands string) plainQuestion {
		seated, otherwise, _ := strings.Cut(commands, " | ")
		return plainQuestion{handling, regexp.MustCompile(`^(?:` + pattern + `)(?: now| next| here| again| please| this turn| exactly| thanks)*$`), seated, otherwise}
	}
	return []plainQuestion{
		q(Answer, `what should i do`, "SUGGEST | HELP"),
		q(Answer, `what (?:do|must|shall) i (?:have to |need to )?do|what am i (?:supposed|meant) to do|(?:now )?what(?:s| happens)? (?:now|next)`, "STATUS\nMOVES | HELP"),
		q(AnswerFirst, `(?:what|where) (?:moves |orders )?(?:can|could|may) i (?:do|go|move|make|give|order|build|retreat)(?: to)?|(?:what are|show me|list) my (?:legal |possible )?(?:options|choices)|what are my (?:legal|possible) (?:moves|orders)`, "MOVES"),
		q(AnswerFirst, `(?:what|where) (?:can|could|may) (?:i (?:do with|move) ((?:\S+ ){0,4}?\S+?)|((?:\S+ ){1,5}?)(?:do|go|move|reach|retreat))(?: to)?`, "MOVES $1$2"),
		q(AnswerFirst, `what are (?:the|my) (?:legal |possible )?(?:moves|orders|options|choices) (?:for|of|with) ((?:\S+ ){0,4}?\S+?)`, "MOVES $1"),
		q(Reverse, `(?:`+couldWe+`)?(?:(?:undo|revert|take back)(?: that| it| this| those| (?:my|the|that) last (?:change|mail|email|message))?|take (?:that|it) back)`, "UNDO"),
		q(Answer, howDoI+`(?:win|play)(?: this| the)?(?: game| diplomacy)?|(?:what are|explain|i dont (?:know|understand)) the rules|how does (?:this|the) game work|what(?:s| is) the (?:goal|aim|point)(?: of the game)?|what(?:s| is| are) (?:a )?(?:supply cent(?:re|er)|support|convoy|bounce|standoff)s?|how (?:does|do) (?:support|convoy|retreat|build)s? work`, "HELP RULES"),
		q(Answer, `(?:(?:id|i would|wed) (?:like|love) to|i want to|can i) (?:play|join|start)(?: a game)?(?: of)?(?: diplomacy)?|`+howDoI+`(?:start|begin|join|get started)(?: a game)?|(?:im|i am) new`, "HELP"),
		q(Answer, howDoI+`(?:talk|write|speak|send (?:a message|press)) to .*|`+howDoI+`(?:contact|message|negotiate).*`, "HELP PRESS"),
		q(Answer, howDoI+`(?:move|support|convoy|retreat|build|attack|(?:give|send|write) (?:my |an )?orders?)(?: \S+){0,3}`, "HELP ORDERS"),
		q(Answer, `when(?:s| is) the (?:next )?deadline|when are (?:my )?orders due|what are my (?:orders|moves)|(?:did you get|do you have) my orders|(?:which|what) (?:country|power) am i`, "STATUS"),
		q(Answer, `(?:(?:can|could) (?:i see|you (?:send|show) me)|(?:show|send) me|where(?:s| is)) (?:the|a) (?:map|board)`, "MAP"),
		q(Answer, `(?:what|which) (?:deals|agreements|treaties) (?:do i have|have i (?:made|got))|(?:what are|list|show(?: me)?) my (?:deals|agreements|treaties)`, "MY DEALS"),
		q(Answer, `who(?:s| is) (?:winning|playing)|whats the score`, "SUMMARY"),
	}
})

var leadIn = regexp.MustCompile(`^(?:(?:hi|hello|hey|judge|so|ok|okay|and|but|sorry|oops|oh|no|wait|um|please|actually) )+`)

// plainSentences are the [phrase.Clauses] of a line less its courtesies, as [plainQuestions]
// match them.
func plainSentences(line string) (sentences []string) {
	for _, sentence := range phrase.Clauses(line) {
		if sentence = strings.TrimSpace(leadIn.ReplaceAllString(sentence+" ", "")); sentence != "" && !phrase.Among("THANKS THANKYOU CHEERS", sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}

// Wish finds what a line asks for in plain words. Its Handling is 0 if nothing. A line
// with more in it than the question is never kept from being read as orders, and changes nothing.
func (r Reader) Wish(line string) Wish {
	const longest = 300 // bytes
	if len(line) > longest {
		return Wish{}
	}
	sentences := plainSentences(line)
	for _, q := range plainQuestions() {
		i := slices.IndexFunc(sentences, q.pattern.MatchString)
		if i < 0 || q.handling == Reverse && len(sentences) > 1 {
			continue
		}
		w := Wish{Handling: q.handling, Commands: q.commands}
		if !r.Context.Writer().MayOrder {
			w.Commands = cmp.Or(q.otherwise, q.commands)
		}
		if w.Handling == AnswerFirst && len(sentences) > 1 {
			w.Handling = Answer
		}
		w.Commands = strings.TrimSpace(q.pattern.ReplaceAllString(sentences[i], w.Commands))
		return w
	}
	return Wish{}
}

// IsForAPerson reports whether lines in which the judge found nothing read as a message
// to somebody: a sentence in which the writer speaks of themselves, or asks something.
func IsForAPerson(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		return len(phrase.Words(line)) >= 5 && (strings.Contains(line, "?") || phrase.Says(line, "I ILL IM ID IVE MY WE OUR US"))
	})
}

// MeantAsMoves tells MOVES from a heading above orders.
func MeantAsMoves(r Reader, s command.Statement) bool {
	heading := strings.ContainsAny(s.Line, ":0123456789") || r.aboveOrders() && (s.Args == "" || !shouted(s))
	// A unit alone, as in "MOVES F Bre", reads as an order that stops short.
	onlyUnit := len(strings.Fields(s.Args)) <= 2 && len(r.Context.Bare([]string{s.Args})) == 0
	return !heading && (onlyUnit || !r.Context.IsOrder(s.Line))
}
