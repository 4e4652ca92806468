package cli

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"

	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/store"
)

func TestCommandsThatOnlyReadUpgradeNothing(t *testing.T) {
	t.Parallel()
	o := newOperator(t, freePorts(t))
	packed, err := os.ReadFile("../judge/testdata/format1.db.gz")
	mailtest.Must(t, err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	mailtest.Must(t, err)
	old, err := io.ReadAll(unpacker)
	mailtest.Must(t, err)
	path := filepath.Join(o.dir, "judge.db")
	mailtest.Must(t, os.WriteFile(path, old, 0o600))

	o.run("verify", "Replayed 5 games")
	o.run("status", "rolled")
	o.run("backup "+filepath.Join(o.dir, "copy.db"), "Copied")
	mailtest.Must(t, withFile(path, func(db *store.DB) error {
		format, err := db.StoredFormat()
		if format != 1 {
			t.Errorf("the database now has format %d", format)
		}
		return err
	}))
}
