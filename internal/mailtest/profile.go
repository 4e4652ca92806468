package mailtest

import "github.com/emersion/go-sasl"

// A Profile is how a mail provider behaves, according to its manuals and its
// users' bug reports. None of it was observed at the provider itself.
type Profile struct {
	// The names of the real servers, which a [Host] takes the place of.
	realIMAP, realSMTP string
	realOAuth          []string

	imapMechanisms, smtpMechanisms []string
	startTLS                       bool // on the SMTP port
	takesPasswords                 bool
	// challengesBadTokens gives a reason before the refusal, as RFC 7628 §3.2.2 does.
	challengesBadTokens bool
	oauth               oauthStyle

	spamFolder string
	// ForeignFrom is the reply to a From that is not the account's. Without one,
	// the account's address takes its place.
	ForeignFrom error
	// Replaces are the fields that get the provider's own identifier.
	Replaces []string
	// Results are the Authentication-Results fields of mail from outside, and
	// OwnResults those of the account's mail to itself.
	Results, OwnResults []string
	// banner opens the first mail from each sender.
	banner string
	// failsWholeFetch is set if one mail can spoil a FETCH; see [UnreadableSubject].
	failsWholeFetch bool

	// Refusals are replies that concern the whole account; see [Host.Refuse].
	Refusals []error
}

const xoauth2 = "XOAUTH2"

// Subjects that a [Host] acts on.
const (
	SpamSubject       = "You have won"
	UnreadableSubject = "Damaged in storage"
)

// Gmail takes an app password, or a token that came by a loopback redirect.
func Gmail() Profile {
	return Profile{
		realIMAP: "imap.gmail.com:993", realSMTP: "smtp.gmail.com:465",
		realOAuth:      []string{"https://accounts.google.com", "https://oauth2.googleapis.com"},
		imapMechanisms: []string{xoauth2, sasl.Plain}, smtpMechanisms: []string{sasl.Login, sasl.Plain, xoauth2},
		takesPasswords: true, challengesBadTokens: true,
		oauth: oauthStyle{
			authPath: "/o/oauth2/auth", tokenPath: "/token", secret: ClientSecret,
			scopes: []string{"https://mail.google.com/"}, revoked: "Token has been expired or revoked.",
		},
		spamFolder:      "[Gmail]/Spam",
		Results:         []string{"mx.google.com; dkim=pass header.i=@example.org; spf=pass (google.com: domain designates 192.0.2.1 as permitted sender); dmarc=pass (p=NONE sp=NONE dis=NONE)"},
		failsWholeFetch: true,
		Refusals:        []error{Reply(550, "5.4.5 Daily user sending limit exceeded.")},
	}
}

// Microsoft takes only a token, which comes by the device flow. It is Microsoft
// 365 for a tenant, with the habits of Outlook.com as well.
func Microsoft(tenant string) Profile {
	return Profile{
		realIMAP: "outlook.office365.com:993", realSMTP: "smtp.office365.com:587",
		realOAuth:      []string{"https://login.microsoftonline.com"},
		imapMechanisms: []string{sasl.Plain, xoauth2}, smtpMechanisms: []string{sasl.Login, xoauth2},
		startTLS: true,
		oauth: oauthStyle{
			devicePath: "/" + tenant + "/oauth2/v2.0/devicecode", tokenPath: "/" + tenant + "/oauth2/v2.0/token",
			scopes:  []string{"https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send"},
			rotates: true, tokenLength: 2000,
			revoked: "AADSTS50173: The provided grant has expired due to it being revoked.\r\nTrace ID: 0",
		},
		spamFolder:  "Junk Email",
		ForeignFrom: Reply(554, "5.2.252 SendAsDenied; STOREDRV.Submission.Exception:SendAsDeniedException"),
		Replaces:    []string{"Message-Id"},
		Results:     []string{"spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.org; dkim=pass (signature was verified) header.d=example.org;dmarc=pass action=none"},
		OwnResults:  []string{"dkim=none (message not signed) header.d=none;dmarc=none action=none"},
		banner:      "[You don't often get email from %s. Learn why this is important at https://aka.ms/LearnAboutSenderIdentification ]",
		Refusals: []error{
			Reply(554, "5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"),
			Reply(554, "5.2.0 STOREDRV.Submission.Exception:OutboundSpamException"),
		},
	}
}

// Fastmail takes an app password.
func Fastmail() Profile {
	const host = "mx3.messagingengine.com; "
	results := []string{
		host + "x-csa=none; x-ptr=pass", host + "bimi=skipped (DMARC Policy is not at enforcement)", host + "arc=none (no signatures found)",
		host + "dkim=pass header.d=example.org; dmarc=pass policy.published-domain-policy=none; spf=pass",
	}
	foreignFrom := Reply(551, "5.7.1 Not authorised to send from this header address")
	return Profile{
		realIMAP: "imap.fastmail.com:993", realSMTP: "smtp.fastmail.com:465",
		imapMechanisms: []string{sasl.Plain}, smtpMechanisms: []string{sasl.Plain, sasl.Login},
		takesPasswords: true,
		spamFolder:     "Spam",
		ForeignFrom:    foreignFrom,
		Results:        results, OwnResults: results,
		Refusals: []error{foreignFrom},
	}
}
