package mailtest

import (
	"strings"

	"github.com/emersion/go-sasl"
)

// A login is a [Host]'s side of PLAIN, LOGIN or XOAUTH2.
type login struct {
	host      *Host
	mechanism string
	admit     func()
	refused   error

	user       string // of LOGIN, which gives it first
	challenged bool
}

func (l *login) Next(response []byte) (challenge []byte, done bool, err error) {
	h, said := l.host, string(response)
	var good bool
	switch {
	case l.challenged:
	case response == nil && l.mechanism == sasl.Login:
		return []byte("Username:"), false, nil
	case response == nil:
		return nil, false, nil
	case l.mechanism == sasl.Login && l.user == "":
		l.user = said
		return []byte("Password:"), false, nil
	case l.mechanism == sasl.Login:
		good = h.profile.takesPasswords && l.user == h.account && said == Password
	case l.mechanism == sasl.Plain:
		good = h.profile.takesPasswords && said == "\x00"+h.account+"\x00"+Password
	default:
		token, opens := strings.CutPrefix(said, "user="+h.account+"\x01auth=Bearer ")
		token, closes := strings.CutSuffix(token, "\x01\x01")
		if good = opens && closes && h.OAuth.owner(token) == h.account; !good && h.profile.challengesBadTokens {
			l.challenged = true
			return []byte(`{"status":"400","schemes":"Bearer","scope":"https://mail.google.com/"}`), false, nil
		}
	}
	if !good {
		return nil, true, l.refused
	}
	l.admit()
	return nil, true, nil
}
