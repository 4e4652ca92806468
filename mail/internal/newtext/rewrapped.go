package newtext

import "strings"

// widestWrap is the greatest width at which a mail program usually wraps lines.
const widestWrap = 80

func endsSentence(text string) bool {
	return text != "" && strings.ContainsAny(text[len(text)-1:], `.!?)]>"`)
}

// markWrappedRests marks as quoted what a mail program has wrapped off the end
// of a marked line and left without a mark. Such a rest follows a line that had
// no room for it, and has the next marked line directly below it.
func markWrappedRests(lines []line) {
	width := narrowestWrap
	for _, l := range lines {
		if l.quoted && len(l.text) > width {
			width = len(l.text)
		}
	}
	var rests [][]line
	var afterSentence [][]line // an answer stands there as often
	for i := 1; i < len(lines); i++ {
		above := lines[i-1]
		if !above.quoted || above.frame != unframed {
			continue
		}
		end := i
		for end < len(lines) && !lines[end].quoted && lines[end].text != "" && overflows(lines[end-1].text, lines[end].text, width) {
			end++
		}
		if end+1 < len(lines) && isExample(lines[end-1], lines[end]) && lines[end+1].quoted {
			markQuoted(lines[i:end+1], true)
			continue
		}
		if end == i || end == len(lines) || !lines[end].quoted {
			continue
		}
		last := above.text[len(above.text)-1]
		unfinished := last == ',' || len(above.text)-strings.LastIndexByte(above.text, ' ') <= len(" A") && !endsSentence(above.text) ||
			last >= 'a' && last <= 'z' && !isOpening(above.unmarked())
		switch {
		case last == ':', unfinished && width <= widestWrap && endsParagraph(lines[end]) && !isTerse(lines[i].text):
			markQuoted(lines[i:end], false)
		case unfinished, looksListed(lines[i:end]), width <= widestWrap && !endsSentence(above.text):
			rests = append(rests, lines[i:end])
		case width <= widestWrap:
			afterSentence = append(afterSentence, lines[i:end])
		}
		i = end
	}
	// One such line may be chance, but two show a program's habit.
	for _, rest := range rests {
		markQuoted(rest, len(rests) == 1 || looksTyped(rest[0].text) && strings.ToUpper(rest[0].text) != rest[0].text)
	}
	for _, rest := range afterSentence {
		if len(rests) > 0 && !looksTyped(rest[0].text) {
			markQuoted(rest, true)
		}
	}
}

// isExample reports a line in capitals that completes the sentence above it.
func isExample(above, l line) bool {
	return strings.HasSuffix(above.text, ":") && strings.Contains(above.text, ", ") && !l.quoted && l.text != "" && l.text == strings.ToUpper(l.text)
}

func endsParagraph(l line) bool { return l.unmarked() == "" || l.unmarked() == ClosingLine }

func markQuoted(lines []line, guessed bool) {
	for i := range lines {
		if !lines[i].quoted && lines[i].text != "" {
			lines[i].quoted, lines[i].guessed = true, guessed
		}
	}
}
