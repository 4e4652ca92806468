package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/demo"
	"pbem.example/judge/internal/diplomacy"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/postoffice"
	"pbem.example/judge/templates"
)

const asJudge = "JUDGE_TEST_RUN_MAIN"

// TestMain lets the test binary stand in for the program, so that these tests
// can kill a real process.
func TestMain(m *testing.M) {
	if os.Getenv(asJudge) != "" {
		main()
	}
	m.Run()
}

// An installation is a configuration, and the process that serves it.
type installation struct {
	testing.TB
	dir     string
	office  postoffice.Addresses
	process *exec.Cmd
	log     bytes.Buffer // to be read while no process runs
}

const commonSettings = `address = "judge@example.org"
web.listen = ""
log.level = "debug"
limits = {answers_per_hour = 1000000, games_per_day = 1000000}
`

func install(tb testing.TB, settings string) *installation {
	in := &installation{TB: tb, dir: tb.TempDir()}
	mailtest.Must(tb, os.WriteFile(filepath.Join(in.dir, "judge.toml"), []byte(commonSettings+settings), 0o600))
	tb.Cleanup(func() {
		if in.process != nil {
			in.kill()
		}
		if log := in.log.String(); tb.Failed() {
			tb.Logf("the end of the daemon's log:\n%s", log[max(0, len(log)-4000):])
		}
	})
	return in
}

// installAtOffice sets a judge up at a post office that outlives its process.
func installAtOffice(tb testing.TB) *installation {
	office := mailtest.Office(tb, mailtest.Judge)
	in := install(tb, fmt.Sprintf(`imap = {server = %q, security = "none", user = %q, password_env = "PASSWORD"}
		smtp = {server = %q, security = "none"}`, office.Addresses.IMAP, mailtest.Judge, office.Addresses.SMTP))
	in.office = office.Addresses
	return in
}

func (in *installation) command(args ...string) *exec.Cmd {
	program, err := os.Executable()
	mailtest.Must(in, err)
	command := exec.Command(program, args...)
	command.Dir, command.Env = in.dir, append(os.Environ(), asJudge+"=1", "PASSWORD="+mailtest.Password)
	if _, isTest := in.TB.(*testing.T); isTest { // a short life would go largely to collecting a small heap
		command.Env = append(command.Env, "GOGC=800")
	}
	return command
}

func (in *installation) run(args ...string) string {
	in.Helper()
	output, err := in.command(args...).CombinedOutput()
	if err != nil {
		in.Fatalf("judge %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

func (in *installation) start() {
	in.process = in.command("serve")
	in.process.Stderr = &in.log
	mailtest.Must(in, in.process.Start())
}

func (in *installation) kill() {
	in.Helper()
	process := in.process
	in.process = nil
	mailtest.Must(in, process.Process.Kill())
	if err := process.Wait(); process.ProcessState.Exited() && runtime.GOOS != "windows" {
		in.Errorf("the daemon had ended by itself: %v", err)
	}
}

func (in *installation) stop(signal os.Signal) {
	in.Helper()
	if runtime.GOOS == "windows" { // has no signals to send
		in.kill()
		return
	}
	mailtest.Must(in, in.process.Process.Signal(signal))
	err := in.process.Wait()
	in.process = nil
	mailtest.Must(in, err)
}

func (in *installation) awaitStatus(what string, holds func(daemon.Status) bool) {
	in.Helper()
	mailtest.Eventually(in, what, func() bool {
		status, err := daemon.Remote{Database: filepath.Join(in.dir, "judge.db")}.Status(in.Context())
		return err == nil && holds(status)
	})
}

func (in *installation) awaitHealth() {
	in.Helper()
	in.awaitStatus("the daemon is healthy", func(s daemon.Status) bool { return s.Healthy })
}

func (in *installation) gather(game string) *demo.Table {
	maker, err := diplomacy.New(templates.Builtin(), diplomacy.Options{Effort: 50})
	mailtest.Must(in, err)
	table, err := demo.Gather(mailtest.Context(in), in.office, mailtest.Judge, game, maker)
	mailtest.Must(in, err)
	in.Cleanup(table.Close)
	return table
}

func TestAGameGoesOnAfterACleanStop(t *testing.T) {
	t.Parallel()
	in := installAtOffice(t)
	in.start()
	table := in.gather("vienna")
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		in.stop(signal)
		in.start()
		_, err := table.Play(mailtest.Context(t), demo.Advised(1))
		mailtest.Must(t, err)
	}
	in.stop(syscall.SIGTERM)
	var status daemon.Status
	mailtest.Must(t, json.Unmarshal([]byte(in.run("status", "--json")), &status))
	if status.Running || len(status.Games) != 1 || status.Games[0].Phase != string(table.Position.Phase().ID) {
		t.Errorf("got %+v", status)
	}
	secrets := []string{mailtest.Password}
	for _, p := range table.Players {
		for _, letter := range p.Person.Letters {
			secrets = append(secrets, strings.Split(letter.ID, "@")[0])
		}
	}
	for _, secret := range secrets {
		if strings.Contains(in.log.String(), secret) {
			t.Errorf("the log shows %q", secret)
		}
	}
}

func TestWithDovecotAndPostfix(t *testing.T) {
	t.Parallel()
	servers := mailtest.NewReal(t)
	in := install(t, fmt.Sprintf(`imap = {server = %q, user = %[3]q, ca_file = %[4]q, folders = ["INBOX", "Junk"]}
		smtp = {server = %[2]q, user = %[3]q, ca_file = %[4]q, security = "starttls", password_env = "PASSWORD"}
		oauth = {token_url = "%[5]s/token", client_id = "judge", refresh_token_file = "token"}`,
		servers.IMAPS, servers.SMTP, mailtest.Judge, servers.CAFile(), servers.Tokens.URL))
	mailtest.Must(t, os.WriteFile(filepath.Join(in.dir, "token"), []byte(mailtest.FirstRefreshToken), 0o600))
	in.run("check")
	in.start()

	ctx := mailtest.Context(t)
	ask := func(text string) *postoffice.Person {
		france, err := postoffice.NewPerson(ctx, mailtest.Player, mailtest.Judge, servers.PlayerAt(servers.IMAPS), servers.PlayerAt(servers.SMTPS))
		mailtest.Must(t, err)
		defer france.Close()
		id, err := france.Write(ctx, "Diplomacy", text)
		mailtest.Must(t, err)
		if answer, err := france.Answer(ctx, id); err != nil || !strings.Contains(answer.Text, "vienna") {
			t.Fatalf("the answer to %s: %v\n%s", text, err, answer.Text)
		}
		return france
	}
	ask("CREATE vienna")
	servers.StopDovecot()
	servers.LoseIndex()
	servers.Tokens.Revoke()
	servers.StartDovecot()
	if france := ask("LIST"); len(france.Letters) != 2 {
		t.Errorf("two mails had %d answers", len(france.Letters))
	}
	in.stop(syscall.SIGTERM)
	if log := in.log.String(); strings.Contains(log, "-token-") || strings.Contains(log, mailtest.Password) {
		t.Error("the log shows a secret")
	}
}
