package newtext

import (
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/mail/internal/address"
)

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
	case len(below) == 0, s.instructed && (exact || s.header.StartsWithName(below[0].text)):
		return true
	case exact && s.written:
		return !looksLikeInstruction(below[0].text) || s.signs(below[0])
	}
	instructs := func(l line) bool { return looksLikeInstruction(l.text) && !isFooter(l.text) }
	return slices.ContainsFunc(below, s.signs) && !slices.ContainsFunc(below, instructs)
}

var postscript = regexp.MustCompile(`(?i)^\s*p\.? ?(?:p\.? ?)?s\b`)

// passSignature passes over line i of a signature. Under a mark that is not
// exact it may all be the writer's; under one that is, what was typed in after.
func (s *sifter) passSignature(i int) {
	text := s.lines[i].text
	if strings.TrimSpace(text) == "--" || isFooter(text) {
		return
	}
	if s.signature != signatureMark || looksTyped(strings.TrimRight(text, ".!")) || postscript.MatchString(text) {
		s.cut = append(s.cut, text)
	}
}

// signs reports a line that belongs in a signature.
func (s *sifter) signs(l line) bool {
	return s.header.StartsWithName(l.text) || isFooter(l.text) || address.AnyIn(l.text) || strings.Contains(l.text, "://")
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
