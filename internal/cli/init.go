package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/tempfile"
)

type initCommand struct {
	Provider config.Provider `placeholder:"NAME" help:"Write the servers, folders and limits of gmail, microsoft or fastmail."`
	Address  string          `placeholder:"ADDR" help:"The judge's mail address."`
	ClientID string          `placeholder:"ID" help:"The application that you registered for OAuth. Without one, Gmail takes an app password."`
	Tenant   string          `placeholder:"ID" help:"The Microsoft 365 directory (default: the address's domain)."`
	Data     string          `placeholder:"DIR" type:"path" help:"The folder for the database and the secrets (default: beside the file)."`
}

func (c *initCommand) Run(env *environment) error {
	path := cmp.Or(env.configFile, config.DefaultFile)
	draft, err := config.NewDraft(config.Request{
		Provider: c.Provider, Address: c.Address, ClientID: c.ClientID, Tenant: c.Tenant, Data: c.Data,
		File: path, Command: invocation(path),
	})
	if err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists and is left as it is; name another file with --config", path)
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), makeRoom(draft.Config)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(draft.Text)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	_, err = fmt.Fprintf(env.stdout, "Wrote %s. %s", path, draft.Steps)
	return err
}

// makeRoom creates the database's folder, and an empty file for each secret, so
// that what the operator puts there is private from the start.
func makeRoom(c *config.Config) error {
	if err := os.MkdirAll(filepath.Dir(c.Database), 0o700); err != nil {
		return err
	}
	var secrets []string
	if !c.Embedded() {
		secrets = append(secrets, c.IMAP.PasswordFile, c.SMTP.PasswordFile)
	}
	if c.OAuth != nil {
		secrets = append(secrets, c.OAuth.ClientSecretFile)
	}
	for _, path := range secrets {
		if _, err := os.Lstat(path); path != "" && errors.Is(err, fs.ErrNotExist) {
			if err := tempfile.WriteSecret(path, ""); err != nil {
				return err
			}
		}
	}
	return nil
}
