package record_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// formatOne makes a database as format 1 left it: a finished game whose diary was
// published, a player with two addresses, and a registration for each.
func formatOne(t *testing.T) (path string) {
	path = filepath.Join(t.TempDir(), "judge.db")
	db, err := store.Open(path)
	ok(t, err)
	ok(t, db.Update(func(tx *store.Tx) error {
		const game = `{"name":"vienna","stage":"running","entries":1,"members":[{"id":1,"addresses":["ann@bücher.example","ann@example.org"],"seat":"France","playing":true}]}`
		return errors.Join(
			tx.PutGame("vienna", store.Head{Tags: []store.Tag{"member:ann@bücher.example", "member:ann@example.org"}}, []byte(game)),
			tx.PutGame("damaged", store.Head{}, []byte("{")),
			tx.AddEntry("vienna", 1, []byte(`{"kind":"diary","from":"France","text":"Dear diary"}`)),
			tx.PutNote("registration", "ann@example.org", []byte(`{"name":"Ann","zone":"Europe/Vienna"}`), time.Time{}),
			tx.PutNote("registration", "ann@bücher.example", []byte(`{"name":"Ann"}`), time.Time{}),
		)
	}))
	ok(t, db.Close())
	file, err := bolt.Open(path, 0o600, nil)
	ok(t, err)
	ok(t, errors.Join(file.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte("meta")).Put([]byte("format"), []byte("1")) }), file.Close()))
	return path
}

func wantMigrated(t *testing.T, path string) {
	t.Helper()
	db, err := record.Open(path)
	ok(t, err)
	defer db.Close()
	ok(t, db.View(func(tx *store.Tx) error {
		l, respelt := record.NewLedger(tx), record.AddressOf("ann@bücher.example")
		g, err := l.Game("vienna")
		ok(t, err)
		if m := g.MemberAt(respelt); m == nil || !m.Has("ann@example.org") || !slices.Equal(m.Diary, []int{1}) || len(slices.Collect(tx.Tagged(respelt.Tag()))) != 1 {
			t.Errorf("the player is %+v", g.Members[0])
		}
		if e, err := l.Entry("vienna", 1); err != nil || g.Shows(1, e) {
			t.Errorf("a running game shows a diary: %v", err)
		}
		p, err := l.Person("ann@example.org")
		if err != nil || p.Name != "Ann" || p.Zone != "Europe/Vienna" || !p.Registered || p.WritesFrom(respelt) {
			t.Errorf("the person is %+v: %v", p, err)
		}
		return nil
	}))
}

func TestMigrationKeepsAddressesApartAndACopyAside(t *testing.T) {
	path := formatOne(t)
	wantMigrated(t, path)
	wantMigrated(t, path) // which migrates nothing twice
	wantMigrated(t, path+".format1")
}

// TestKillInMidMigrationLosesNothing has a second process die inside the transaction.
func TestKillInMidMigrationLosesNothing(t *testing.T) {
	const victim = "JUDGE_TEST_DIES_MIGRATING"
	if path := os.Getenv(victim); path != "" {
		db, err := store.Open(path)
		ok(t, err)
		ok(t, db.Upgrade(func(tx *store.Tx, _ int) error {
			ok(t, tx.PutNote("registration", "ann@example.org", nil, time.Time{}))
			os.Exit(3)
			return nil
		}))
	}
	path := formatOne(t)
	dying := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	dying.Env = append(os.Environ(), victim+"="+path)
	if err := dying.Run(); dying.ProcessState.ExitCode() != 3 {
		t.Fatal("the process did not die as it should:", err)
	}
	wantMigrated(t, path)
}
