package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"pbem.example/judge/internal/config"
)

type initCommand struct{}

func (initCommand) Run(env *environment) error {
	path := cmp.Or(env.configFile, config.DefaultFile)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists and is left as it is; name another file with --config", path)
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(config.Sample)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	_, err = fmt.Fprintf(env.stdout, "Wrote %s. It runs as it stands, with \"judge serve\".\n"+
		"For a real mailbox set address, [imap] and [smtp], then run \"judge check\".\n", path)
	return err
}
