package secret

import (
	"strings"
	"testing"

	"pbem.example/judge/internal/record"
)

func ring(t *testing.T, seed byte) *Ring {
	t.Helper()
	r, err := NewRing(Seed{seed})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestKeySurvivesTheMail(t *testing.T) {
	key := Key{Game: "vienna", Member: 300, Epoch: 7, Turn: 70_000, Kind: Press, Ref: 4, Thread: 1 << 31, Reader: record.AsMaster, Peer: record.Anonymous}
	token := ring(t, 1).Seal(key)
	if strings.Trim(token, "abcdefghijklmnopqrstuvwxyz234567") != "" {
		t.Errorf("%q is not safe in a Message-ID", token)
	}
	for _, written := range []string{token, strings.ToUpper(token)} {
		if got, ok := ring(t, 1).Open(written); !ok || got != key {
			t.Errorf("Open(%q) = %+v, %t", written, got, ok)
		}
	}
}

func TestTokensTellNothing(t *testing.T) {
	r := ring(t, 1)
	key := Key{Game: "vienna", Member: 1}
	first, second := r.Seal(key), r.Seal(key)
	if first == second {
		t.Error("one key gave the same token twice")
	}
	if grey := r.Seal(Key{Game: "vienna", Member: 299, Kind: Press, Ref: 123, Peer: record.Anonymous}); len(grey) != len(first) {
		t.Error("a token's length depends on who wrote")
	}
}

func TestOnlyOurTokensOpen(t *testing.T) {
	r := ring(t, 1)
	token := r.Seal(Key{Game: "vienna", Member: 1})
	forged := []string{"", "not base32!", token[:len(token)-8], token + "aaaaaaaa", ring(t, 2).Seal(Key{Game: "vienna", Member: 1})}
	for i := range len(token) - 1 { // the last letter has spare bits
		other := "a"
		if token[i] == 'a' {
			other = "b"
		}
		forged = append(forged, token[:i]+other+token[i+1:])
	}
	for _, token := range forged {
		if key, ok := r.Open(token); ok {
			t.Errorf("%q opened as %+v", token, key)
		}
	}
}

func TestPasswords(t *testing.T) {
	hash := NewPasswords(3).Hash("Croissant")
	if strings.Contains(strings.ToLower(string(hash)), "croissant") || hash == NewPasswords(3).Hash("Croissant") {
		t.Errorf("%q is not salted and hashed", hash)
	}
	p := NewPasswords(5) // as after a restart with another cost
	if p.Known(hash, "croissant") {
		t.Error("a password was known before it was checked")
	}
	if p.Check(hash, "baguette") || p.Known(hash, "baguette") || p.Check(hash, "") {
		t.Error("a wrong password fits")
	}
	if !p.Check(hash, "CROISSANT") || !p.Known(hash, "croissant") {
		t.Error("the right password does not fit, or is not remembered")
	}
	if p.Known(p.Hash("brioche"), "croissant") {
		t.Error("a password is remembered for another hash")
	}
}

func TestNothingFitsADamagedHash(t *testing.T) {
	for _, hash := range []record.Hash{"", "croissant", "pbkdf2-sha256 3 salt", "pbkdf2-sha256 3 salt 00"} {
		if NewPasswords(3).Check(hash, "croissant") {
			t.Errorf("a password fits %q", hash)
		}
	}
}
