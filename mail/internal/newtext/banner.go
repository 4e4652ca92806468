package newtext

import (
	"regexp"
	"slices"
	"strings"
)

// A banner is a warning that a provider puts in mail from outside. It may name
// the sender, and so must never be relayed. The patterns are for lower case.
var (
	// Microsoft's has the same link in every language.
	firstContact = regexp.MustCompile(`^\W*(?:you|some people who received this message) don.{1,3}t often get e-?mail from|aka\.ms/learnaboutsenderidentification|` +
		`^\W*(?:sie erhalten nicht (?:oft|häufig) e-mails von|vous (?:ne recevez|n.obtenez) pas souvent d|no suele recibir correo|` +
		`non si ricevono spesso|u ontvangt niet vaak e-mail|você não costuma receber)`)
	bannerOrigin = regexp.MustCompile(`\b(?:extern|outside|extérieur|außerhalb|ausserhalb|estern[aoi]|fuera de|buiten|untrusted)`)
	bannerMedium = regexp.MustCompile(`mail\b|sender|absender|expéditeur|courriel|correo|remitente|mittente|afzender|organi[sz]a|company`)
	bannerAdvice = regexp.MustCompile(`\b(?:click|attachment|phish|klick|anhänge|cliqu|pièces jointes|adjuntos|enlaces|allegati|bijlage)`)
	bannerStart  = regexp.MustCompile(`^\W*(?:(?:caution|warning|attention|notice|alert|achtung|vorsicht|atención|precaución|attenzione|let op) ?[:!\]*-]|extern|this (?:e-?mail|message) (?:is|was|came|comes|originat|has))`)
	// bannerRest is a further sentence of a banner.
	bannerRest = regexp.MustCompile(`^\W*(?:learn why|report (?:suspicious|phish)|this (?:e-?mail|message) came from outside your|(?:use|exercise) caution|` +
		`you have not previously corresponded)|aka\.ms/|content is safe|you (?:\pL+ )?(?:recogni[sz]e|trust|know|verify) the sender`)
	// A banner does not speak of itself.
	firstPerson = regexp.MustCompile(`\b(?:i|my|me)\b`)
	bannerTag   = regexp.MustCompile(`(?i)^\s*[\[*]+ ?ext(?:ern(?:al|e)?)?(?: e-?mail| sender)? ?[\]*]+:?\s*`)
)

// bannerEnd returns the line after the banner that starts at line i, or i.
// Below the top of a text, it takes more to make one.
func bannerEnd(lines []line, i int, top bool) int {
	const longest = 12 // lines
	lines = lines[:min(len(lines), i+longest)]
	if strings.HasSuffix(lines[i].text, "BannerStart") { // Proofpoint's
		return i + 1 + slices.IndexFunc(lines[i:], func(l line) bool { return strings.HasSuffix(l.text, "BannerEnd") })
	}
	if !opensBanner(lines[i].text, top) {
		return i
	}
	end := i + 1
	for next := nextWritten(lines, end); next < len(lines) && continuesBanner(lines[next-1], lines[next]); next = nextWritten(lines, end) {
		end = next + 1
	}
	return end
}

func opensBanner(text string, top bool) bool {
	const longest = 600 // bytes
	if len(text) > longest {
		return false
	}
	text = strings.ToLower(text)
	// The patterns are slow, and nearly every line has none of these.
	if !slices.ContainsFunc([]string{"ext", "outside", "halb", "estern", "fuera", "buiten", "trusted", "@", "aka.ms", "often"}, func(part string) bool { return strings.Contains(text, part) }) {
		return false
	}
	if tag := bannerTag.FindString(text); tag != "" {
		if text = text[len(tag):]; text == "" || bannerAdvice.MatchString(text) {
			return true
		}
	}
	if firstContact.MatchString(text) {
		return true
	}
	if !bannerOrigin.MatchString(text) || firstPerson.MatchString(text) {
		return false
	}
	medium, start := bannerMedium.MatchString(text), bannerStart.MatchString(text)
	return bannerAdvice.MatchString(text) && (medium || start) || start && (top && medium || strings.Trim(text, " *[]:!-") == "external")
}

func continuesBanner(above, l line) bool {
	if l.quoted || len(l.text) > maxAttribution || isOpening(l.text) {
		return false
	}
	text := strings.ToLower(l.text)
	wrapped := overflows(above.text, l.text, narrowestWrap) && !endsSentence(above.text) && l.text[0] >= 'a' && l.text[0] <= 'z' && !looksTyped(l.text)
	return wrapped || bannerRest.MatchString(text) || len(bannerAdvice.FindAllString(text, 2)) == 2
}
