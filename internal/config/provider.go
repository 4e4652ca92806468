package config

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	"github.com/pelletier/go-toml/v2"

	"pbem.example/judge/mail"
)

// Each provider's file defines the templates "file" and "steps", whose data is
// a [Request].
//
//go:embed providers/*.tmpl
var providerFiles embed.FS

// A Provider is a mail host whose settings are known.
type Provider string

// The providers.
const (
	Gmail     Provider = "gmail"
	Microsoft Provider = "microsoft"
	Fastmail  Provider = "fastmail"
)

// A Request is what an operator asks of a new configuration file.
type Request struct {
	Provider Provider // "" for the [Sample]
	Address  string
	ClientID string
	Tenant   string
	// Data is the folder of the database and the secrets; "" for the file's own.
	Data string
	// File is where the configuration will be, and Command runs the judge on it.
	File, Command string
}

// A Draft is a configuration file that has yet to be written.
type Draft struct {
	Text string
	// Steps say what the operator has to do next.
	Steps string
	// Config is Text, read and checked.
	Config *Config
}

// NewDraft makes the file that a request asks for.
func NewDraft(r Request) (draft Draft, err error) {
	r.Provider, r.Address = Provider(lower(string(r.Provider))), mail.Normal(r.Address)
	r.ClientID, r.Tenant = strings.TrimSpace(r.ClientID), lower(r.Tenant)
	if err := r.check(); err != nil {
		return draft, err
	}
	dir, err := filepath.Abs(filepath.Dir(r.File))
	if err != nil {
		return draft, err
	}
	inData := func(name string) string { return filepath.Join(r.Data, name) }
	templates, err := template.New("").Funcs(template.FuncMap{
		"quote":  quote,
		"inData": inData,
		"path":   func(name string) string { return filepath.Join(cmp.Or(r.Data, dir), name) },
		"sample": func() string {
			return strings.NewReplacer(
				`"judge@localhost"`, quote(cmp.Or(r.Address, defaultAddress)), `"judge.db"`, quote(inData("judge.db")),
			).Replace(Sample)
		},
	}).ParseFS(providerFiles, "providers/common.tmpl", "providers/"+string(cmp.Or(r.Provider, "none"))+".tmpl")
	if err != nil {
		return draft, err
	}
	var text, steps strings.Builder
	if err := errors.Join(templates.ExecuteTemplate(&text, "file", r), templates.ExecuteTemplate(&steps, "steps", r)); err != nil {
		return draft, err
	}
	draft.Text, draft.Steps = text.String(), steps.String()
	draft.Config, err = Parse([]byte(draft.Text), r.File)
	return draft, err
}

var tenantShape = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]*$`)

func (r Request) check() error {
	if r.Provider != "" {
		if err := oneOf("--provider", new(string(r.Provider)), string(Gmail), string(Microsoft), string(Fastmail)); err != nil {
			return err
		}
	}
	switch {
	case r.Provider != "" && r.Address == "":
		return errors.New("--provider needs --address, the mailbox that the judge will use")
	case r.Address != "" && !IsAddress(r.Address):
		return fmt.Errorf("--address: %q is not a bare mail address, such as judge@example.org", r.Address)
	case r.ClientID != "" && r.Provider != Gmail && r.Provider != Microsoft:
		return errors.New("--client-id is for OAuth, with --provider gmail or microsoft")
	case r.Tenant != "" && r.Provider != Microsoft:
		return errors.New("--tenant is for --provider microsoft")
	case r.Tenant != "" && !tenantShape.MatchString(r.Tenant):
		return fmt.Errorf("--tenant: %q is neither a directory's ID nor its domain", r.Tenant)
	}
	return nil
}

// Domain is that of the address.
func (r Request) Domain() string { return r.Address[strings.LastIndexByte(r.Address, '@')+1:] }

var providersDomain = regexp.MustCompile(`^(gmail|googlemail|outlook|hotmail|live|msn|fastmail)\.(com?\.)?[a-z]+$`)

// Personal reports whether the address is at a provider's own domain. Such an
// account has lower limits, and its owner publishes no DNS records.
func (r Request) Personal() bool { return providersDomain.MatchString(r.Domain()) }

// quote writes a TOML string, in double quotes where it needs no escapes.
func quote(s string) string {
	if plain := `"` + s + `"`; plain == fmt.Sprintf("%q", s) {
		return plain
	}
	line, _ := toml.Marshal(map[string]string{"s": s}) // a string always can be
	return strings.TrimSpace(strings.TrimPrefix(string(line), "s ="))
}
