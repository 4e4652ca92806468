package daemon

import (
	"os"
	"path/filepath"
	"testing"

	"pbem.example/judge/internal/daemon/deaths"
	"pbem.example/judge/internal/mailtest"
)

func TestAFatalMailIsSetAsideAndItsSenderTold(t *testing.T) {
	r := withGame(t, "")
	r.stop()
	fatal, innocent := []byte("From: "+ann+"\r\nSubject: x\r\n\r\nCREATE fatal\r\n"), []byte("From: "+bob+"\r\nSubject: x\r\n\r\nCREATE innocent\r\n")
	for _, raw := range [][]byte{fatal, innocent} {
		mailtest.Must(t, r.office.Deliver(address, raw, r.now()))
	}
	// What a process leaves that died during both, and then during one.
	left := `{"mails":["` + deaths.ID(fatal) + `"],"overran":true,"deaths":{"` + deaths.ID(fatal) + `":1,"` + deaths.ID(innocent) + `":1}}`
	mailtest.Must(t, os.MkdirAll(Folder(r.path), 0o700))
	mailtest.Must(t, os.WriteFile(filepath.Join(Folder(r.path), "handling"), []byte(left), 0o600))
	r.start()
	r.awaitSent("innocent", bob)
	r.awaitSent("set it aside", ann)
	if s := r.status(); len(s.Games) != 2 || s.TurnedAway[fatalMail] != 1 {
		t.Errorf("got %+v", s)
	}
}
