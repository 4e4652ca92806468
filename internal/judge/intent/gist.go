package intent

import (
	"regexp"
	"strings"
	"sync"

	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/wording"
)

// A gist is what a mail seems to be about, going by a few of its words. It is looked for
// only where the mail would otherwise get no answer, so a wrong one displaces nothing.
type gist struct {
	from    writers
	pattern *regexp.Regexp
	// The commands of wish may use the pattern's groups.
	wish Wish
}

// writers is a set of the kinds of people who write.
type writers int

const (
	strangers writers = 1 << iota
	onlookers         // members who can give no orders
	players
	members = onlookers | players
	anybody = strangers | members
)

func (w Writer) kind() writers {
	switch {
	case w.MayOrder:
		return players
	case w.Game != "":
		return onlookers
	}
	return strangers
}

// gists match whole words anywhere in a text, which is in small letters, without
// apostrophes, and has " . " between its clauses. The first that fits counts.
var gists = sync.OnceValue(func() []gist {
	const (
		some     = `(?: [^. ]+){0,4}? `
		asks     = `(?:what|whats|how|hows|when|where|which|who|can|could|does|do|is|are|explain|mean|means|understand)`
		delay    = `(?:extension|extend|postpone|delay|deadline|more time|wait|(?:have|get|give me|give us|need))`
		day      = `((?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow)`
		number   = `(\d+|an?|one|two|three|four|five)`
		span     = `(hours?|days?|weeks?)`
		unit     = `((?:(?:my|the) )?(?:army|fleet)(?: (?:in|at) [^. ]+)?|[^. ]+)`
		place    = `((?:north|irish|black|ionian|english|st|western|eastern) [^. ]+|[^. ]+)`
		rule     = `(?:support|convoy|bounc|standoff|dislodg|retreat|disband|build|hold|cut|cent(?:re|er)|dot|coast|fleet|armies|win|rule|strength)\w*`
		starting = `(?:lets|like to|love to|want to|wanna|can i|could i|ill|please)`
	)
	g := func(from writers, handling Handling, commands, pattern string) gist {
		return gist{from, regexp.MustCompile(`\b(?:` + pattern + `)\b`), Wish{Handling: handling, Commands: commands}}
	}
	note := func(from writers, name wording.Name, pattern string) gist {
		noted := g(from, Answer, "", pattern)
		noted.wish.Note = name
		return noted
	}
	vague := func(each gist) gist {
		each.wish.Vague = true
		return each
	}
	talk := func(name wording.Name, pattern string) gist {
		noted := note(members, name, pattern)
		noted.wish.ForPlayers = true
		return noted
	}
	return []gist{
		g(members, Confirm, "PROPOSE EXTENSION TO $1$2", delay+some+`(?:to|until|till) (?:next )?`+day+`|(?:push|move)`+some+`deadline`+some+day),
		g(members, Confirm, "PROPOSE EXTENSION $1$3$5 $2$4$6", `(?:extension|extend|postpone|delay|(?:push|move)`+some+`deadline)`+some+number+` `+span+
			`|`+number+` (?:more|extra) `+span+`|`+number+` `+span+` (?:more|longer|extension)`),
		g(members, Confirm, "PROPOSE EXTENSION 1 $1", `(?:another|extra) (day|week)`),
		g(members, Confirm, "PROPOSE RESUME", `resume|unpause|(?:we|lets) (?:carry on|continue)`),
		g(members, Confirm, "PROPOSE PAUSE", `(?:we|lets|to|you|please|a)(?: [^. ]+)? pause|(?:take|have) a break|game on hold`),
		g(members, Confirm, "PROPOSE DRAW", `(?:call it|agree|agree to|agree on|have|offer|propose|suggest|about|for|to|in) a (?:draw|tie)`),
		g(members, Mention, "PROPOSE", `extension|extend|postpone|more time|pause|draw|(?:push|move) the deadline`),
		g(players, Mention, "SET NOWAIT", `stop waiting|(?:dont|do not|no need to) wait for (?:me|the deadline)`),
		g(members, Mention, "RESIGN", `resign|quit|stop (?:playing|e?mailing|writing)|(?:leave|end) (?:the|this) game|drop out|had enough`),
		g(members, Mention, "SET ABSENCE", `holiday|vacation|(?:im|am|be|going) (?:away|travell?ing)`),
		g(members, Mention, "SET CONCEDE", `concede|surrender`),
		g(members, Mention, "SET MY NAME", `call me|(?:change|set) my name|my name is`),
		talk("plain.to_everyone", `(?:hi|hello|hey|morning|evening|tell|thanks) (?:everyone|everybody|all|guys|folks)|good luck|have fun|gl ?hf|sorry (?:everyone|all|guys|folks)`),
		talk("plain.to_player", `(?:^| \. |please |you |ok |and )(?:tell|ask|warn|message|thank) (?:[^my. ]|m[^ey]|me[^ ]|y[^o])[^. ]*|let (?:[^m. ]|m[^e])[^. ]* know|pass (?:[^. ]+ )?on to|say (?:hi|hello|thanks|sorry) to`),

		g(strangers, Mention, "JOIN", starting+` join`),
		g(strangers, Begin, "LEARN", `teach me|`+starting+some+`(?:learn|course|tutorial|lessons)`),
		g(strangers, Begin, "PRACTICE", starting+some+`(?:practi[cs]e|(?:against|with) (?:the |a )?(?:computer|bot|ai)s?)`),
		g(strangers, Begin, "LEARN", `(?:course|lessons|tutorial) (?:sounds? (?:good|great|fun|nice|like)|please|first|then)|(?:take|do|start|try|with) the (?:course|lessons|tutorial)`),
		g(members, Mention, "LEARN", `(?:repeat|resend|see|show|was)`+some+`(?:lesson|task)|(?:lesson|task) again|teach me|tutorial|course`),
		note(onlookers, "plain.to_start", `friends?|invite`),
		g(members, Mention, "SET MOVE", `(?:hour|day|week)s? (?:per|a|each|for each) (?:turn|move|phase)|the pace`),
		g(anybody, Mention, "CREATE", `(?:with|for|invite) (?:my |some |a )?(?:friends?|family|colleagues|club)|(?:own|new) game`),
		g(members, Mention, "PRACTICE", `start (?:over|again)|restart|(?:another|different) (?:game|country|power)`),
		g(strangers, Answer, "LIST", `(?:any|which|what|open|public) games?`),

		g(players, Answer, "MY DEALS", `deals|agreements|promises|treaties|pacts|commitments|alliances|truces|dmzs|my allies|(?:have|did) (?:i|we) (?:agree|promise)d?|what (?:i|we|ive|weve) (?:have )?(?:agree|promise)d|`+
			`(?:do i|am i|are we|have i|is|does|did i|when|what|whats|who)`+some+`(?:(?:a|any|my|our|the) (?:deal|agreement|treaty|pact|truce|alliance|dmz|peace)|at peace|allied|peace with)`),
		note(members, "plain.practice", `(?:against|with) (?:the |a )?(?:computer|ai)|(?:real|whole|full|proper|practice) game`),
		note(members, "plain.farewell", `(?:done|finished|all|it|enough) for (?:today|tonight|the day|the night)`),
		note(members, "plain.played", `(?:redo|replay|undo|take back|go back|do over)`+some+`(?:last|previous|a|that) (?:turn|phase|round|year|season)|rewind|roll ?back`),
		note(players, "plain.change", `(?:change|fix|correct|redo)`+some+`(?:orders?|moves?|mind)|mistake|undo|go back|dont do (?:that|it)|never ?mind`),
		note(players, "plain.finished", `(?:im|am|all) (?:done|finished)|thats (?:all|it)|ready|go ahead|im waiting|nothing (?:is )?happening|skip|(?:next|end|run|play)(?: the| my)? (?:turn|phase|lesson)`),
		g(players, Answer, "SUGGEST", `stuck|advice|which`+some+`should i|which should i|advise|suggest\w*|recommend\w*|(?:a|any) (?:hint|tip|idea)s?|would you do|(?:you would|youd) do|what (?:should|shall) (?:i|we) do with|what should my`+some+`do|(?:best|good|smart|right|safe)(?: [^. ]+)? (?:moves?|opening)|worth|strategy|you (?:pick|choose|decide|do it)|(?:play|move|choose|pick|do it) for me|the (?:answer|solution)`),
		note(anybody, "plain.units", `arm(?:y|ies) (?:or|and|vs|versus) (?:an? )?(?:fleet|boat|ship)s?|(?:fleet|boat|ship)s? (?:or|and|vs|versus) (?:an? )?arm(?:y|ies)`),
		g(members, Answer, "WHY $1", `why`+some+`(?:[^. ]+ )?(?:to|in|into|on|at|from|lose|take) (?:the )?`+place),
		g(members, Mention, "WHY", `why|what went wrong`),
		g(members, Answer, "WHY $1", `what happened (?:in|at) (?:the )?`+place),
		g(members, Mention, "TRY", `(?:try|test)`+some+`(?:moves?|orders?)`),
		note(members, "plain.results", `what happened|last (?:turn|results)|the results`),
		g(members, Answer, "SUMMARY", `winning|the lead|score|standings|(?:am i|we) doing|game over|who (?:plays|else)|playing as`),
		g(members, Answer, "STATUS", `(?:who|whos)`+some+`(?:waiting|late|missing)`),
		vague(g(members, Answer, "SUMMARY", `who (?:is|are|has)|whos`)),
		g(players, Answer, "STATUS", `how (?:long|much time)|time limit|deadline|due|when (?:do|must|should) i have|my (?:turn|go|game)|going on|done everything|(?:go|went|come|came) through|what (?:year|season|turn|phase)|`+
			`(?:did|have) (?:you|i) (?:get|got|receive|order|send)\w*|`+asks+some+`(?:my (?:units?|army|armies|fleets?|pieces|cent\w+|orders)(?: \.|$)|(?:do|have) i (?:have|own|got))|where am i|(?:which|any|all)`+some+`(?:units?|orders)|still need|forg[eo]t(?: (?:an?|any|some)[^. ]*| my|$| \.)`),
		g(members, Answer, "MAP", `map|board|picture|image|next to|borders?|adjacent|neighbou?rs?`),
		vague(g(members, Answer, "MAP", `who owns|where is|wheres`)),
		g(members, Answer, "HELP PRESS", `talk|chat|negotiate|ally|allies|alliance|contact|write to`),
		g(members, Mention, "PRESS", `tell|message`),
		g(anybody, Answer, "HELP RULES", `can (?:a |an )?(?:fleets|armies)|can an? (?:fleet|army)|what (?:happens )?if`),
		g(players, Answer, "MOVES $1", `(?:can|could) (?:i (?:move|send|get) `+unit+` (?:to|into))`),
		g(players, Answer, "MOVES", `(?:can|could) (?:i|we|you|it|they) (?:go|move|get|reach|attack|sail|take|support|convoy|retreat)`),
		g(players, Answer, "MOVES $1", `(?:can|could) `+unit+` (?:go|move|get|reach|attack|sail|take|support|convoy|retreat)`),
		g(players, Answer, "MOVES", `options|choices|(?:legal|possible|allowed) (?:moves|orders)|(?:can|could|should) i (?:build|retreat|disband|remove|move)|where`+some+`go`),
		g(players, Answer, "HELP ORDERS", `notation|abbreviations?|stand for|(?:write|word|give|send)`+some+`orders?`),
		g(anybody, Answer, "HELP RULES", asks+some+rule+`|rules|the (?:goal|aim|object)|never played`),
		vague(g(players, Answer, "MOVES", `what`+some+`do|lost|confused|(?:is|so|too) hard|new (?:at|to) this|no idea|dont (?:understand|know|get)|help`)),
		g(players, Answer, "STATUS", `my (?:orders|units|pieces)|situation|position`),
		vague(g(members, Answer, "HELP RULES", `(?:an?|every|each|any) (?:army|fleet|unit)`)),
		g(anybody, Answer, "HELP", `commands`),
		note(anybody, "plain.program", `(?:are you|is this|is there)`+some+`(?:person|human|bot|robot|computer)`),
		note(members, "plain.farewell", `bye|goodbye|(?:that|this|it) was fun`),
		note(members, "plain.courtesy", `^(?:(?:thanks|thank you|cheers|ok|okay|cool|fine|lol|no worries|no problem|great|nice|got it|hi|hello|hey|judge|good (?:morning|evening|night)|that helps|very much|a lot|\.) ?)+$`),
		note(members, "plain.no_question", `^(?:yes|yeah|yep|no|nope|(?:yes )?send (?:it|that))(?: please| thanks)?$`),
		note(onlookers, "plain.to_start", `(?:lets|we|you|to|please) (?:just )?(?:start|begin)|start (?:the game|now|it)|computers?|bots?|(?:enough|more) (?:people|players)|of us`),
		g(strangers, Answer, "HELP", `play|playing|diplomacy|sign (?:me )?up|join|start|beginner|help|how does`),
		g(onlookers, Answer, "STATUS", `when|start|started|begin|waiting`),
		g(onlookers, Answer, "HELP", `help|how`),
	}
})

// Gist guesses what lines are about in which the judge found nothing. Its Handling is 0
// if there is no telling.
func (r Reader) Gist(lines []string) Wish { return gistOf(lines, r.Context.Writer().kind()) }

// PlayersGist is the [Reader.Gist] that lines would have from a player.
func PlayersGist(lines []string) Wish { return gistOf(lines, players) }

func gistOf(lines []string, writer writers) Wish {
	const longest = 600 // bytes
	whole := strings.Join(lines, " ")
	if len(whole) > longest {
		return Wish{}
	}
	text := strings.Join(phrase.Clauses(whole), " . ")
	for _, g := range gists() {
		if g.from&writer == 0 {
			continue
		}
		if at := g.pattern.FindStringSubmatchIndex(text); at != nil {
			w := g.wish
			w.Commands = strings.TrimSpace(string(g.pattern.ExpandString(nil, w.Commands, text, at)))
			return w
		}
	}
	return Wish{}
}

// IsBrief reports whether lines are short enough to be one question to the judge.
func IsBrief(lines []string) bool { return len(phrase.Words(strings.Join(lines, " "))) <= 12 }

var inquiry = regexp.MustCompile(`^(?:which|where|wheres|who|how many|(?:do|did|have) (?:i|all|my)|are (?:all|my)|what (?:are|do|have))\b`)

// Inquires reports whether lines only ask how things stand, and so take back no order.
func Inquires(lines []string) bool {
	if !IsBrief(lines) {
		return false
	}
	sentences := plainSentences(strings.Join(lines, ". "))
	return len(sentences) == 1 && inquiry.MatchString(sentences[0]) && !phrase.Says(sentences[0], "CANCEL CHANGE WRONG UNDO")
}
