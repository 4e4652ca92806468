package mailtest

import (
	_ "embed"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/tools/txtar"

	"pbem.example/judge/mail"
)

// The accounts of [Real] servers.
const (
	Judge    = "judge@example.org"
	Player   = "france@example.org"
	Password = "a mailbox password"
)

//go:embed real.txtar
var realFiles []byte

// Real is a Dovecot and a Postfix that deliver to example.org and nowhere else.
type Real struct {
	// The first of each pair wants STARTTLS, and the second TLS from the start.
	IMAP, IMAPS, SMTP, SMTPS string
	Certificate              Certificate
	Tokens                   *TokenServer // its tokens log in as Judge

	tb      testing.TB
	dir     string
	dovecot *exec.Cmd
}

// NewReal starts the servers, or skips the test and says why it cannot.
func NewReal(tb testing.TB) *Real {
	tb.Helper()
	requireServers(tb)
	// The folder must be short, for sockets, and open to the servers' users.
	dir, err := os.MkdirTemp("/tmp", "mail")
	Must(tb, err)
	tb.Cleanup(func() { os.RemoveAll(dir) })
	r := &Real{
		IMAP: FreePort(tb), IMAPS: FreePort(tb), SMTP: FreePort(tb), SMTPS: FreePort(tb),
		Certificate: NewCertificate(tb), Tokens: NewTokenServer(tb, Judge), tb: tb, dir: dir,
	}
	r.writeFiles()
	tb.Cleanup(r.showLogs)
	r.StartDovecot()
	tb.Cleanup(r.StopDovecot)
	r.postfix("start")
	tb.Cleanup(func() { r.postfix("stop") })
	awaitPort(tb, r.SMTP)
	return r
}

func requireServers(tb testing.TB) {
	tb.Helper()
	for _, program := range []string{"dovecot", "postfix"} {
		if _, err := exec.LookPath(program); err != nil {
			tb.Skipf("%s is not installed (Debian: dovecot-imapd and postfix)", program)
		}
	}
	if os.Geteuid() != 0 {
		tb.Skip("only root can start Dovecot and Postfix")
	}
	if version, _ := exec.Command("dovecot", "--version").Output(); !strings.HasPrefix(string(version), "2.3") {
		tb.Skipf("the configuration is written for Dovecot 2.3, and this is %s", version)
	}
}

func (r *Real) writeFiles() {
	_, imap, _ := net.SplitHostPort(r.IMAP)
	_, imaps, _ := net.SplitHostPort(r.IMAPS)
	values := map[string]string{
		"DIR": r.dir, "IMAP": imap, "IMAPS": imaps, "SMTP": r.SMTP, "SMTPS": r.SMTPS, "PROVIDER": r.Tokens.URL,
		"JUDGE": Judge, "PLAYER": Player, "PASSWORD": Password,
		"CERTIFICATE": string(r.Certificate.PEM), "KEY": string(r.Certificate.KeyPEM),
	}
	postfix, err := user.Lookup("postfix")
	Must(r.tb, err)
	postfixID, err := strconv.Atoi(postfix.Uid)
	Must(r.tb, err)
	const nobody = 65534
	Must(r.tb, os.Chmod(r.dir, 0o755))
	for folder, owner := range map[string]int{"pf": 0, "queue": 0, "data": postfixID, "mail": nobody} {
		Must(r.tb, os.Mkdir(filepath.Join(r.dir, folder), 0o755))
		Must(r.tb, os.Chown(filepath.Join(r.dir, folder), owner, -1))
	}
	for _, file := range txtar.Parse(realFiles).Files {
		text := os.Expand(string(file.Data), func(name string) string { return values[name] })
		Must(r.tb, os.WriteFile(filepath.Join(r.dir, file.Name), []byte(text), 0o644))
	}
}

// CAFile holds the servers' certificate.
func (r *Real) CAFile() string { return filepath.Join(r.dir, "cert.pem") }

// StartDovecot starts the IMAP server, which also checks Postfix's logins.
func (r *Real) StartDovecot() {
	r.dovecot = exec.Command("dovecot", "-F", "-c", filepath.Join(r.dir, "dovecot.conf"))
	r.dovecot.Stderr = os.Stderr
	Must(r.tb, r.dovecot.Start())
	awaitPort(r.tb, r.IMAP)
}

// StopDovecot stops it.
func (r *Real) StopDovecot() {
	if r.dovecot != nil {
		Must(r.tb, r.dovecot.Process.Signal(syscall.SIGTERM))
		_ = r.dovecot.Wait() // reports the signal
		r.dovecot = nil
	}
}

// LoseIndex makes a stopped Dovecot renumber the judge's INBOX.
func (r *Real) LoseIndex() {
	files, err := filepath.Glob(filepath.Join(r.dir, "mail", "judge", "dovecot*"))
	Must(r.tb, err)
	for _, file := range files {
		if !strings.Contains(file, "uidvalidity") {
			Must(r.tb, os.Remove(file))
		}
	}
}

func (r *Real) postfix(action string) {
	if output, err := exec.Command("postfix", "-c", filepath.Join(r.dir, "pf"), action).CombinedOutput(); err != nil {
		r.tb.Fatalf("postfix %s: %v\n%s", action, err, output)
	}
}

func (r *Real) showLogs() {
	for _, name := range []string{"dovecot.log", "postfix.log"} {
		if text, err := os.ReadFile(filepath.Join(r.dir, name)); err == nil && r.tb.Failed() {
			r.tb.Logf("%s:\n%s", name, text)
		}
	}
}

func awaitPort(tb testing.TB, address string) {
	Eventually(tb, address+" is open", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}

// PlayerAt logs [Player] in at a port that wants TLS from the start.
func (r *Real) PlayerAt(address string) mail.Server {
	return mail.Server{Address: address, RootCAs: r.Certificate.Roots, Login: mail.Login{User: Player, Password: Password}}
}
