package cli

import (
	"os"
	"strings"
	"testing"

	"pbem.example/judge/internal/mailtest"
)

func TestLoginFromAServerWithoutABrowser(t *testing.T) {
	t.Parallel()
	j := gmailWithOAuth().install(t)
	j.login(0, browser{user: hostedAddress, paste: func(redirect string) string {
		ofAnother := strings.Replace(redirect, "state=", "state=x", 1)
		return "\n" + ofAnother + "\n '" + strings.TrimPrefix(redirect, "http://") + "#' \r\n"
	}}, "not where this sign-in ended", "Signed in")
	j.operator.run("check")
}

func TestAFailedLoginKeepsTheTokenThatWorks(t *testing.T) {
	t.Parallel()
	for declined, account := range map[string]hostedAccount{"access_denied": gmailWithOAuth(), "User declined to consent": microsoft()} {
		t.Run(declined, func(t *testing.T) {
			t.Parallel()
			j := account.setUp(t)
			j.login(exitFailure, browser{}, declined)
			j.login(exitFailure, browser{user: "operator@example.org"}, "not stored", "Did you sign in as "+hostedAddress)
			j.operator.run("check")
		})
	}
}

func TestLoginShowsTheProvidersWords(t *testing.T) {
	t.Parallel()
	google := gmailWithOAuth().setUp(t)
	google.host.OAuth.Revoke()
	google.operator.fail("check", "invalid_grant: Token has been expired or revoked.", "judge login", "seven days")
	mailtest.Must(t, os.WriteFile(google.path("client-secret"), []byte("mistyped"), 0o600))
	google.login(exitFailure, browser{user: hostedAddress}, "The client secret is invalid.")

	entra := microsoft().install(t)
	mailtest.Must(t, os.WriteFile(entra.path("refresh-token"), []byte("stale"), 0o600))
	entra.operator.fail("check", "AADSTS50173: The provided grant has expired due to it being revoked. Trace ID")
	entra.edit(`"offline_access",`, "")
	entra.login(exitFailure, browser{user: hostedAddress}, "no refresh token", "offline_access")
	entra.edit(mailtest.ClientID, "another")
	entra.login(exitFailure, browser{}, "oauth.device_url", "The application was not found.")
}

func TestLoginSaysWhatIsMissingBeforeTheBrowser(t *testing.T) {
	t.Parallel()
	fastmail().install(t).operator.fail("login", "does not use OAuth")

	unregistered := microsoft()
	unregistered.flags = "--provider microsoft"
	j := unregistered.install(t)
	j.operator.fail("login", "oauth.client_id: register")
	j.operator.fail("check", "oauth.client_id: register")
	j.edit(`client_id = ""`, `client_id = "`+mailtest.ClientID+`"`)
	mailtest.Must(t, os.Remove(j.path("")))
	j.operator.fail("login", "refresh-token cannot be written")
	j.edit("device_url", "# device_url")
	j.operator.fail("login", "auth_url (Google) or device_url (Microsoft)")
}

func TestARunningJudgeTakesUpANewLogin(t *testing.T) {
	t.Parallel()
	j := gmailWithOAuth().setUp(t)
	j.operator.serve()
	j.host.OAuth.Revoke()
	ann := j.person("ann@one.example")
	id, err := ann.Write(t.Context(), "", "HELP")
	mailtest.Must(t, err)
	mailtest.Eventually(t, "the status names the remedy", func() bool { return strings.Contains(j.operator.run("status"), "judge login") })
	j.login(0, browser{user: hostedAddress})
	_, err = ann.Answer(mailtest.Context(t), id)
	mailtest.Must(t, err)
}

func TestAThrottledLoginIsNotTriedAgainWithANewToken(t *testing.T) {
	t.Parallel()
	j := gmailWithOAuth().setUp(t)
	j.host.ThrottleLogins(true)
	before := j.host.OAuth.Issued()
	j.operator.fail("check", "Too many login attempts")
	if tokens, logins := j.host.OAuth.Issued()-before, j.host.SMTPLogins(); tokens != 1 || logins != 1 {
		t.Errorf("%d tokens and %d logins, want one of each", tokens, logins)
	}
}
