package oauth

import (
	"errors"
	"strings"
	"testing"

	"pbem.example/judge/internal/mailtest"
)

type memoryStore struct {
	token string
	fault error
}

func (m *memoryStore) Load() (string, error) { return m.token, nil }

func (m *memoryStore) Save(token string) error {
	if m.fault == nil {
		m.token = token
	}
	return m.fault
}

// sourceOnFullDisk has been given refresh-token-1, and could not store it.
func sourceOnFullDisk(t *testing.T) (*Source, *memoryStore) {
	store := &memoryStore{token: mailtest.FirstRefreshToken, fault: errors.New("the disk is full")}
	source := NewSource(Application{ID: "judge", TokenURL: mailtest.NewTokenServer(t, "judge").URL + "/token"}, store)
	if _, err := source.Token(t.Context(), false); !errors.Is(err, store.fault) {
		t.Fatalf("got %v", err)
	}
	store.fault = nil
	return source, store
}

func TestARotatedTokenOutlastsAFullDisk(t *testing.T) {
	for renew, want := range map[bool]string{false: "refresh-token-1", true: "refresh-token-2"} {
		source, store := sourceOnFullDisk(t)
		if _, err := source.Token(t.Context(), renew); err != nil || store.token != want {
			t.Errorf("renew %v: stored %q, %v", renew, store.token, err)
		}
	}
}

func TestANewLoginIsNotOverwritten(t *testing.T) {
	source, store := sourceOnFullDisk(t)
	store.token = "from-a-login"
	if _, err := source.Token(t.Context(), false); err != nil || store.token != "from-a-login" {
		t.Errorf("stored %q, %v", store.token, err)
	}
	// The server refuses this token, and echoes it.
	if _, err := source.Token(t.Context(), true); err == nil || !strings.Contains(err.Error(), "invalid_grant: cannot use ...;") {
		t.Errorf("got %v", err)
	}
}

func TestAProvidersWordsAreOneShortLine(t *testing.T) {
	got := (&refusal{code: "no", description: "a\r\n\x1b[2Jb " + strings.Repeat("c", 5000)}).Error()
	if !strings.HasPrefix(got, "the provider says no: a [2Jb c") || len(got) > 1100 {
		t.Errorf("got %q", got)
	}
}

func TestAShortSecretManglesNoWords(t *testing.T) {
	if got := without("Token x has expired", "x"); got != "Token ... has expired" {
		t.Error(got)
	}
}
