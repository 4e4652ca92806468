package store

import (
	"errors"
	"fmt"
	"os"
	"strconv"
)

// StoredFormat returns the format that the file has, which is below [Format] until
// it has been upgraded.
func (db *DB) StoredFormat() (format int, err error) {
	err = db.View(func(tx *Tx) (err error) {
		format, err = strconv.Atoi(string(tx.bucket(metaBucket).Get([]byte(formatKey))))
		return err
	})
	return format, err
}

// Upgrade brings a database of an older format to [Format], and does nothing to one
// that has it. It first copies the file to its own name with ".format" and the old
// number. Then migrate and the change of the number make one transaction, so a kill
// at any moment leaves either the old database or the new.
func (db *DB) Upgrade(migrate func(tx *Tx, from int) error) error {
	from, err := db.StoredFormat()
	if err != nil || from == Format {
		return err
	}
	aside := fmt.Sprintf("%s.format%d", db.bolt.Path(), from)
	if err := db.copyTo(aside); err != nil {
		return fmt.Errorf("copying the database to %s before its upgrade: %w", aside, err)
	}
	return db.Update(func(tx *Tx) error {
		if err := migrate(tx, from); err != nil {
			return fmt.Errorf("upgrading %s from format %d: %w", db.bolt.Path(), from, err)
		}
		return tx.bucket(metaBucket).Put([]byte(formatKey), []byte(strconv.Itoa(Format)))
	})
}

// copyTo gives the copy its name only once it is whole and on disk.
func (db *DB) copyTo(path string) error {
	part := path + ".part"
	file, err := os.OpenFile(part, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(db.Backup(file), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(part))
	}
	return os.Rename(part, path)
}
