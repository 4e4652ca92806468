package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	netmail "net/mail"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/mail"
)

// settle checks every value, puts it in its plain form and fills in what
// follows from it. It reports all faults at once.
func (c *Config) settle(dir string) error {
	resolve(dir, &c.Database, &c.Templates, &c.Boards)
	return errors.Join(
		c.settleIdentity(),
		required("database", c.Database),
		folder("templates", c.Templates),
		folder("boards", c.Boards),
		c.settleZone(),
		c.settleRules(),
		c.settleServers(dir),
		c.Web.settle(),
		c.Limits.check(),
		c.checkEffort(),
		c.Log.settle(),
	)
}

func resolve(dir string, paths ...*string) {
	for _, path := range paths {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(dir, *path)
		}
	}
}

func required(key, value string) error {
	if value == "" {
		return fmt.Errorf("%s: this key needs a value", key)
	}
	return nil
}

func folder(key, path string) error {
	if info, err := os.Stat(path); path != "" && (err != nil || !info.IsDir()) {
		return fmt.Errorf("%s: there is no folder %s", key, path)
	}
	return nil
}

func oneOf(key string, value *string, choices ...string) error {
	if *value = lower(*value); !slices.Contains(choices, *value) {
		return fmt.Errorf("%s: %q is none of %s", key, *value, strings.Join(choices, ", "))
	}
	return nil
}

func hostAndPort(key, address, example string) error {
	_, port, err := net.SplitHostPort(address)
	if _, bad := strconv.ParseUint(port, 10, 16); err != nil || bad != nil {
		return fmt.Errorf("%s: %q is not a host and a port, such as %q", key, address, example)
	}
	return nil
}

// IsAddress reports whether s is a bare mail address.
func IsAddress(s string) bool {
	parsed, err := netmail.ParseAddress(s)
	return err == nil && parsed.Address == s
}

var codeShape = regexp.MustCompile(`^[A-Z0-9]{1,12}$`)

func (c *Config) settleIdentity() (err error) {
	c.Address, c.AuthservID = mail.Normal(c.Address), lower(c.AuthservID)
	if !IsAddress(c.Address) {
		err = fmt.Errorf(`address: %q is not a bare mail address, such as "judge@example.org"`, c.Address)
	}
	if c.Code = strings.ToUpper(strings.TrimSpace(c.Code)); !codeShape.MatchString(c.Code) {
		err = errors.Join(err, fmt.Errorf("code: %q is not 1 to 12 letters or digits", c.Code))
	}
	for i, creator := range c.Creators {
		c.Creators[i] = mail.Normal(creator)
		if !IsAddress(c.Creators[i]) && (!strings.HasPrefix(c.Creators[i], "@") || !IsAddress("x"+c.Creators[i])) {
			err = errors.Join(err, fmt.Errorf(`creators: %q is neither an address nor a domain such as "@example.org"`, creator))
		}
	}
	return err
}

func (c *Config) settleZone() (err error) {
	if c.TimeZone = strings.TrimSpace(c.TimeZone); strings.EqualFold(c.TimeZone, "UTC") {
		c.TimeZone = "UTC"
	}
	// Games store the name of their zone, and "Local" names none.
	if c.Zone, err = time.LoadLocation(c.TimeZone); err != nil || c.TimeZone == "Local" {
		return fmt.Errorf(`time_zone: %q is unknown: write an IANA name with its capitals, such as "Europe/Vienna"`, c.TimeZone)
	}
	return nil
}

func (c *Config) settleRules() (err error) {
	c.RuleSets = map[string]adjudicator.Rules{}
	for _, name := range slices.Sorted(maps.Keys(c.Written)) {
		rules, fault := ruleSet(c.Written[name])
		if _, twice := c.RuleSets[lower(name)]; twice {
			fault = errors.New("another rule set has this name")
		} else if _, unknown := adjudicator.FindRules(name); unknown == nil {
			fault = errors.New("a preset has this name; choose another")
		}
		if fault != nil {
			err = errors.Join(err, fmt.Errorf("rulesets.%s: %w", name, fault))
		}
		c.RuleSets[lower(name)] = rules
	}
	var fault error
	c.RulesName = lower(c.RulesName)
	if c.Rules, fault = c.FindRules(c.RulesName); fault != nil {
		err = errors.Join(err, fmt.Errorf("rules: %w", fault))
	}
	return err
}

func ruleSet(written map[string]Value) (base adjudicator.Rules, err error) {
	options := map[string]string{}
	for key, value := range written {
		if lower(key) != "base" {
			options[key] = value.Text
		} else if base, err = adjudicator.FindRules(value.Text); err != nil {
			return base, fmt.Errorf("base: %w", err)
		}
	}
	return base.WithAll(options)
}

func (w *Web) settle() (err error) {
	if w.Listen = strings.TrimSpace(w.Listen); w.Listen != "" {
		err = hostAndPort("web.listen", w.Listen, defaultWeb)
	}
	if w.URL = strings.TrimRight(strings.TrimSpace(w.URL), "/"); w.URL == "" {
		return err
	}
	if u, bad := url.Parse(w.URL); bad != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		err = errors.Join(err, fmt.Errorf(`web.url: %q is not a web address, such as "https://judge.example.org"`, w.URL))
	}
	return err
}

func (c *Config) checkEffort() error {
	const most = 1_000_000
	if c.ComputerEffort < 0 || c.ComputerEffort > most {
		return fmt.Errorf("computer_effort: %d is not from 0, the default, to %d", c.ComputerEffort, most)
	}
	return nil
}

func (l Limits) check() error {
	if min(l.AnswersPerHour, l.WrongPasswordsPerHour, l.GamesPerDay, l.RequestsPerDay, l.UnclearPerHour, l.SendPerMinute, l.SendPerDay, l.StrangerBacklog, l.StrangerWaitHours) < 0 {
		return errors.New("limits: no limit can be below 0")
	}
	return nil
}

func (l *Log) settle() error {
	return errors.Join(
		cmp.Or(oneOf("log.level", &l.Level, "debug", "info", "warn", "error"), l.level.UnmarshalText([]byte(l.Level))),
		oneOf("log.format", &l.Format, "text", "json"),
	)
}
