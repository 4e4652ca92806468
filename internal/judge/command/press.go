package command

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/wording"
)

// sendPress sends press to those whom its line names, by default to some recipients.
func sendPress(to *press.Recipients) inbound.Handler {
	return func(r *request, s statement) error {
		s = r.EndAtNextPress(s)
		asked, inline, err := r.Addressees().PressLine(s, to)
		runsOn := err != nil && len(strings.Fields(s.Args)) > 4 && inline == ""
		if asked.Group && s.Args == "" {
			err = wording.Refuse("group.of_whom", struct{}{})
		}
		if err = cmp.Or(err, r.Reader().CheckInline(inline), r.Reader().CheckEnded(s.Body)); err == nil {
			readers, seats := r.List(press.Readers(r.Game(), asked)), asked.To.In(r.Game())
			if r.HoldOpenText(s, readers, seats) || r.HoldClosedText(s, readers, seats) {
				return nil
			}
			err = r.Report(r.Writer().Send(asked, intent.WithoutComments(slices.Concat([]string{inline}, s.Body))))
		}
		if err != nil {
			why := r.Why(err)
			if runsOn {
				why += " " + r.Word("press.one_line", wording.Facts{})
			}
			return r.Refuse("press.refused", wording.Facts{Text: why})
		}
		r.Answer.NotePress(press.ReceiptKey(r.Game(), asked))
		r.MentionLeftOut(true)
		mentionUnfiled(r, s)
		return nil
	}
}

// misplacedReplyAll keeps the text under a REPLY ALL that opens no reply to press from
// being read as orders.
func misplacedReplyAll(r *request, _ statement) error {
	return r.Refuse("press.refused", wording.Facts{Text: r.Why(wording.Refuse("reply_all.misplaced", struct{}{}))})
}

func setName(r *request, s statement) error {
	name := s.Args
	if first, rest, _ := strings.Cut(name, " "); slices.Contains([]string{"TO", "IS", "AS", "=", ":"}, strings.ToUpper(first)) {
		name = rest
	}
	if name = strings.Trim(name, `"“”`); name == "" {
		return r.Misused(s)
	}
	return r.Report(person.SetName(r.Actor, name))
}

// keepText is the handler of a text that is published later.
func keepText(keep func(*game.Actor, string) (game.Report, error), readers wording.Name) inbound.Handler {
	return func(r *request, s statement) error {
		if err := r.Reader().CheckEnded(s.Body); err != nil {
			return r.Refuse("press.refused", wording.Facts{Text: r.Why(err)})
		}
		if r.HoldOpenText(s, r.Word(readers, wording.Facts{}), nil) {
			return nil
		}
		text := intent.WithoutComments(slices.Concat([]string{s.Args}, s.Body))
		if r.Game().Record.Masked() {
			text = r.Writer().Unsigned(text)
		}
		err := r.Report(keep(r.Actor, text))
		if err == nil {
			mentionUnfiled(r, s)
		}
		return err
	}
}

// mentionUnfiled warns a player whose text holds orders that they do not count.
func mentionUnfiled(r *request, s statement) {
	if slices.ContainsFunc(r.Reader().Terse(s.Body), r.IsOrder) {
		r.Say("press.unfiled", wording.Facts{})
		r.MentionOwed()
	} else if s.End == "" {
		r.MentionMoves(s.Body)
	}
}

// entryNumber reads the number of a diary entry. What is none reads as 0, which
// no entry has.
func entryNumber(_ *request, args string) (int, error) {
	n, _ := strconv.Atoi(strings.TrimPrefix(args, "#"))
	return n, nil
}

func readDiary(r *request, s statement) error {
	if s.Args != "" {
		n, _ := entryNumber(r, s.Args)
		entry, err := r.Actor.DiaryEntry(n)
		if err == nil {
			r.Say("diary.page", wording.Facts{N: n, Phase: string(entry.Phase), Text: entry.Text})
		}
		return err
	}
	diary, err := r.Actor.Diary()
	if err != nil {
		return err
	}
	var lines []string
	for i, serial := range diary {
		if serial == 0 {
			continue
		}
		entry := r.Game().Entry(serial)
		lines = append(lines, r.Word("diary.line", wording.Facts{N: i + 1, Phase: string(entry.Phase), Text: wording.Excerpt(entry.Text, 50)}))
	}
	r.Say("diary.list", wording.Facts{Names: lines})
	return nil
}
