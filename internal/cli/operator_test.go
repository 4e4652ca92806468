package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/postoffice"
)

// An operator runs commands on one configuration file.
type operator struct {
	t           *testing.T
	dir, config string
}

func newOperator(t *testing.T, settings string) operator {
	o := operator{t: t, dir: t.TempDir()}
	o.config = filepath.Join(o.dir, "judge.toml")
	o.configure(settings)
	return o
}

func (o operator) configure(settings string) {
	mailtest.Must(o.t, os.WriteFile(o.config, []byte(settings), 0o600))
}

func freePorts(t *testing.T) string {
	return fmt.Sprintf("web.listen = ''\npost_office = {imap = %q, smtp = %q}\n", mailtest.FreePort(t), mailtest.FreePort(t))
}

// call takes what follows " <<" in a line as standard input.
func (o operator) call(line string) (status int, output string) {
	line, input, _ := strings.Cut(line, " <<")
	args := strings.Fields(line)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "DIR", o.dir)
	}
	var out strings.Builder
	status = Main(mailtest.Context(o.t), append(args, "--config", o.config), strings.NewReader(input), &out, &out)
	return status, out.String()
}

func (o operator) expect(want int, line string, words []string) string {
	o.t.Helper()
	status, output := o.call(line)
	o.compare(line, status, output, want, words)
	return output
}

func (o operator) compare(line string, status int, output string, want int, words []string) {
	o.t.Helper()
	if status != want {
		o.t.Fatalf("judge %s: exit status %d, want %d\n%s", line, status, want, output)
	}
	for _, word := range words {
		if !strings.Contains(output, word) {
			o.t.Errorf("judge %s does not say %q:\n%s", line, word, output)
		}
	}
}

func (o operator) run(line string, words ...string) string {
	o.t.Helper()
	return o.expect(0, line, words)
}

func (o operator) fail(line string, words ...string) {
	o.t.Helper()
	o.expect(exitFailure, line, words)
}

func (o operator) status() (status daemon.Status) {
	mailtest.Must(o.t, json.Unmarshal([]byte(o.run("status --json")), &status))
	return status
}

// awaitStatus waits until "judge status" shows something of a running daemon. Meanwhile it
// asks the control socket, since each command parses all the wordings.
func (o operator) awaitStatus(what string, holds func(daemon.Status) bool) {
	o.t.Helper()
	cfg, err := config.Load(o.config)
	mailtest.Must(o.t, err)
	mailtest.Eventually(o.t, what, func() bool {
		status, err := daemon.Remote{Database: cfg.Database}.Status(o.t.Context())
		return o.t.Failed() || err == nil && holds(status) && holds(o.status())
	})
}

func (o operator) serve() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() {
		if Main(ctx, []string{"serve", "--config", o.config}, nil, io.Discard, o.t.Output()) != 0 {
			o.t.Error("serve failed")
		}
	})
	stop = func() { cancel(); serving.Wait() }
	o.t.Cleanup(stop)
	o.awaitStatus("the daemon is healthy", func(s daemon.Status) bool { return s.Healthy })
	return stop
}

func TestAnOperatorsFirstDay(t *testing.T) {
	t.Parallel()
	o := newOperator(t, "")
	o.fail("init", "exists")
	mailtest.Must(t, os.Remove(o.config))
	o.fail("check", "judge init")
	o.run("init")
	o.run("status", "not running")

	o.configure(freePorts(t))
	o.run("check", "will be created", "embedded post office")
	o.fail("verify", "no database yet")
	mailtest.Must(t, os.WriteFile(filepath.Join(o.dir, "judge.db"), nil, 0o600))
	o.run("status", "not running") // and leaves the file for "judge serve" to fill
	o.fail("verify", "no database yet")
	o.fail("backup DIR/copy.db", "no database yet")
	o.fail("send --from ann@example.org HELP", "judge serve")

	stop := o.serve()
	o.fail("serve", "already serving")
	o.fail("send --from ann HELP", "not a bare mail address")
	o.fail("send --from ann@example.org --reply HELP", "no mail to reply to")
	o.fail("send --from ann@example.org --reply HELP", "STATUS brings a fresh mail to reply to: judge send --from ann@example.org STATUS")
	o.run("inbox ann@example.org", "has no mail")
	o.run("send --from ann@example.org HELP", "Subject:")
	o.run("send --from ann@example.org <<CREATE vienna", "vienna")
	o.run("send --from ann@example.org --reply LIST", "vienna")
	if out := o.run("inbox Ann@example.org --last 2", "Mail 2 of 3", "Mail 3 of 3"); strings.Contains(out, "Mail 1 of") {
		t.Errorf("--last 2 printed:\n%s", out)
	}
	o.run("status", "mail is flowing", "vienna")
	for range 2 { // beside the daemon, and then without it
		o.run("check", "with 1 game")
		o.run("verify", "1 game")
		o.run("backup DIR/copy.db")
		o.fail("backup DIR/judge.db", "in use")
		o.fail("backup DIR", "not a plain file")
		o.fail("backup DIR/nowhere/copy.db", "cannot be written")
		stop()
	}
	o.configure("database = 'copy.db'")
	if s := o.status(); s.Running || s.Healthy || len(s.Games) != 1 || s.MailboxRead.IsZero() {
		t.Errorf("the status of the copy: %+v", s)
	}
}

func TestCheckNamesTheServerThatFails(t *testing.T) {
	t.Parallel()
	office := mailtest.Office(t, "")
	line := mailtest.NewLine(t, office.Addresses.SMTP)
	o := newOperator(t, fmt.Sprintf(`imap = {server = %q, security = "none", user = "judge", password_file = "password"}
		web.listen = ""
		smtp = {server = %q, security = "none"}`, office.Addresses.IMAP, line.Address))
	o.fail("check", "imap.password_file")
	o.fail("serve", "imap.password_file")
	mailtest.Must(t, os.WriteFile(filepath.Join(o.dir, "password"), []byte("secret"), 0o600))
	o.run("check", "opens the mailbox of judge", "takes mail from judge@localhost")
	o.run("inbox ann@example.org", "has no mail")
	line.Set(mailtest.Dead)
	o.fail("check", "SMTP server "+line.Address, "failed for: smtp\n")
}

func TestServeNamesThePortThatIsTaken(t *testing.T) {
	t.Parallel()
	taken := mailtest.Listen(t).Addr().String()
	newOperator(t, fmt.Sprintf("post_office.imap = %q", taken)).fail("serve", taken, "[post_office]")
	newOperator(t, strings.Replace(freePorts(t), "''", "'"+taken+"'", 1)).fail("serve", taken, "web.listen")
	newOperator(t, "web.listen = '"+taken+"'").fail("check", taken, "web.listen")
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	o := newOperator(t, freePorts(t))
	o.serve()()
	path := filepath.Join(o.dir, "judge.db")
	file, err := bolt.Open(path, 0o600, nil)
	mailtest.Must(t, err)
	mailtest.Must(t, file.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte("meta")).Put([]byte("format"), []byte("99")) }))
	mailtest.Must(t, file.Close())
	before, err := os.ReadFile(path)
	mailtest.Must(t, err)
	for _, command := range []string{"serve", "check", "status", "verify", "backup DIR/copy.db"} {
		o.fail(command, "newer format")
	}
	if after, err := os.ReadFile(path); err != nil || string(after) != string(before) {
		t.Errorf("the file was changed (%v)", err)
	}
}

func TestUsage(t *testing.T) {
	t.Parallel()
	o := newOperator(t, "")
	o.run("version", "database format 2")
	o.run("--version", "database format")
	o.run("help send", "--reply")
	o.run("--help", "serve", "backup")
	o.run("send --help", "--reply", "--config")
	o.expect(exitUsage, "serv", []string{`did you mean`, `"serve"`})
	o.expect(exitUsage, "send HELP", []string{"--from"})
}

func TestImportAndExportWithAndWithoutTheDaemon(t *testing.T) {
	t.Parallel()
	o := newOperator(t, freePorts(t))
	stop := o.serve()
	o.run("send --from ann@example.org <<CREATE vienna\nSET BOTS\nPROCESS")
	saved := o.run("export vienna", `"S1901M"`)
	for _, name := range []string{"beside", "without"} {
		o.run("import - --master bob@example.org --name "+name+" <<"+saved, "Imported as "+name)
		o.fail("import - --name "+name+" <<"+saved, "not imported")
		o.run("export "+name, `"S1901M"`)
		o.fail("export nothing", "nothing")
		stop()
	}
	o.run("verify", "3 games")
}

func TestSendPrintsAnAnswerOutsideTheThread(t *testing.T) {
	t.Parallel()
	office := mailtest.Office(t, "")
	mailtest.Must(t, office.Deliver("ann@example.org", []byte("Message-ID: <1@x>\r\nSubject: Old\r\n\r\n"), time.Now()))
	judge, err := office.Addresses.Visit(t.Context(), "judge@localhost", "")
	mailtest.Must(t, err)
	defer judge.Close()
	var answering sync.WaitGroup
	defer answering.Wait()
	answering.Go(func() {
		if _, err := judge.Await(mailtest.Context(t), func(postoffice.Letter) bool { return true }); err == nil {
			_ = office.Deliver("ann@example.org", []byte("Message-ID: <2@x>\r\nSubject: Results\r\n\r\n"), time.Now())
		}
	})
	newOperator(t, fmt.Sprintf("post_office = {imap = %q, smtp = %q}", office.Addresses.IMAP, office.Addresses.SMTP)).run("send --from ann@example.org PROCESS", "Subject: Results")
}
