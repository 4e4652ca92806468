// Package config reads judge.toml, checks it, and fetches the secrets that it
// points to.
package config

import (
	_ "embed"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"time"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/mail"
)

// Sample is the file that "judge init" writes. It documents every key.
//
//go:embed judge.toml
var Sample string

// DefaultFile is read when no other is named.
const DefaultFile = "judge.toml"

// Config is a checked configuration. Its paths are absolute.
type Config struct {
	Address    string   `toml:"address"`
	Code       string   `toml:"code"`
	Database   string   `toml:"database"`
	Templates  string   `toml:"templates"` // a folder of overrides, or ""
	Boards     string   `toml:"boards"`    // a folder of boards, or ""
	TimeZone   string   `toml:"time_zone"`
	AuthservID string   `toml:"authserv_id"`
	Creators   []string `toml:"creators"`

	// ComputerEffort is the adjudications for one decision, or 0 for the default.
	ComputerEffort int `toml:"computer_effort"`

	RulesName string                      `toml:"rules"`
	Written   map[string]map[string]Value `toml:"rulesets"`

	PostOffice PostOffice `toml:"post_office"`
	IMAP       *IMAP      `toml:"imap"` // nil, like SMTP, with the embedded post office
	SMTP       *Server    `toml:"smtp"`
	OAuth      *OAuth     `toml:"oauth"`
	Web        Web        `toml:"web"`
	Limits     Limits     `toml:"limits"`
	Log        Log        `toml:"log"`

	// File is where the configuration came from; "" for the built-in defaults.
	File string `toml:"-"`
	// Zone is TimeZone, loaded.
	Zone *time.Location `toml:"-"`
	// Rules are those of new games: RulesName, looked up.
	Rules adjudicator.Rules `toml:"-"`
	// RuleSets are the operator's own, as Written, by name in lower case.
	RuleSets map[string]adjudicator.Rules `toml:"-"`
}

// PostOffice says where the embedded servers listen.
type PostOffice struct {
	IMAP string `toml:"imap"`
	SMTP string `toml:"smtp"`
}

// A Server is a mail server and the way to log in to it.
type Server struct {
	Server       string   `toml:"server"`
	Security     string   `toml:"security"`
	CAFile       string   `toml:"ca_file"`
	User         string   `toml:"user"`
	Auth         string   `toml:"auth"`
	PasswordEnv  string   `toml:"password_env"`
	PasswordFile string   `toml:"password_file"`
	Timeout      Duration `toml:"timeout"`
}

// IMAP is the server that holds the judge's mailbox.
type IMAP struct {
	Server           // embedded for its keys, which TOML then reads from this table
	Poll    Duration `toml:"poll"`
	Folders []string `toml:"folders"`
}

// OAuth says how to get access tokens for the servers that have no password.
type OAuth struct {
	TokenURL         string   `toml:"token_url"`
	AuthURL          string   `toml:"auth_url"`
	DeviceURL        string   `toml:"device_url"`
	CAFile           string   `toml:"ca_file"`
	ClientID         string   `toml:"client_id"`
	ClientSecretEnv  string   `toml:"client_secret_env"`
	ClientSecretFile string   `toml:"client_secret_file"`
	RefreshTokenFile string   `toml:"refresh_token_file"`
	Scopes           []string `toml:"scopes"`
}

// Web is the archive and the health check.
type Web struct {
	Listen string `toml:"listen"`
	URL    string `toml:"url"` // as the public reaches it, without a final slash
}

// Limits are the caps on senders, where 0 is the judge's default, and on the
// judge's own sending, where 0 is none.
type Limits struct {
	AnswersPerHour        int `toml:"answers_per_hour"`
	WrongPasswordsPerHour int `toml:"wrong_passwords_per_hour"`
	GamesPerDay           int `toml:"games_per_day"`
	RequestsPerDay        int `toml:"requests_per_day"`
	UnclearPerHour        int `toml:"unclear_per_hour"`
	SendPerMinute         int `toml:"send_per_minute"`
	SendPerDay            int `toml:"send_per_day"`
	StrangerBacklog       int `toml:"stranger_backlog"`
	StrangerWaitHours     int `toml:"stranger_wait_hours"`
}

// Log says what is logged, and how.
type Log struct {
	Level  string `toml:"level"`
	Format string `toml:"format"`
	level  slog.Level
}

// Logger returns a logger that writes to w.
func (l Log) Logger(w io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: l.level}
	if l.Format == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

// A Duration is written with its unit: "30s", "2m".
type Duration struct {
	Duration time.Duration
	unread   string
}

// UnmarshalText reads a positive duration. A fault is kept for check, which
// knows the key.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	if d.Duration, err = time.ParseDuration(lower(string(text))); err != nil || d.Duration <= 0 {
		d.unread = fmt.Sprintf("%q", text)
	}
	return nil
}

func (d Duration) check(key string) error {
	if d.unread != "" {
		return fmt.Errorf(`%s: %s is no length of time: write it like "30s" or "2m"`, key, d.unread)
	}
	return nil
}

// A Value is a rule option's value or a preset's name, which people write with
// or without quotes: base = 2000.
type Value struct{ Text string }

// UnmarshalText takes the value as it is written.
func (v *Value) UnmarshalText(text []byte) error {
	v.Text = string(text)
	return nil
}

const (
	defaultAddress = "judge@localhost"
	defaultIMAP    = "127.0.0.1:1143"
	defaultSMTP    = "127.0.0.1:1025"
	defaultWeb     = "127.0.0.1:8080"
)

func defaults() *Config {
	return &Config{
		Address:    defaultAddress,
		Code:       "JUDGE",
		Database:   "judge.db",
		TimeZone:   "UTC",
		RulesName:  "datc",
		PostOffice: PostOffice{IMAP: defaultIMAP, SMTP: defaultSMTP},
		Web:        Web{Listen: defaultWeb},
		Log:        Log{Level: "info", Format: "text"},
	}
}

// Embedded reports whether the judge uses the embedded post office.
func (c *Config) Embedded() bool { return c.IMAP == nil }

// LoginAddresses are the servers' users that are addresses other than Address.
// They are the judge's own too: Gmail puts the login in place of a From that it
// does not know, and replies then come there.
func (c *Config) LoginAddresses() (addresses []string) {
	if c.Embedded() {
		return nil
	}
	for _, user := range []string{mail.Normal(c.IMAP.User), mail.Normal(c.SMTP.User)} {
		if IsAddress(user) && user != c.Address && !slices.Contains(addresses, user) {
			addresses = append(addresses, user)
		}
	}
	return addresses
}

// FindRules looks a name up among the operator's rule sets and the presets.
func (c *Config) FindRules(name string) (adjudicator.Rules, error) {
	if rules, ok := c.RuleSets[lower(name)]; ok {
		return rules, nil
	}
	rules, err := adjudicator.FindRules(name)
	if err != nil && len(c.RuleSets) > 0 {
		err = fmt.Errorf("%w, or from [rulesets]: %s", err, sortedNames(c.RuleSets))
	}
	return rules, err
}
