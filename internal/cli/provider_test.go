package cli

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/postoffice"
)

const hostedAddress = "judge@example.org"

// A hostedJudge is set up by "judge init", at a stand-in for its provider.
type hostedJudge struct {
	t        *testing.T
	operator operator
	host     *mailtest.Host
}

// hostedAccount is a way to have the judge's mailbox.
type hostedAccount struct {
	flags   string
	profile mailtest.Profile
	// secretFile is what the printed steps have the operator fill.
	secretFile, secret string
}

func gmailWithOAuth() hostedAccount {
	return hostedAccount{"--provider gmail --client-id " + mailtest.ClientID, mailtest.Gmail(), "client-secret", mailtest.ClientSecret}
}

func gmailWithPassword() hostedAccount {
	return hostedAccount{"--provider Gmail", mailtest.Gmail(), "password", mailtest.Password}
}

func microsoft() hostedAccount {
	return hostedAccount{flags: "--provider microsoft --client-id " + mailtest.ClientID, profile: mailtest.Microsoft("example.org")}
}

func fastmail() hostedAccount {
	return hostedAccount{"--provider fastmail", mailtest.Fastmail(), "password", mailtest.Password}
}

// install does the steps that come before "judge login".
func (a hostedAccount) install(t *testing.T, aliases ...string) hostedJudge {
	dir := t.TempDir()
	o := operator{t: t, dir: dir, config: filepath.Join(dir, "etc", "judge.toml")}
	steps := o.run("init --data DIR/data --address "+hostedAddress+" "+a.flags, "check --send", "serve", "DKIM")
	j := hostedJudge{t, o, mailtest.NewHost(t, a.profile, hostedAddress, aliases...)}
	j.host.Adopt(o.config)
	j.edit(`listen = "127.0.0.1:8080"`, `listen = ""`)
	if strings.Contains(a.flags, "microsoft") { // at two seconds a mail, a game takes half a minute
		j.edit("send_per_minute = 30", "send_per_minute = 3000")
	}
	if a.secretFile != "" {
		path := j.path(a.secretFile)
		if !strings.Contains(steps, path) {
			t.Errorf("the steps do not name %s:\n%s", path, steps)
		}
		o.fail("check", path+" is empty")
		mailtest.Must(t, os.WriteFile(path, []byte(a.secret+"\n"), 0o644))
		j.wantPrivate(a.secretFile)
	}
	return j
}

// setUp does every step up to "judge check".
func (a hostedAccount) setUp(t *testing.T, aliases ...string) hostedJudge {
	j := a.install(t, aliases...)
	if a.secretFile != "password" {
		j.operator.fail("check", `"judge login" writes it`)
		j.login(0, browser{user: hostedAddress}, "Signed in as "+hostedAddress)
		j.wantPrivate("refresh-token")
	}
	return j
}

func (j hostedJudge) path(name string) string { return filepath.Join(j.operator.dir, "data", name) }

func (j hostedJudge) read(name string) string {
	text, _ := os.ReadFile(j.path(name))
	return strings.TrimSpace(string(text))
}

func (j hostedJudge) wantPrivate(name string) {
	j.t.Helper()
	if info, err := os.Stat(j.path(name)); err != nil || os.PathSeparator == '/' && info.Mode() != 0o600 {
		j.t.Errorf("%s: %v, %v", name, info, err)
	}
}

func (j hostedJudge) edit(old, changed string) {
	j.t.Helper()
	text, err := os.ReadFile(j.operator.config)
	if err != nil || !strings.Contains(string(text), old) {
		j.t.Fatalf("the file does not say %s (%v):\n%s", old, err, text)
	}
	j.operator.configure(strings.Replace(string(text), old, changed, 1))
}

// A browser is what the operator does with the instructions of "judge login".
type browser struct {
	user string // "" declines
	// paste, if set, makes what is typed of the address that could not be loaded.
	paste func(redirect string) string
}

var (
	signInLink = regexp.MustCompile(`https://\S+code_challenge\S+`)
	deviceCode = regexp.MustCompile(`enter the code (\w+)`)
)

func (j hostedJudge) login(want int, b browser, words ...string) {
	j.t.Helper()
	stdin, keyboard := io.Pipe()
	defer stdin.Close()
	screen, stdout := io.Pipe()
	defer screen.Close()
	status := make(chan int, 1)
	go func() {
		status <- Main(mailtest.Context(j.t), []string{"login", "--config", j.operator.config}, stdin, stdout, stdout)
		stdout.Close()
	}()
	var output, redirect string
	for lines := bufio.NewScanner(screen); lines.Scan(); {
		line := lines.Text()
		output += line + "\n"
		if code := deviceCode.FindStringSubmatch(line); code != nil {
			j.host.OAuth.EnterCode(code[1], b.user)
		} else if link := signInLink.FindString(line); link != "" {
			redirect = j.host.OAuth.Authorize(link, b.user)
		} else if strings.Contains(line, "paste it here") && b.paste != nil {
			go func() { _, _ = io.WriteString(keyboard, b.paste(redirect)) }() // fails if the command has ended
		} else if strings.Contains(line, "paste it here") {
			j.load(strings.Replace(redirect, "state=", "state=x", 1), http.StatusBadRequest)
			j.load(redirect, http.StatusOK)
		}
	}
	j.operator.compare("login", <-status, output, want, words)
	if token := j.read("refresh-token"); token != "" && strings.Contains(output, token) {
		j.t.Errorf("the token is shown:\n%s", output)
	}
}

func (j hostedJudge) load(address string, want int) {
	j.t.Helper()
	page, err := http.Get(address)
	mailtest.Must(j.t, err)
	defer page.Body.Close()
	if _, err := io.ReadAll(page.Body); err != nil || page.StatusCode != want {
		j.t.Errorf("%s: %s, %v", address, page.Status, err)
	}
}

func (j hostedJudge) person(address string) *postoffice.Person {
	p, err := j.host.Office.Addresses.Visit(j.t.Context(), address, hostedAddress)
	mailtest.Must(j.t, err)
	j.t.Cleanup(func() { p.Close() })
	return p
}

func (j hostedJudge) await(p *postoffice.Person, subject string) postoffice.Letter {
	j.t.Helper()
	letter, err := p.Await(mailtest.Context(j.t), func(l postoffice.Letter) bool {
		return strings.Contains(l.Subject, subject) && !strings.HasPrefix(l.Subject, "Re:")
	})
	if err != nil {
		j.t.Fatalf("%s had no mail about %q: %v\n%+v", p.Address, subject, err, p.Letters)
	}
	return letter
}

func (j hostedJudge) ask(p *postoffice.Person, subject, text string) postoffice.Letter {
	j.t.Helper()
	id, err := p.Write(j.t.Context(), subject, text)
	mailtest.Must(j.t, err)
	answer, err := p.Answer(mailtest.Context(j.t), id)
	mailtest.Must(j.t, err)
	return answer
}

// A table is a game of two people and five computers, before its first orders.
type table struct {
	master, france, italy *postoffice.Person
	stopJudge             func()
}

func (j hostedJudge) startGame() table {
	j.edit("code =", "computer_effort = 20\ncode =")
	j.edit("[imap]", "[imap]\npoll = '200ms'") // no server announces mail in the spam folder
	stop := j.operator.serve()
	g := table{j.person("ann@one.example"), j.person("bob@two.example"), j.person("cy@three.example"), stop}
	created := j.ask(g.master, "Diplomacy", "CREATE vienna\nSET MOVE DELAY 0")
	j.ask(g.france, "Diplomacy", "JOIN vienna AS France")
	j.ask(g.italy, mailtest.SpamSubject, "JOIN vienna AS Italy")
	_, err := g.master.Reply(j.t.Context(), created, "SET BOTS")
	mailtest.Must(j.t, err)
	j.await(g.france, "S1901M")
	j.await(g.italy, "S1901M")
	return g
}

// order has both players reply, with nothing but the key to say who they are.
func (j hostedJudge) order(g table) {
	for p, orders := range map[*postoffice.Person]string{g.france: "Paris to Burgundy\nA Mar H\nF Bre H", g.italy: "A Rom - Apu\nA Ven H\nF Nap H"} {
		_, err := p.Reply(j.t.Context(), j.await(p, "S1901M"), orders)
		mailtest.Must(j.t, err)
	}
}

func (j hostedJudge) wantResults(g table) {
	j.t.Helper()
	for _, p := range []*postoffice.Person{g.france, g.italy} {
		if text := j.await(p, "S1901M Results").Text; !strings.Contains(text, "Paris -> Burgundy") || !strings.Contains(text, "Rome -> Apulia") {
			j.t.Errorf("the results of %s lack the orders:\n%s", p.Address, text)
		}
	}
}

func TestAGameThroughEachProvider(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		account hostedAccount
		key     string
		said    string
	}{
		"Gmail with OAuth":      {gmailWithOAuth(), "in Message-ID and References", "said nothing of SPF"},
		"Gmail with a password": {gmailWithPassword(), "in Message-ID and References", "said nothing of SPF"},
		"Microsoft":             {microsoft(), "in References; the server replaced Message-ID", "says SPF unchecked, DKIM none, DMARC none"},
		"Fastmail":              {fastmail(), "in Message-ID and References", "mx3.messagingengine.com says SPF pass, DKIM pass, DMARC pass"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j := c.account.setUp(t)
			j.edit("# authserv_id", "authserv_id")
			report := []string{"it reached INBOX", "unchanged", c.key, c.said}
			j.operator.run("check --send", report...)
			g := j.startGame()

			// Beside the daemon, which must go on with the token that this leaves.
			j.operator.run("check --send", report...)
			j.host.OAuth.ExpireAccess()
			j.host.Office.Renumber()
			j.order(g)
			j.wantResults(g)
			if status := j.operator.status(); !status.Healthy {
				t.Errorf("got %+v", status)
			}
		})
	}
}

// A reply that goes to anyone but the judge shows them its key, which voids it.
func TestAReplyToTheLoginKeepsItsKey(t *testing.T) {
	t.Parallel()
	const alias = "diplomacy@example.org"
	j := gmailWithPassword().setUp(t, alias)
	j.edit(`address = "`+hostedAddress, `address = "`+alias)
	g := j.startGame()
	opening := j.await(g.france, "S1901M")
	if !strings.Contains(opening.From, hostedAddress) {
		t.Fatalf("From is %s", opening.From)
	}
	id, err := g.france.Reply(t.Context(), opening, "A Par H")
	mailtest.Must(t, err)
	_, err = g.france.Answer(mailtest.Context(t), id)
	mailtest.Must(t, err)
	j.order(g)
	j.wantResults(g)
}

func TestResultsOutlastARefusalOfTheAccount(t *testing.T) {
	t.Parallel()
	// try sends the first orders during a fault, which ends when it is called with false.
	try := func(name string, account hostedAccount, fault func(*mailtest.Host, bool)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j := account.setUp(t)
			g := j.startGame()
			j.operator.awaitStatus("all mail has left", func(s daemon.Status) bool { return s.Outbox.Queued == 0 })
			fault(j.host, true)
			j.order(g)
			j.operator.awaitStatus("the clocks stop and health fails", func(s daemon.Status) bool { return !s.Healthy && !s.ClocksStopped.IsZero() })
			g.stopJudge() // a new one does not wait to try again
			fault(j.host, false)
			j.operator.serve()
			j.wantResults(g)
		})
	}
	for _, account := range []hostedAccount{gmailWithOAuth(), microsoft(), fastmail()} {
		for _, refusal := range account.profile.Refusals {
			try(refusal.Error(), account, func(h *mailtest.Host, on bool) { h.Refuse(map[bool]error{true: refusal}[on]) })
		}
	}
	try("bounces", microsoft(), (*mailtest.Host).BounceOutsideMail)
}
