package judge

import (
	"log/slog"
	"path/filepath"
	"testing"

	"pbem.example/judge/internal/sharedtest"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/templates"
)

// An override that fails in use logs an error, at which the rig fails the test.
func TestTheFirstReleasesTemplatesStillWork(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(sharedtest.Released(t, "templates", ":!*.go"), "templates")
	r := newRig(t)
	log := slog.New(slog.NewTextHandler(&r.log, nil))
	words, passwords := txn.Must(templates.Load(dir, log)), r.judge.service.Passwords
	r.judge = txn.Must(New(Config{Address: judgeAddress, Code: "TEST"}, r.db, shelfIn(words), words, log))
	r.judge.service.Passwords = passwords
	r.converse("formatStory", formatStory)
	r.play(`
england replies to Who am I?
	F Lon - Nth
england gets NOTHING HAS BEEN DONE YET...F Lon - Nth
austria replies
	Perhaps Vienna to Galicia?
austria gets Did you mean...Galicia
wait 80h
austria gets F1901M Results...Army Burgundy -> Belgium`)
}
