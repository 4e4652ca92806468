package judge

import (
	"slices"
	"strconv"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

func setAbsence(v *visit, s command.Statement) error {
	g, m := v.g, v.actor
	if isObserver(m) {
		return v.refuse("denied", facts{Command: s.Name, Text: string(entrants)})
	}
	if s.Args == "" {
		return v.misused(s)
	}
	from, to, err := command.ParseSpan(s.Args, v.dates(g))
	if err != nil {
		return v.badDate(err)
	}
	zone := g.zoneOf(v.member)
	m.Absences = keepIf(m.Absences, func(away record.Span) bool { return away.To.After(v.now) })
	// A day on which the clocks change may be an hour longer.
	longest, most := time.Duration(g.Settings.MaxAbsence)*24*time.Hour+time.Hour, maxAbsences
	if impartial(v.member) {
		longest, most = maxTimetableSpan, 10*maxAbsences
	}
	switch {
	case !to.After(v.now):
		return v.refuse("date.past", facts{When: spellTime(to, zone)})
	case from.Sub(v.now) > maxTimetableSpan:
		return v.refuse("date.beyond", facts{When: spellTime(from, zone)})
	case to.Sub(from) > longest:
		return v.refuse("absence.too_long", facts{Limit: int(longest / (24 * time.Hour))})
	case len(m.Absences) >= most:
		return v.refuse("absence.too_many", facts{Limit: most})
	}
	m.Absences = append(m.Absences, record.Span{From: from.UTC(), To: to.UTC()})
	f := facts{Who: g.role(m), When: spellTime(from, zone), Until: spellTime(to.Truncate(time.Minute), zone)}
	f.Yes = g.Stage == record.Running && !g.Timing.Deadline.Before(from) && !g.Timing.Deadline.After(to)
	v.say("absence.set", f)
	if !impartial(v.member) {
		g.tellOverseers(g.word("topic.notice", facts{}), g.word("absence.master", f))
	}
	return nil
}

// absenceLines reminds a player of the absences that they have pending.
func (v *visit) absenceLines() (lines []string) {
	if v.actor == nil {
		return nil
	}
	zone := v.g.zoneOf(v.member)
	for _, away := range v.actor.Absences {
		if away.To.After(v.now) {
			lines = append(lines, v.word("absence.pending", facts{When: spellTime(away.From, zone), Until: spellTime(away.To.Truncate(time.Minute), zone)}))
		}
	}
	return lines
}

// cancelAbsence drops the absence that holds a date, or with no date all of them.
func cancelAbsence(v *visit, s command.Statement) error {
	m, from, to := v.actor, time.Time{}, v.now.AddDate(10, 0, 0)
	if s.Args != "" {
		var err error
		if from, to, err = command.ParseSpan(s.Args, v.dates(v.g)); err != nil {
			return v.badDate(err)
		}
	}
	before := len(m.Absences)
	m.Absences = slices.DeleteFunc(m.Absences, func(away record.Span) bool { return !away.From.After(to) && !away.To.Before(from) })
	if len(m.Absences) == before {
		return v.refuse("absence.none", facts{})
	}
	v.say("absence.cancelled", facts{N: before - len(m.Absences)})
	return nil
}

func setMaxAbsence(v *visit, s command.Statement) error {
	days, err := strconv.Atoi(firstWord(s.Args))
	if err != nil || days < 0 || days > maxAbsenceDays {
		return v.refuse("absence.max", facts{Limit: maxAbsenceDays})
	}
	v.g.Settings.MaxAbsence = days
	v.settingChanged("max_absence")
	return nil
}
