package game

import (
	"cmp"
	"slices"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// Diaries and postal press are written now and published later. Until then each
// is a private entry of the game's log.

func (a *Actor) privateEntry(text string) (int, error) {
	if text == "" {
		return 0, a.Game.Refuse(EmptyText, wording.Facts{})
	}
	return a.Game.Log(record.Entry{Kind: record.Private, From: string(a.Seat().Name), Text: text}), nil
}

func tooLong(room int) error { return wording.Refuse(TextTooLong, struct{ Room int }{room}) }

// PostalPress keeps a text to go out with the next results.
func (a *Actor) PostalPress(text string) (Report, error) {
	seat := a.Seat()
	switch err := a.May(Players | WhileRunning); {
	case err != nil:
		return nil, err
	case !a.Game.Record.Settings.Press.Postal:
		return a.refuse(NoPostalPress, wording.Facts{})
	case len(seat.Postal) >= maxPostal:
		return a.refuse(PostalPressFull, wording.Facts{Limit: maxPostal})
	case len(text) > maxPostalSize:
		return nil, tooLong(maxPostalSize)
	}
	serial, err := a.privateEntry(text)
	if err != nil {
		return nil, err
	}
	seat.Postal = append(seat.Postal, serial)
	return append(a.report("postal.kept", wording.Facts{}), a.report("press.echo", wording.Facts{Text: text})...), nil
}

// publishPostal makes the phase's postal press public, and returns its entries.
func (g *Game) publishPostal() (published []int) {
	for _, seat := range g.Record.Seats {
		published, seat.Postal = append(published, g.republish(seat.Postal, record.Broadcast)...), nil
	}
	return published
}

// republish enters private entries again as public ones, and returns those.
func (g *Game) republish(private []int, kind record.EntryKind) (published []int) {
	for _, serial := range private {
		entry := g.Entry(serial)
		entry.Kind = kind
		published = append(published, g.Log(*entry))
	}
	return published
}

// Diary lists the serials of the actor's diary entries, with 0 for those that
// this actor has deleted. A master who acts as a player is refused: the diary is the person's.
func (a *Actor) Diary() ([]int, error) {
	if err := a.May(Players); err != nil || a.became == nil {
		if a.diary != nil {
			return a.diary, err
		}
		return a.Member.Diary, err
	}
	return nil, a.Game.Refuse(NotOwnDiary, wording.Facts{})
}

// WriteDiary adds an entry to the actor's diary.
func (a *Actor) WriteDiary(text string) (Report, error) {
	diary, err := a.Diary()
	switch err := cmp.Or(a.May(Players|WhileRunning), err); {
	case err != nil:
		return nil, err
	case len(a.Member.Diary) >= maxDiary:
		return a.refuse(DiaryFull, wording.Facts{Limit: maxDiary})
	case a.Member.DiarySize+len(text) > maxDiarySize:
		return nil, tooLong(maxDiarySize - a.Member.DiarySize)
	}
	serial, err := a.privateEntry(text)
	if err != nil {
		return nil, err
	}
	a.Member.Diary, a.Member.DiarySize = append(a.Member.Diary, serial), a.Member.DiarySize+len(text)
	if a.diary != nil {
		a.diary = append(a.diary, serial)
	}
	return a.report("diary.kept", wording.Facts{N: len(diary) + 1}), nil
}

// DiaryEntry reads the actor's nth diary entry, from 1.
func (a *Actor) DiaryEntry(n int) (*record.Entry, error) {
	diary, err := a.Diary()
	switch {
	case err != nil:
		return nil, err
	case n < 1 || n > len(diary):
		return nil, a.Game.Refuse(NoSuchDiaryEntry, wording.Facts{N: len(diary)})
	case diary[n-1] == 0:
		return nil, wording.Refuse("diary.gone", struct{ Number int }{n})
	}
	return a.Game.Entry(diary[n-1]), nil
}

// DeleteDiaryEntry deletes the actor's nth diary entry.
func (a *Actor) DeleteDiaryEntry(n int) (Report, error) {
	entry, err := a.DiaryEntry(n)
	if err := cmp.Or(a.May(Players|WhileRunning), err); err != nil {
		return nil, err
	}
	if a.diary == nil {
		a.diary = slices.Clone(a.Member.Diary)
	}
	a.diary[n-1] = 0
	a.Member.Diary, a.Member.DiarySize = slice.Filter(a.diary, func(serial int) bool { return serial != 0 }), max(a.Member.DiarySize-len(entry.Text), 0)
	return a.report("diary.deleted", wording.Facts{N: n}), nil
}

// publishDiaries makes every diary public at the end of the game, and returns their
// entries. The writers keep theirs, in case the game goes on.
func (g *Game) publishDiaries() (published []int) {
	for _, m := range g.Record.Members {
		published = append(published, g.republish(m.Diary, record.Diary)...)
	}
	return published
}
