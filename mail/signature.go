package mail

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// instructionShape is the look of a terse line meant for a program: a lone
// letter and a word, two words with a dash, an arrow or a "to" between them.
var instructionShape = regexp.MustCompile(`(?i)^[\s\d.)*•-]*[a-z] [a-z]{3}|\pL\)? ?(?:-+>?|=+>|→) ?\pL|^(?:\S+ ){1,3}(?:to|[shc]|holds?)(?: |$)|^\s*set `)

// looksLikeInstruction is generous, for it only ever decides doubtful cases.
func looksLikeInstruction(text string) bool {
	const enough = 60 // bytes
	text = text[:min(len(text), enough)]
	if at := strings.IndexByte(text, '@'); at >= 0 {
		text = text[:strings.LastIndexByte(text[:at], ' ')+1]
	}
	return startsWithCapitals(text) || instructionShape.MatchString(text)
}

// startsWithCapitals reports a first word such as "SET".
func startsWithCapitals(text string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return len(word) >= 3 && !strings.ContainsFunc(word, func(r rune) bool { return r < 'A' || r > 'Z' })
}

// opensSignature reports whether line i is the mark above a signature. Without
// its space, which quoted-printable can lose, it may be the writer's divider;
// and with nothing above it, the writer may have typed below it.
func (s *sifter) opensSignature(i int) bool {
	const longest = 12 // lines that are weighed
	text := s.lines[i].text
	if strings.TrimSpace(text) != "--" {
		return false
	}
	below := s.lines[nextWritten(s.lines, i+1):]
	end, _ := nextQuotation(below[:min(len(below), longest)], 0)
	below = below[:end]
	switch exact := text == signatureMark; {
	case len(below) == 0, s.instructed && (exact || s.namesSender(below[0].text)):
		return true
	case exact && s.written:
		return !looksLikeInstruction(below[0].text) || s.signs(below[0])
	}
	instructs := func(l line) bool { return looksLikeInstruction(l.text) && !isFooter(l.text) }
	return slices.ContainsFunc(below, s.signs) && !slices.ContainsFunc(below, instructs)
}

// signs reports a line that belongs in a signature.
func (s *sifter) signs(l line) bool {
	return s.namesSender(l.text) || isFooter(l.text) || hasAddress(l.text) || strings.Contains(l.text, "://")
}

func (s *sifter) namesSender(text string) bool {
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	name := strings.FieldsFunc(strings.ToLower(s.message.Name[:min(len(s.message.Name), maxAttribution)]), notLetter)
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), notLetter) {
		return len(word) > 1 && slices.Contains(name, word)
	}
	return false
}

// armourEnd passes over the lines that an inline PGP signature adds (RFC 9580 §7).
func armourEnd(lines []line, i int) int {
	const longest = 64 // lines
	var last func(line) bool
	switch lines[i].text {
	case "-----BEGIN PGP SIGNED MESSAGE-----":
		last = line.blank
	case "-----BEGIN PGP SIGNATURE-----":
		last = func(l line) bool { return l.text == "-----END PGP SIGNATURE-----" }
	default:
		return i
	}
	return i + 1 + slices.IndexFunc(lines[i:min(len(lines), i+longest)], last)
}

// A footer is a line made of these words alone, with a verb and a product
// among them. "Sent from my palace" is press, and an order typed on the
// footer's line keeps the line.
var (
	footerVerbs = wordSet(`sent get download gesendet herunterladen envoyé obtenir télécharger téléchargez enviado enviada
		obtener obter inviato inviata ottieni scarica verzonden verstuurd downloaden skickat hämta sendt lähetetty
		wysłane wysłano odesláno отправлено надіслано`)
	footerProducts = wordSet(`iphone ipad ipod android galaxy samsung blackberry pixel huawei xperia smartphone phone mobile
		tablet outlook mail gmail yahoo aol gmx proton protonmail tuta tutanota thunderbird bluemail typeapp spark zoho
		mailspring superhuman fastmail iphonesta iphone'a iphonu handy mobiltelefon celular móvil`)
	footerFillers = wordSet(`from my with via using for the a an on all new app device secure email e-mail ios windows mac macos
		google apple microsoft verizon at&t t-mobile sprint wireless lte k-9 web de ru com aqua please excuse brevity typos and
		von meinem meiner mit der für diese nachricht wurde gerät android-gerät android-mobiltelefon
		depuis mon ma à partir pour avec appareil courrier l'application desde mi con para correo do meu o da dal mio per
		vanaf mijn met voor van från min fra för til z mojego s с моего из для мобильной почты`)
	wholeFooters = wordSet(`iphoneから送信 ipadから送信 发自我的iphone 发自我的ipad 從我的iphone傳送 나의iphone에서보냄
		yahoomail:search,organize,conquer yahoomail:search,organise,conquer`)
	footerLink = regexp.MustCompile(`[<(\[]https?://[^\s>)\]]*[>)\]]`)
)

func isFooter(text string) bool {
	const longest = 200 // bytes
	if len(text) > longest {
		return false
	}
	if strings.Contains(text, "://") {
		text = footerLink.ReplaceAllString(text, " ")
	}
	verb, product := false, false
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" .,!®™", r) }) {
		verb, product = verb || footerVerbs[word], product || footerProducts[word]
		model := len(word) <= 4 && strings.ContainsAny(word, "0123456789")
		if !footerVerbs[word] && !footerProducts[word] && !footerFillers[word] && !model {
			return wholeFooters[squeezed(text)]
		}
	}
	return verb && product && !startsWithCapitals(text) // GET MAIL could be a command
}
