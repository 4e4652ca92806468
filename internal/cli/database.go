package cli

import (
	"context"
	"errors"

	"pbem.example/judge/store"
)

// readDatabase lends the database to a command that only reads it.
func (s *setup) readDatabase(_ context.Context, read func(*store.DB) error) error {
	db, err := store.Open(s.config.Database)
	if err != nil {
		return err
	}
	return errors.Join(read(db), db.Close())
}

// exportGame returns a game in its movemaker's saved-game format.
func (s *setup) exportGame(_ context.Context, game string) ([]byte, error) {
	return nil, errors.ErrUnsupported
}

// importGame stores a saved game under a name, or the file's own if that is
// empty, and returns the name it took.
func (s *setup) importGame(_ context.Context, file []byte, name, master string) (string, error) {
	return "", errors.ErrUnsupported
}
