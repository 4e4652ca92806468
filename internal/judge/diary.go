package judge

import (
	"slices"
	"strconv"
	"strings"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// Diaries and postal press are written now and published later. Until then each
// is a private entry of the game's log.

func (v *visit) privateEntry(s command.Statement) (int, error) {
	text := strings.TrimSpace(strings.Join(append([]string{s.Args}, s.Body...), "\n"))
	if text == "" {
		return 0, v.refuse("press.empty", facts{})
	}
	if err := v.checkEnded(s.Body); err != nil {
		return 0, v.refuse("press.refused", facts{Text: err.Error()})
	}
	if v.g.masked() {
		text = v.withoutOwnAddress(text)
	}
	v.mentionUnfiled(s.Body)
	return v.g.enter(record.Entry{Kind: record.Private, From: string(v.seat.Name), Text: text}), nil
}

func postalPress(v *visit, s command.Statement) error {
	switch {
	case !v.g.Settings.Press.Postal:
		return v.refuse("postal.off", facts{})
	case len(v.seat.Postal) >= maxPostal:
		return v.refuse("postal.full", facts{Limit: maxPostal})
	}
	serial, err := v.privateEntry(s)
	if err != nil {
		return err
	}
	v.seat.Postal = append(v.seat.Postal, serial)
	v.say("postal.kept", facts{})
	v.say("press.echo", facts{Text: v.g.entry(serial).Text})
	return nil
}

// publishPostal makes the phase's postal press public, and returns its entries.
func (g *game) publishPostal() (published []int) {
	for _, seat := range g.Seats {
		published, seat.Postal = append(published, g.republish(seat.Postal, record.Broadcast)...), nil
	}
	return published
}

// republish enters private entries again as public ones, and returns those.
func (g *game) republish(private []int, kind record.EntryKind) (published []int) {
	for _, serial := range private {
		entry := g.entry(serial)
		entry.Kind = kind
		published = append(published, g.enter(*entry))
	}
	return published
}

// ownDiary refuses a master who acts as a player: the diary is the person's.
func (v *visit) ownDiary() error {
	if v.actor != v.member {
		return v.refuse("diary.private", facts{})
	}
	return nil
}

func recordDiary(v *visit, s command.Statement) error {
	if err := v.ownDiary(); err != nil {
		return err
	}
	if len(v.member.Diary) >= maxDiary {
		return v.refuse("diary.full", facts{Limit: maxDiary})
	}
	serial, err := v.privateEntry(s)
	if err != nil {
		return err
	}
	v.member.Diary = append(v.member.Diary, serial)
	v.say("diary.kept", facts{N: len(v.member.Diary)})
	return nil
}

func (v *visit) diaryPage(s command.Statement) (int, error) {
	n, err := strconv.Atoi(strings.TrimPrefix(s.Args, "#"))
	if err != nil || n < 1 || n > len(v.member.Diary) {
		return 0, v.refuse("diary.no_such", facts{N: len(v.member.Diary)})
	}
	return n, nil
}

func readDiary(v *visit, s command.Statement) error {
	if err := v.ownDiary(); err != nil {
		return err
	}
	if s.Args == "" {
		var lines []string
		for i, serial := range v.member.Diary {
			entry := v.g.entry(serial)
			lines = append(lines, v.word("diary.line", facts{N: i + 1, Phase: string(entry.Phase), Text: excerpt(entry.Text, 50)}))
		}
		v.say("diary.list", facts{Names: lines})
		return nil
	}
	n, err := v.diaryPage(s)
	if err != nil {
		return err
	}
	entry := v.g.entry(v.member.Diary[n-1])
	v.say("diary.page", facts{N: n, Phase: string(entry.Phase), Text: entry.Text})
	return nil
}

func deleteDiary(v *visit, s command.Statement) error {
	if err := v.ownDiary(); err != nil {
		return err
	}
	n, err := v.diaryPage(s)
	if err != nil {
		return err
	}
	v.member.Diary = slices.Delete(v.member.Diary, n-1, n)
	v.say("diary.deleted", facts{N: n})
	return nil
}

// publishDiaries makes every diary public at the end of the game, and returns
// their entries.
func (g *game) publishDiaries() (published []int) {
	for _, m := range g.Members {
		published, m.Diary = append(published, g.republish(m.Diary, record.Diary)...), nil
	}
	return published
}
