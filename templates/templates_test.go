package templates

import (
	"bytes"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"text/template"
)

func load(t *testing.T, file, content string) (*Set, *bytes.Buffer, error) {
	t.Helper()
	dir, log := t.TempDir(), &bytes.Buffer{}
	path := filepath.Join(dir, file)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	set, err := Load(dir, slog.New(slog.NewTextHandler(log, nil)))
	return set, log, err
}

type facts struct{ Who, Text string }

func TestOverrideChangesOnlyWhatItDefines(t *testing.T) {
	set, _, err := load(t, "mail/frame.tmpl", "\ufeff{{define \"mail.sender\"}}Der\r\n{{.Who}}{{end}}\r\n")
	if err != nil {
		t.Fatal(err)
	}
	if got := set.Text("mail.sender", facts{Who: "Richter"}); got != "Der\nRichter" {
		t.Errorf("overridden: %q", got)
	}
	if got := set.Text("mail.subject.reply", facts{Text: "x"}); got != "Re: x" {
		t.Errorf("left alone: %q", got)
	}
}

func TestBrokenOverrideIsRefusedWithFileAndLine(t *testing.T) {
	for _, c := range []struct{ file, content, want string }{
		{"mail/frame.tmpl", "\n\n{{if}}", "mail/frame.tmpl:3"},
		{"mail/frame.tmpl", "\n{{define \"mail.sender\"}}{{shout .Who}}{{end}}", `mail/frame.tmpl:2: function "shout"`},
		{"mail/frame.tmpl", "{{define \"mail.sender\"}}\n{{if .Yes}}{{.Sender}}{{end}}{{end}}", "mail/frame.tmpl:2:13: the data of this file has no .Sender"},
		{"mail/frame.tmpl", "{{define \"mail.sendr\"}}x{{end}}", `no wording "mail.sendr"`},
		{"mail/frame.tmpl", "{{define \"mail.sender\"}}{{template \"nope\"}}{{end}}", `no template "nope"`},
		{"mail/frame.tmpl", "Dear player", "mail/frame.tmpl:1:0: text outside a {{define}}"},
		{"mail/page.html", "\n{{define \"mail.html\"}}<a href=\"{{.URL}}>{{end}}", "mail/page.html:2"},
		{"mail/frames.tmpl", "", "mail/frames.tmpl overrides no built-in file"},
	} {
		if _, _, err := load(t, c.file, c.content); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.content, err, c.want)
		}
	}
}

func TestOverrideThatFailsInUseGivesWayToTheBuiltIn(t *testing.T) {
	set, log, err := load(t, "mail/frame.tmpl", `{{define "mail.sender"}}{{index .Who 99}}{{end}}`)
	if err != nil {
		t.Fatal(err)
	}
	if got := set.Text("mail.sender", facts{Who: "X"}); got != "Diplomacy judge X" || !strings.Contains(log.String(), "mail/frame.tmpl:1") {
		t.Errorf("got %q, logged %q", got, log)
	}
}

func TestWrittenFilesLoadAsOverrides(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, Files()); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(dir, slog.Default()); err != nil {
		t.Fatal(err)
	}
}

func TestEveryTemplateFileDocumentsItsData(t *testing.T) {
	err := eachFile(Files(), func(name string, content []byte) error {
		if isTemplate(name) && !bytes.HasPrefix(content, []byte("{{/*")) && !bytes.HasPrefix(content, []byte("{{- /*")) {
			t.Errorf("%s does not open with a comment", name)
		}
		return nil
	})
	if sources, _ := fs.Glob(Files(), "*.go"); err != nil || len(sources) > 0 {
		t.Error(err, sources)
	}
}

func TestFunctions(t *testing.T) {
	type seat string
	const text = `{{list .}}|{{either (slice . 0 2)}}|{{list (slice . 0 1)}}|{{join . "+"}}|{{count 1 "unit" "units"}}|{{count 0 "unit" "units"}}|` +
		`{{spell 3}} {{spell 13}}|{{capital "élan"}}|{{owns (index . 0)}} {{owns "Wales"}}|{{pad 4 "ab"}}|{{len (lines "a\nb")}}`
	var out strings.Builder
	if err := template.Must(template.New("").Funcs(functions()).Parse(text)).Execute(&out, []seat{"A", "B", "C"}); err != nil {
		t.Fatal(err)
	}
	if want := "A, B and C|A or B|A|A+B+C|1 unit|0 units|three 13|Élan|A's Wales'|ab  |2"; out.String() != want {
		t.Errorf("got %s", &out)
	}
}

func Example() {
	words := Builtin()
	fmt.Println(words.Text("mail.invited", struct{ Names, Others []string }{Names: []string{"ann@example.org", "bob@example.org"}}))
	// Output: Invited: ann@example.org and bob@example.org. Each joins by replying.
}
