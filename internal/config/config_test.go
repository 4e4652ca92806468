package config

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/mail"
)

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	mailtest.Must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func load(t *testing.T, dir, text string) *Config {
	t.Helper()
	c, err := Load(write(t, dir, "judge.toml", text))
	mailtest.Must(t, err)
	return c
}

func TestSample(t *testing.T) {
	if shipped, err := os.ReadFile("../../judge.toml"); err != nil || string(shipped) != Sample {
		t.Errorf("judge.toml at the root and the one in this folder must be the same (%v)", err)
	}
	dir := t.TempDir()
	if sample, empty := load(t, dir, Sample), load(t, dir, ""); !reflect.DeepEqual(sample, empty) {
		t.Errorf("the sample gives %+v, the defaults %+v", sample, empty)
	}
	for _, key := range keysOf(reflect.TypeFor[Config](), "") {
		if !strings.Contains(Sample, key[strings.LastIndex(key, ".")+1:]) {
			t.Errorf("the sample does not document %s", key)
		}
	}
	c := withEveryExample(t, dir, Sample)
	if c.Embedded() || c.IMAP.Timeout.Duration != time.Minute || c.SMTP.PasswordFile != filepath.Join(dir, "password") || len(c.RuleSets) != 1 {
		t.Errorf("with every example switched on: %+v", c)
	}
}

func TestTheFirstReleasesFileLoads(t *testing.T) {
	dir := sharedtest.Released(t, "judge.toml")
	old, err := os.ReadFile(filepath.Join(dir, "judge.toml"))
	mailtest.Must(t, err)
	if got, defaults := load(t, dir, string(old)), load(t, dir, ""); !reflect.DeepEqual(got, defaults) {
		t.Errorf("it gives %+v, and the defaults are %+v", got, defaults)
	}
	if c := withEveryExample(t, dir, string(old)); c.Embedded() || len(c.RuleSets) != 1 {
		t.Errorf("with every example switched on: %+v", c)
	}
}

func withEveryExample(t *testing.T, dir, sample string) *Config {
	for _, folder := range []string{"templates", "boards"} {
		mailtest.Must(t, os.Mkdir(filepath.Join(dir, folder), 0o700))
	}
	return load(t, dir, regexp.MustCompile(`(?m)^# (\[|\w+ = )`).ReplaceAllString(sample, "$1"))
}

const clean = `address = "judge@example.org"
code = "EU"
rules = "house"
[imap]
server = "127.0.0.1:143"
security = "starttls"
user = "judge"
password_file = "password"
poll = "5s"
folders = ["INBOX"]
[smtp]
server = "127.0.0.1:465"
[rulesets.house]
base = "2000"
illegal_order = "hold_unsupported"
`

func TestFilesAsPeopleSaveThem(t *testing.T) {
	dir := t.TempDir()
	want := load(t, dir, clean)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	mailtest.Must(t, err)
	for name, text := range map[string]string{
		"CRLF":         strings.ReplaceAll(clean, "\n", "\r\n"),
		"BOM":          "\uFEFF" + clean,
		"UTF-16":       wide,
		"capital keys": regexp.MustCompile(`(?m)^\[?\w+`).ReplaceAllStringFunc(clean, strings.ToUpper),
		"other values": strings.NewReplacer("judge@", "Judge@", "EU", "eu", `"house"`, `"House"`, "starttls", "STARTTLS", "5s", "5S", "INBOX", "Inbox").Replace(clean),
		"bare number":  strings.ReplaceAll(clean, `"2000"`, "2000"),
		"usual port":   strings.ReplaceAll(clean, "security = \"starttls\"\n", ""),
	} {
		got := load(t, dir, text)
		if got.Written = want.Written; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	const servers = "[smtp]\nserver = '127.0.0.1:25'\n[imap]\nserver = 'imap.example.org:993'\n"
	for text, want := range map[string]string{
		"\n\nadress = 'a@b'":                          `judge.toml:3: unknown key "adress"; did you mean "address"?`,
		"[web]\ncode = 'X'":                           `judge.toml:2: unknown key "web.code"; it belongs above the first [table]`,
		"poll = '1s'":                                 "is the line [imap] missing",
		"[imap]\npassword = 'hunter2'":                "use password_file",
		"[smtp]\npoll = '1s'":                         `unknown key "smtp.poll"`,
		"code = 5":                                    "judge.toml:1: code:",
		"\naddress = judge@example.org":               "judge.toml:2: address: write text in quotes",
		"computer_effort = -1":                        "computer_effort:",
		servers + "folders = 'INBOX'":                 "imap.folders: write a list",
		"address = “judge@example.org”":               "curly quotes",
		"address = 'Judge <j@example.org>'":           "address:",
		"code = 'A B'":                                "code:",
		"database = ''":                               "database:",
		"rules = 'chess'":                             "choose from datc",
		"time_zone = 'Vienna'":                        "time_zone:",
		"templates = 'nowhere'":                       "templates: there is no folder",
		"creators = ['example.org']":                  "creators:",
		"[rulesets.house]\nillegal_order = 'x'":       `rulesets.house: unknown value "x"`,
		"[rulesets.DATC]\nbase = '2000'":              "a preset has this name",
		"[post_office]\nsmtp = '0.0.0.0:25'":          "post_office.smtp: the post office asks for no password",
		"[web]\nlisten = '8080'":                      "web.listen:",
		"[web]\nurl = 'example.org'":                  "web.url:",
		"[limits]\nsend_per_day = -1":                 "limits:",
		"[log]\nlevel = 'loud'":                       "log.level:",
		"[smtp]\nserver = 'a:1'":                      "go together",
		servers:                                       "imap.user:",
		servers + "poll = 30":                         `imap.poll: "30" is no length of time`,
		servers + "user = 'j'":                        "needs password_env",
		servers + "user = 'j'\nsecurity = 'ssl'":      "imap.security:",
		servers + "user = 'j'\nsecurity = 'none'":     "loopback only",
		servers + "folders = ['inbox', 'INBOX']":      "listed twice",
		"[oauth]\ntoken_url = 'http://example.org/t'": "oauth.token_url:",
		"[oauth]\nauth_url = 'http://example.org/t'":  "oauth.auth_url:",
		"[oauth]\nauth_url = 'a'\ndevice_url = 'b'":   "auth_url or device_url, not both",
	} {
		_, err := Parse([]byte(text), "judge.toml")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestOnlyTheDefaultFileMayBeAbsent(t *testing.T) {
	t.Chdir(t.TempDir())
	if c, err := Load(""); err != nil || !c.Embedded() || !filepath.IsAbs(c.Database) {
		t.Errorf("got %+v, %v", c, err)
	}
	if _, err := Load("other.toml"); err == nil {
		t.Error("a file that was named and is absent must be an error")
	}
}

func TestPasswords(t *testing.T) {
	dir := t.TempDir()
	fromFile, fromEnv := load(t, dir, clean), load(t, dir, strings.Replace(clean, `password_file = "password"`, `password_env = "TEST_PASSWORD"`, 1))
	for want, c := range map[string]*Config{"imap.password_file": fromFile, "TEST_PASSWORD is not set": fromEnv} {
		if _, _, err := c.Servers(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	write(t, dir, "password", "\uFEFFtwo words \r\n")
	t.Setenv("TEST_PASSWORD", "two words ")
	for _, c := range []*Config{fromFile, fromEnv} {
		imap, smtp, err := c.Servers()
		if err != nil || imap.Login.Password != "two words " || imap.Security != mail.StartTLS || smtp.Security != mail.TLS || smtp.Login.Token != nil {
			t.Errorf("got %+v, %+v, %v", imap, smtp, err)
		}
	}
}

func TestTokens(t *testing.T) {
	dir, provider := t.TempDir(), mailtest.NewTokenServer(t, "judge")
	source := func(grant string) mail.Login {
		text := strings.Replace(clean, `password_file = "password"`, "", 1) + "[oauth]\nclient_id = 'judge'\ntoken_url = '" + provider.URL + "/token'\n" + grant
		imap, _, err := load(t, dir, text).Servers()
		mailtest.Must(t, err)
		return imap.Login
	}
	expect := func(login mail.Login, renew bool, want string) {
		t.Helper()
		if got, err := login.Token(t.Context(), renew); got != want {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}
	write(t, dir, "token", mailtest.FirstRefreshToken)
	login := source("refresh_token_file = 'token'")
	expect(login, false, "access-token-1")
	expect(login, false, "access-token-1")
	expect(login, true, "access-token-2")
	expect(source("refresh_token_file = 'token'"), false, "access-token-3") // another process
	expect(login, true, "access-token-4")

	write(t, dir, "token", "stale-token")
	if _, err := login.Token(t.Context(), true); err == nil || !strings.Contains(err.Error(), "invalid_grant") || strings.Contains(err.Error(), "stale-token") {
		t.Errorf("got %v", err)
	}
	write(t, dir, "secret", mailtest.ClientSecret)
	expect(source("client_secret_file = 'secret'"), false, "access-token-5")
}
