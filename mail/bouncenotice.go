package mail

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message/textproto"

	"pbem.example/judge/mail/internal/address"
)

// The words of a bounce that has no delivery status, in lower case.
var (
	reportSubject = regexp.MustCompile(`^(?:undeliver|returned mail|(?:mail |message )?delivery (?:status|fail|notification|report|has failed|delayed|problem)|` +
		`automatically rejected|permanent delivery failure|failure notice|failed (?:delivery|mail)|non-?delivery|mail system error|(?:mail|message) (?:not delivered|could not be delivered|undeliverable)|` +
		`unzustellbar|non remis|no se puede entregar|non recapitabile|onbestelbaar|não é possível entregar)`)
	failureWords = regexp.MustCompile(`undeliver|(?:not|n't|unable to|cannot)(?: \pL+){0,3} (?:deliver|reach|found|exist|accept)|deliver\pL*(?: \S+){0,6} (?:error|problem|aborted)|` +
		`failed|failure|returned mail|no such|unknown (?:user|recipient|address)|(?:user|recipient|host) unknown|` +
		`invalid (?:user|recipient|address|mailbox)|quota|(?:mailbox|inbox)(?: \pL+)? (?:full|unavailable|disabled)|rejected|` +
		`unzustellbar|nicht zugestellt|non remis|no se p\pL+ entregar|non recapitabile|onbestelbaar|não (?:é|foi) possível entregar`)
	delayWords = regexp.MustCompile(`delayed|\(delay\)|not yet been delivered|been delivered yet|warning (?:message )?only|only a warning|` +
		`(?:will|to) (?:keep|continue)(?: \pL+)? (?:try|retry|attempt)|will (?:be )?retr[yi]|attempts will continue|not (?:need|have) to resend|verzöger|retard`)
	finalWords = regexp.MustCompile(`permanent (?:error|fail)|failed permanently|giv(?:en|ing) up|gave up|no (?:further|more) (?:\pL+ )?attempts|not be retried`)

	// A code such as "550" or "5.1.1" that is not part of a longer number.
	failureCode = regexp.MustCompile(`(?:^|[\s(\['"#:])(5[0-5]\d[ -]\D|5[0-5]\d[ -]5\.|5\.\d\.\d{1,3}(?:$|[^.\d]))`)
	delayCode   = regexp.MustCompile(`(?:^|[\s(\['"#:])(?:4[25]\d[ -]|4\.\d\.\d{1,3}(?:$|[^.\d]))`)

	returnedStart = regexp.MustCompile(`(?im)^[ \t>|]*(?:(?:received|return-path|message-id|references|dkim-signature|from|subject):|:: )`)
)

// cutReturned parts a server's own words from the mail that it returns below them.
func cutReturned(text string) (notice, returned string) {
	// A notice may open with a "From:" or "Subject:" of its own.
	start := len(text) - len(strings.TrimLeft(text, " \t\n"))
	if end := strings.IndexByte(text[start:], '\n'); end >= 0 {
		if at := returnedStart.FindStringIndex(text[start+end:]); at != nil {
			return text[:start+end+at[0]], text[start+end+at[0]:]
		}
	}
	return text, text
}

// returnedField finds a field of a returned header, which may be indented, quoted or wrapped.
func returnedField(returned, name string) string {
	var value []string
	for text := range strings.Lines(returned) {
		text = strings.Trim(strings.TrimLeft(text, " \t>|"), " \n")
		before, after, isField := strings.Cut(text, ":")
		switch {
		case value != nil && (isField || text == ""):
			return strings.Join(value, " ")
		case value != nil:
			value = append(value, text)
		case isField && strings.EqualFold(before, name):
			value = []string{after}
		}
	}
	return strings.Join(value, " ")
}

// fromNotice reads a report by its words. It leaves the Bounce's fields to the caller.
func fromNotice(h textproto.Header, m *Message, notice, returned string) (b *Bounce, isReport bool) {
	lead := subjectLead(m.Subject)
	words := lead + " " + strings.Join(strings.Fields(strings.ToLower(notice)), " ")
	returns := returnedField(returned, "Message-ID") != ""
	titled := reportSubject.MatchString(lead)
	fails := failureWords.MatchString(words) || failureCode.MatchString(notice)
	delayed := delayWords.MatchString(words) && !finalWords.MatchString(words)

	switch {
	case h.Has("X-Failed-Recipients"):
		fails = true
	case fromPostmaster(h) && !fromDaemon(h) && hasReplyPrefix(m.Subject) && (!returns || !fails):
		return nil, false // a person's reply
	case fromDaemon(h), fromPostmaster(h) && returns && !strings.HasPrefix(lead, "fw"):
		// In a language that is not known, it is enough that the mail has come back.
		fails = fails || (returns || strings.Contains(returned, OpeningMark)) && !delayCode.MatchString(notice) && !strings.Contains(words, "success")
	case titled && (m.Automatic || fromPostmaster(h) || returns && fails):
	case fromPostmaster(h) && (fails || delayed) && (returns || address.AnyIn(notice)):
	case m.Automatic && fails && (returns || failureCode.MatchString(notice)):
	default:
		return nil, false
	}
	if delayed || !fails {
		return nil, true
	}
	return &Bounce{}, true
}

func failedRecipient(h textproto.Header, m *Message, notice, returned string) string {
	for _, address := range slices.Concat(address.AllIn(h.Get("X-Failed-Recipients")), address.AllIn(returnedField(returned, "To")), address.AllIn(notice)) {
		address = strings.Trim(address, ".'")
		if address != m.From && !slices.Contains(m.Recipients, address) && !strings.HasPrefix(address, "postmaster@") {
			return address
		}
	}
	return ""
}

var causeWords = regexp.MustCompile(`(?i)no such|unknown|invalid|not (?:be )?found|n't be found|not exist|quota|full|disabled|rejected|blocked|unrout|time(?:d )?out`)

// reasonIn returns a notice's most telling line: one with a code, a cause, or word of the failure.
func reasonIn(notice string) string {
	const longest = 300 // bytes
	var coded, cause, failure string
	for text := range strings.Lines(notice) {
		text = strings.ToValidUTF8(text[:min(len(text), longest)], "")
		switch at := failureCode.FindStringSubmatchIndex(text); {
		case at != nil:
			if strings.HasSuffix(text[:at[2]], "(#") { // qmail's code follows its words
				at[2] = 0
			}
			coded = cmp.Or(coded, text[at[2]:])
		case causeWords.MatchString(text):
			cause = cmp.Or(cause, text)
		case failureWords.MatchString(strings.ToLower(text)):
			failure = cmp.Or(failure, text)
		}
	}
	return headerText(cmp.Or(coded, cause, failure))
}
