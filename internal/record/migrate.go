package record

import (
	"errors"
	"slices"

	"pbem.example/judge/store"
)

// Open opens a database, and brings one of an older format up to date.
func Open(path string) (*store.DB, error) {
	db, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	if err := Upgrade(db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// Upgrade brings an open database of an older format up to date.
func Upgrade(db *store.DB) error { return db.Upgrade(migrate) }

// UpgradeBackup is [Upgrade] for a backup, which the first release did not mark as one. It was
// made when the mailbox was last read.
func UpgradeBackup(db *store.DB) error {
	return db.Upgrade(func(tx *store.Tx, from int) error {
		reading, err := ReadingNote.Read(tx)
		if err = errors.Join(err, migrate(tx, from)); err != nil || reading.Drained.IsZero() {
			return err
		}
		return markBackup(tx, reading.Drained, true)
	})
}

func migrate(tx *store.Tx, from int) error {
	// The first step leads from format 1 to 2.
	for _, step := range []func(*store.Tx) error{toFormat2}[max(from, 1)-1:] {
		if err := step(tx); err != nil {
			return err
		}
	}
	return nil
}

// toFormat2 makes a person of each registered address, and of no two addresses the
// same one: format 1 never asked whether they are read by the same eyes.
func toFormat2(tx *store.Tx) error {
	const registrations store.Topic = "registration"
	l := NewLedger(tx)
	for _, address := range slices.Collect(tx.Notes(registrations)) {
		p, err := Note[Person](l, registrations, address)
		if err != nil {
			return err
		}
		p.Addresses, p.Registered = []Address{AddressOf(address)}, true
		l.DeleteNote(registrations, address)
		if err := errors.Join(l.PutPerson(p), l.Post()); err != nil {
			return err
		}
	}
	for _, name := range slices.Collect(tx.Games()) {
		g, err := l.Game(name)
		if err != nil {
			continue // it stays as damaged as it was, and verify names it
		}
		head, err := tx.Head(name)
		if err != nil {
			return err
		}
		respell(g, &head)
		returnDiaries(l, g)
		if err := errors.Join(l.PutGame(g, head), l.Post()); err != nil {
			return err
		}
	}
	return nil
}

// respell gives addresses the one spelling of [AddressOf].
func respell(g *Game, head *store.Head) {
	lists := [][]Address{g.Settings.Allow, g.Settings.Deny}
	for _, m := range g.Members {
		lists = append(lists, m.Addresses, m.Former)
	}
	for _, list := range lists {
		for i, old := range list {
			list[i] = AddressOf(string(old))
			if tag := slices.Index(head.Tags, old.Tag()); tag >= 0 {
				head.Tags[tag] = list[i].Tag()
			}
		}
	}
}

// returnDiaries gives published diaries back to their writers, who keep them now so
// that they can be hidden and published again.
func returnDiaries(l *Ledger, g *Game) {
	published := map[MemberID][]int{}
	for serial := 1; serial <= g.Entries; serial++ {
		e, err := l.Entry(g.Name, serial)
		if err != nil || e.Kind != Diary {
			continue
		}
		for _, m := range slices.Backward(g.Members) {
			if string(m.Seat) == e.From {
				published[m.ID] = append(published[m.ID], serial)
				break
			}
		}
	}
	for _, m := range g.Members {
		m.Diary = append(published[m.ID], m.Diary...)
	}
}
