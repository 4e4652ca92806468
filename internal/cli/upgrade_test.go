package cli

import (
	"bytes"
	"compress/gzip"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"pbem.example/judge/internal/config"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// putFormatOne puts a database of the first release in a folder.
func putFormatOne(t *testing.T, dir string) (path string) {
	t.Helper()
	packed, err := os.ReadFile("../judge/testdata/format1.db.gz")
	mailtest.Must(t, err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	mailtest.Must(t, err)
	old, err := io.ReadAll(unpacker)
	mailtest.Must(t, err)
	path = filepath.Join(dir, "judge.db")
	mailtest.Must(t, os.WriteFile(path, old, 0o600))
	return path
}

func TestAnOldDatabaseInAnUpgradedOnesPlaceIsABackup(t *testing.T) {
	t.Parallel()
	dir, s := t.TempDir(), &setup{config: &config.Config{}, log: slog.New(slog.DiscardHandler)}
	for _, want := range []bool{false, true} {
		s.config.Database = putFormatOne(t, dir)
		mailtest.Must(t, withFile(s.config.Database, func(db *store.DB) error {
			return db.Update(func(tx *store.Tx) error { return record.ReadingNote.Write(tx, record.Reading{Drained: time.Now()}) })
		}))
		mailtest.Must(t, withFile(s.config.Database, s.upgraded(func(db *store.DB) error {
			return db.View(func(tx *store.Tx) error {
				if _, err := record.NewLedger(tx).Backup(); (err == nil) != want {
					t.Errorf("looking for a backup's mark: %v, want it found: %t", err, want)
				}
				return nil
			})
		})))
	}
}

func TestCommandsThatOnlyReadUpgradeNothing(t *testing.T) {
	t.Parallel()
	o := newOperator(t, freePorts(t))
	path := putFormatOne(t, o.dir)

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
