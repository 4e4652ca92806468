package mail

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An introduction is what a mail program puts above a quotation: a rule, a
// title, and then an attribution or the header of the quoted mail.
type introduction struct {
	end    int  // the line after it
	sure   bool // no person would write it, so it needs no marked quotation below
	header bool // it repeats the quoted mail's header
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
	quotationTitles = wordSet(`originalmessage original originalmail originalemail forwardedmessage replymessage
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
	writingVerbs = strings.Fields(`wrote writes written said quoting schrieb schreibt zitat écrit escribió escriure
		scritto escreveu schreef geschreven skrev skreiv skrifaði kirjoitti kirjutas napisał pisze napsal napísal írta
		scris yazdı έγραψε написал написав пишет пише כתב كتب نوشت menulis viết เขียนว่า लिखा 写道 寫道 書きました のメール 작성`)

	senderLabels = wordSet(`from von de da van från fra frá od от від από kimden feladó lähettäjä saatja dela dari từ
		מאת من 发件人 寄件者 寄件人 差出人 送信者 보낸사람 จาก expéditeur absender nadawca`)
	otherLabels = wordSet(`sent date to cc subject reply-to importance gesendet datum an betreff kopie envoyé à a objet sujet pour
		enviado enviadoel enviada enviadaem fecha para asunto assunto data inviato oggetto verzonden aan onderwerp
		skickat till ämne sendt dato til emne lähetetty vastaanottaja aihe wysłano wysłane do dw temat odesláno komu předmět
		отправлено дата кому копия тема 发送时间 收件人 主题 日期 时间 抄送 寄件日期 收件者 主旨 送信日時 日時 宛先 件名 보낸날짜 받는사람 제목`)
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
		titled = isQuotationTitle(lines[at].text)
		at = nextWritten(lines, at+1)
	}
	if end := headerEnd(lines, at); end > at {
		return introduction{end: end, sure: true, header: true}
	}
	// A ruled line above an attribution may be the writer's own, but it holds nothing.
	if found := attributionAt(lines, at); found.end > at && (titled || at == i || isRule(lines[i].text)) {
		found.sure = found.sure || titled
		return found
	}
	if titled {
		return introduction{end: at, sure: true, header: true}
	}
	return none
}

func isRule(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) >= 5 && strings.Trim(text, "_-=") == ""
}

// isTitle reports a line such as "--- Message ---" or "Begin forwarded message:", in any language.
func isTitle(text string) bool {
	text = strings.TrimSpace(text)
	if strings.HasSuffix(text, ":") {
		return isQuotationTitle(text) && strings.Count(text, " ") >= 2
	}
	return strings.HasPrefix(text, "--") && strings.HasSuffix(text, "--") && !hasClock(text)
}

func isQuotationTitle(text string) bool {
	return len(text) < maxAttribution && quotationTitles[squeezed(strings.Trim(text, " \t-:"))]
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

func hasAddress(text string) bool {
	return strings.Contains(text, "@") && addressPattern.MatchString(text)
}

// attributionAt reads "On Monday, Ann <ann@example.org> wrote:", over up to three lines.
func attributionAt(lines []line, i int) introduction {
	const wrapWidth = 60 // no program wraps narrower
	text := ""
	for end := i + 1; end <= min(i+3, len(lines)); end++ {
		l := lines[end-1]
		if l.quoted && !strings.HasPrefix(l.text, "> wrote:") || l.text == "" || len(text)+len(l.text) > maxAttribution {
			break
		}
		if end > i+1 {
			// The line above must be full, and hold the date that this one lacks.
			word, _, _ := strings.Cut(strings.TrimSpace(l.text), " ")
			if len(lines[end-2].text)+1+len(word) < wrapWidth && !strings.HasSuffix(text, "<") ||
				!yearOrDate.MatchString(text) || yearOrDate.MatchString(l.text) || startsWithCapitals(text) {
				break
			}
			text += " "
		}
		text += strings.TrimSpace(l.text)
		if is, sure := weighAttribution(text); is && (sure || end == len(lines) || !continuesAttribution(lines[end])) {
			return introduction{end: end, sure: sure}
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
	address, clock, verb := hasAddress(text), hasClock(text), hasWritingVerb(text)
	dated := yearOrDate.MatchString(text)
	switch {
	case !colon && !dashed:
		return address && dated && !startsWithCapitals(text), false
	case address && dated && (verb || clock), verb && dated && clock:
		return true, true
	case looksLikeInstruction(text):
		return false, false
	case verb && address:
		return true, strings.Contains(text, ">")
	}
	return address || dated && (verb || clock) || verb && strings.Count(text, " ") <= 3, false
}

// label returns the "from" of "*From:* Ann", squeezed, or "" if text is no field.
func label(text string) string {
	const longest = 40 // bytes
	text = strings.TrimLeft(text, " \t*")
	end := strings.IndexAny(text[:min(len(text), longest)], ":：")
	if end <= 0 {
		return ""
	}
	name := strings.TrimRight(text[:end], " *")
	if strings.Count(name, " ") > 2 || strings.ContainsFunc(name, func(r rune) bool {
		return r < utf8.RuneSelf && !unicode.IsLetter(r) && r != ' ' && r != '-'
	}) {
		return ""
	}
	return squeezed(name)
}

// headerEnd returns the end of the quoted header that starts at line i, or i.
// Press may be set out as a letter, with "From:" and "To:", so a header must
// also show an address or a time of day.
func headerEnd(lines []line, i int) int {
	if i == len(lines) || lines[i].quoted {
		return i
	}
	first := label(lines[i].text)
	if first == "" || len(first) <= 2 && otherLabels[first] { // no header opens with "To" or "A"
		return i
	}
	var h quotedHeader
	end := i
	for j, skipped := i, 0; j < min(len(lines), i+maxHeaderLines) && !lines[j].quoted && skipped <= 2; j++ {
		name := label(lines[j].text)
		// Past a blank line only a known label goes on with the header.
		if name == "" || skipped > 0 && lines[j-1].text == "" && !senderLabels[name] && !otherLabels[name] {
			skipped++
			continue
		}
		if senderLabels[name] && h.senders > 0 {
			break // the header of the mail that this one quoted
		}
		h.add(name, lines[j].text)
		end, skipped = j+1, 0
	}
	known := senderLabels[first] || otherLabels[first]
	// Under labels that are unknown, the sender must come first, lest "France: ..." be taken for one.
	fromFirst := h.senders == 0 && (hasAddress(lines[i].text) || h.timedAt == 2 && !looksLikeInstruction(lines[i].text))
	if known && h.convinces() || fromFirst && h.convincesInAnyLanguage() {
		return end
	}
	if isOneLineHeader(lines[i].text) {
		return i + 1
	}
	return i
}

// isOneLineHeader reports a header that is run together, as in Samsung's plain text.
func isOneLineHeader(text string) bool {
	text = text[:min(len(text), maxAttribution)]
	return senderLabels[label(text)] && strings.Count(text, ": ") >= 3 && hasAddress(text) && hasClock(text)
}

// A quotedHeader tallies the evidence that some "Label: value" lines are a mail's header.
type quotedHeader struct {
	fields, senders, others int
	timedAt                 int // the first field with a date and a time, counted from 1
	address                 bool
}

func (h *quotedHeader) add(name, text string) {
	h.fields++
	if senderLabels[name] {
		h.senders++
	} else if otherLabels[name] {
		h.others++
	}
	h.address = h.address || hasAddress(text)
	if h.timedAt == 0 && hasClock(text) && (yearOrDate.MatchString(text) || name == "sent") {
		h.timedAt = h.fields
	}
}

func (h *quotedHeader) convinces() bool {
	return h.senders > 0 && h.others > 0 && (h.address || h.timedAt > 0) || h.convincesInAnyLanguage()
}

func (h *quotedHeader) convincesInAnyLanguage() bool {
	return h.timedAt > 0 && (h.fields >= 4 || h.fields == 3 && h.address)
}
