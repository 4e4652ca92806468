package newtext

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/mail/internal/address"
)

// An introduction is what a mail program puts above a quotation: a rule, a
// title, and then an attribution or the header of the quoted mail.
type introduction struct {
	end    int  // the line after it
	sure   bool // no person would write it, so it needs no marked quotation below
	header bool // it repeats the quoted mail's header
	// likely is a header with no date, or with no known label. People head their
	// own mails so, but do not put such a thing in the middle of one.
	likely bool
	// author is the attribution, or the header's line for the sender.
	author string
}

const (
	maxAttribution = 400 // bytes
	maxHeaderLines = 14

	// quotationTitle stands in for a sign of quotation that is not text.
	quotationTitle = "-----Original Message-----"
)

var (
	dashedTitle = regexp.MustCompile(`-{2,} ?([^-]{3,60}?) ?-{2,}`)
	yearOrDate  = regexp.MustCompile(`(?:^|\D)20\d\d(?:\D|$)|\d\d?[./-]\d\d?[./-]\d\d`)

	// quotationTitles are compared without spaces, in lower case.
	quotationTitles = wordSet(`originalmessage originalmail originalemail forwardedmessage replymessage
		repliedmessage beginforwardedmessage originalmessagefollows
		ursprünglichenachricht originalnachricht weitergeleitetenachricht anfangderweitergeleitetennachricht
		messaged'origine messaged’origine messageoriginal mailoriginal messagetransféré débutdumessageréexpédié
		mensajeoriginal mensajereenviado iniciodelmensajereenviado missatgeoriginal
		messaggiooriginale messaggioinoltrato iniziomessaggioinoltrato
		mensagemoriginal mensagemencaminhada mensagemreencaminhada
		oorspronkelijkbericht origineelbericht doorgestuurdbericht begindoorgestuurdbericht
		ursprungligtmeddelande originalmeddelande vidarebefordratmeddelande oprindeligmeddelelse
		opprinneligmelding videresendtmelding alkuperäinenviesti välitettyviesti
		oryginalnawiadomość wiadomośćoryginalna wiadomośćprzekazana původnízpráva pôvodnáspráva eredetiüzenet
		mesajoriginal özgünileti orijinalmesaj αρχικόμήνυμα
		исходноесообщение пересылаемоесообщение пересланноесообщение оригінальнеповідомлення
		הודעהמקורית الرسالةالأصلية 原始邮件 邮件原件 原始郵件 转发的邮件 回复的原邮件 元のメッセージ 転送メッセージ 원본메시지 원본메일`)

	// writingVerbs are the "wrote" of attributions.
	writingVerbs = strings.Fields(`wrote writes quoting schrieb schreibt zitat écrit escribió escriure
		scritto escreveu schreef geschreven skrev skreiv skrifaði kirjoitti kirjutas napisał pisze napsal napísal írta
		scris yazdı έγραψε написал написав пишет пише כתב كتب نوشت menulis viết เขียนว่า लिखा 写道 寫道 書きました のメール 작성`)
)

// introductionAt reads the introduction that starts at line i. With none, its end is i.
func introductionAt(lines []line, i int) introduction {
	none := introduction{end: i}
	if lines[i].text == "" || lines[i].quoted {
		return none
	}
	at, titled := i, false
	if isRule(lines[at].text) {
		at = nextWritten(lines, at+1)
	}
	if at < len(lines) && !lines[at].quoted && isTitle(lines[at].text) {
		titled = isQuotationTitle(lines[at].text) && strings.ContainsAny(lines[at].text, "-:")
		at = nextWritten(lines, at+1)
	}
	if end, sure := headerEnd(lines, at); end > at {
		return introduction{end: end, sure: true, header: true, likely: !sure && !titled, author: senderField(lines[at:end])}
	}
	// A ruled line above an attribution may be the writer's own, but it holds nothing.
	if found := attributionAt(lines, at); found.end > at && (titled || at == i || isRule(lines[i].text)) {
		found.sure = found.sure || titled
		return found
	}
	if !titled {
		return none
	}
	// eM Client writes the header without colons, and marks the quotation.
	end := at
	for end < min(len(lines), at+maxHeaderLines) && !lines[end].quoted && opensWithLabel(lines[end].text) {
		end++
	}
	next := nextWritten(lines, end)
	return introduction{end: end, sure: true, header: next == len(lines) || !lines[next].quoted, author: senderField(lines[at:end])}
}

func opensWithLabel(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return len(word) > 1 && (senderLabels[squeezed(word)] || otherLabels[squeezed(word)])
}

func isRule(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) >= 5 && strings.Trim(text, "_-=") == ""
}

// isTitle reports a line such as "--- Message ---" or "Begin forwarded message:", in any language.
func isTitle(text string) bool {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "--") && strings.HasSuffix(text, "--") {
		return !hasClock(text)
	}
	// "Original message:" may be a writer's own words.
	return isQuotationTitle(text) && (!strings.HasSuffix(text, ":") || strings.Count(text, " ") >= 2)
}

func isQuotationTitle(text string) bool {
	const longest = 120 // bytes
	text = strings.Trim(text, " \t-:")
	return len(text) < longest && (quotationTitles[squeezed(text)] || strings.HasPrefix(text, "Forwarded message from ") && address.AnyIn(text))
}

func squeezed(text string) string { return strings.ToLower(strings.ReplaceAll(text, " ", "")) }

// hasClock reports a time of day: 9:05, 9.05 or 9h05.
func hasClock(text string) bool {
	digit := func(i int) bool { return i >= 0 && i < len(text) && text[i] >= '0' && text[i] <= '9' }
	for i := range len(text) {
		if c := text[i]; (c == ':' || c == '.' || c == 'h') && digit(i-1) && digit(i+1) && digit(i+2) && !digit(i+3) {
			return true
		}
	}
	return false
}

// attributionAt reads "On Monday, Ann <ann@example.org> wrote:", over up to three lines.
func attributionAt(lines []line, i int) introduction {
	text := ""
	for end := i + 1; end <= min(i+3, len(lines)); end++ {
		l := lines[end-1]
		if l.quoted && !strings.HasPrefix(l.text, "> wrote:") || l.text == "" || len(text)+len(l.text) > maxAttribution {
			break
		}
		if end > i+1 {
			// The line above must be full, and hold the date that this one lacks.
			if !overflows(lines[end-2].text, l.text, narrowestWrap-1) && !strings.HasSuffix(text, "<") && l.text[0] != '<' ||
				!yearOrDate.MatchString(text) || yearOrDate.MatchString(l.text) || startsWithCapitals(text) {
				break
			}
			text += " "
		}
		text += strings.TrimSpace(l.text)
		if is, sure := weighAttribution(text); is && (sure || end == len(lines) || !continuesAttribution(lines[end])) {
			return introduction{end: end, sure: sure, author: text}
		}
	}
	return introduction{end: i}
}

// continuesAttribution reports the "wrote:" that was wrapped onto a line of its own.
func continuesAttribution(l line) bool {
	return !l.quoted && strings.HasSuffix(l.text, ":") && strings.Count(l.text, " ") <= 2 && hasWritingVerb(l.text)
}

func hasWritingVerb(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(writingVerbs, func(verb string) bool { return strings.Contains(text, verb) })
}

// weighAttribution goes by shape, so that it serves languages it has no words
// for. A text that is not sure counts only above a marked quotation.
func weighAttribution(text string) (is, sure bool) {
	colon := strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：") || strings.HasSuffix(text, "...")
	dashed := strings.HasPrefix(text, "--") && strings.HasSuffix(text, "--")
	if !colon && !dashed && !strings.HasSuffix(text, ">") && !strings.HasSuffix(text, "wrote") {
		return false, false
	}
	addressed, clock, verb := address.AnyIn(text), hasClock(text), hasWritingVerb(text)
	dated := yearOrDate.MatchString(text)
	switch {
	case !colon && !dashed:
		is = addressed && dated && !startsWithCapitals(text)
		return is, is && clock && strings.HasSuffix(text, "wrote")
	case addressed && dated && (verb || clock):
		return true, true
	case verb && !strings.Contains(text, "I wrote") && (dated && clock || (dated || clock) && strings.HasPrefix(text, "On ")):
		return true, true
	case looksLikeInstruction(text):
		return false, false
	case verb && addressed:
		return true, strings.Contains(text, ">")
	}
	return addressed || dated && (verb || clock) || verb && strings.Count(text, " ") <= 3, false
}
