package newtext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"pbem.example/judge/mail/internal/address"
)

// The labels of a header, as mail programs translate them above a quotation.
var (
	senderLabels = wordSet(`from von de da van från fra frá od от від από kimden feladó lähettäjä saatja dela dari từ
		מאת من 发件人 寄件者 寄件人 差出人 送信者 보낸사람 จาก expéditeur absender nadawca`)
	otherLabels = wordSet(`sent date to cc subject reply-to importance gesendet datum an betreff kopie envoyé à a objet sujet pour
		enviado enviadoel enviada enviadaem fecha para asunto assunto data inviato oggetto verzonden aan onderwerp
		skickat till ämne sendt dato til emne lähetetty vastaanottaja aihe wysłano wysłane do dw temat odesláno komu předmět
		отправлено дата кому копия тема 发送时间 收件人 主题 日期 时间 抄送 寄件日期 收件者 主旨 送信日時 日時 宛先 件名 보낸날짜 받는사람 제목`)
)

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

// headerEnd returns the end of the quoted header that starts at line i, or i,
// and whether it has both a date and known labels. Press may be set out as a
// letter, with "From:" and "To:", so a header must show an address or a date.
func headerEnd(lines []line, i int) (end int, sure bool) {
	if i == len(lines) || lines[i].quoted {
		return i, false
	}
	if end := notesHeaderEnd(lines, i); end > i {
		return end, true
	}
	first := label(lines[i].text)
	if first == "" || len(first) <= 2 && otherLabels[first] && !address.AnyIn(lines[i].text) { // "A: ..." is no header
		return i, false
	}
	var h quotedHeader
	end = i
	for j, skipped := i, 0; j < min(len(lines), i+maxHeaderLines) && !lines[j].quoted && skipped <= 2; j++ {
		name := label(lines[j].text)
		// Past a blank line, or any other in a known language, only a known label goes on with the header.
		if name == "" || skipped > 0 && (lines[j-1].text == "" || h.others > 0) && !senderLabels[name] && !otherLabels[name] {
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
	fromFirst := h.senders == 0 && (address.AnyIn(lines[i].text) || h.timedAt == 2 && !looksLikeInstruction(lines[i].text))
	if known && h.convinces() || fromFirst && h.convincesInAnyLanguage() {
		return end, known && h.timedAt > 0
	}
	if isOneLineHeader(lines[i].text) {
		return i + 1, true
	}
	return i, false
}

// senderField returns what a quoted header says of its sender. Under unknown labels that comes first.
func senderField(header []line) string {
	for _, l := range header {
		if senderLabels[label(l.text)] {
			// In a header that is run together, the recipient follows.
			field, _, _ := strings.Cut(l.text[:min(len(l.text), maxAttribution)], ">")
			return field
		}
	}
	if len(header) == 0 {
		return ""
	}
	return header[0].text[:min(len(header[0].text), maxAttribution)]
}

// notesHeaderEnd returns the end of the header that older Lotus Notes writes, or
// i. The sender and the date have no labels, and "To" and "Subject" may lack colons.
func notesHeaderEnd(lines []line, i int) int {
	const longestDate = 40 // bytes
	if i+1 >= len(lines) || !address.AnyIn(lines[i].text) || label(lines[i].text) != "" {
		return i
	}
	if date := strings.TrimSpace(lines[i+1].text); len(date) > longestDate || !isHeaderDate("", date) {
		return i
	}
	labels, end := 0, i
	for j := i + 2; j < min(len(lines), i+maxHeaderLines) && !lines[j].quoted; j++ {
		name, _, _ := strings.Cut(strings.TrimSpace(lines[j].text), ":")
		if len(name) > 1 && otherLabels[squeezed(name)] {
			labels, end = labels+1, j+1
		} else if looksTyped(lines[j].text) {
			break
		}
	}
	if labels < 2 {
		return i
	}
	return end
}

// isOneLineHeader reports a header that is run together, as in Samsung's plain text.
func isOneLineHeader(text string) bool {
	text = text[:min(len(text), maxAttribution)]
	return senderLabels[label(text)] && strings.Count(text, ": ") >= 3 && address.AnyIn(text) && hasClock(text)
}

// A quotedHeader tallies the evidence that some "Label: value" lines are a mail's header.
type quotedHeader struct {
	fields, senders, others int
	timedAt                 int // the first field with a date, counted from 1
	address                 bool
}

func (h *quotedHeader) add(name, text string) {
	h.fields++
	if senderLabels[name] {
		h.senders++
	} else if otherLabels[name] {
		h.others++
	}
	h.address = h.address || address.AnyIn(text)
	if h.timedAt == 0 && isHeaderDate(name, text) {
		h.timedAt = h.fields
	}
}

func isHeaderDate(name, text string) bool {
	if name == "sent" {
		return hasClock(text) || yearOrDate.MatchString(text)
	}
	return hasClock(text) && yearOrDate.MatchString(text)
}

func (h *quotedHeader) convinces() bool {
	return h.senders > 0 && h.others > 0 && (h.address || h.timedAt > 0) || h.convincesInAnyLanguage()
}

func (h *quotedHeader) convincesInAnyLanguage() bool {
	return h.timedAt > 0 && (h.fields >= 4 || h.fields == 3 && h.address)
}
