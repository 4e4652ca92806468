// Package timetable works out deadlines from a game's timetable. Days and times
// of day are those on the wall in the game's zone, across daylight saving.
package timetable

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

// NoClock is the Clock of a timetable that does not round to a time of day.
const NoClock = -1

const (
	noon = 12 * 60
	week = "SMTWTFS"
)

// Fit pushes a time forward until it is at the timetable's time of day, on an
// allowed day, and in nobody's absence. Without a time of day it keeps its own,
// so that a deadline does not fall in the first minute after a player's return.
// The timetable must be [Valid].
func Fit(t time.Time, table record.Timetable, zone *time.Location, absences []record.Span) time.Time {
	t = t.In(zone)
	for day := 0; ; day++ {
		at, allowed := onDay(t, day, table)
		away := slices.ContainsFunc(absences, func(s record.Span) bool { return !at.Before(s.From) && !at.After(s.To) })
		if allowed && !away && !at.Before(t) {
			return at
		}
	}
}

// Earliest is the time before which a phase that opens now has no deadline. Due are
// the times at which the phase before it could fall due. With a time of day, neither
// the moments that the judge took to play that phase nor a change of the clocks
// counts, since either would push the deadline on by a whole day.
func Earliest(now time.Time, table record.Timetable, zone *time.Location, due ...time.Time) time.Time {
	const day = 24 * time.Hour
	next, from := time.Duration(table.Next), now.In(zone)
	if table.Clock < 0 {
		return now.Add(next)
	}
	for _, at := range due {
		if lag := now.Sub(at); lag >= 0 && lag <= min(time.Hour, next/4) {
			from = Earlier(from, at.In(zone))
		}
	}
	onWall := from.AddDate(0, 0, int(next/day))
	if from.Equal(atMinute(from, 0, table.Clock)) {
		onWall = atMinute(from, int(next/day), table.Clock)
	}
	return Earlier(from.Add(next), onWall.Add(next%day))
}

// Day moves a time to an allowed day, in its own zone, and to noon if that
// day's morning is barred.
func Day(t time.Time, days string) time.Time {
	return Fit(t, record.Timetable{Clock: NoClock, Days: days}, t.Location(), nil)
}

// onDay gives the deadline that the timetable allows some days after t, if any.
func onDay(t time.Time, daysLater int, table record.Timetable) (at time.Time, allowed bool) {
	switch at = t; {
	case table.Clock >= 0:
		at = atMinute(t, daysLater, table.Clock)
	case daysLater > 0:
		at = atMinute(t, daysLater, t.Hour()*60+t.Minute()).Add(t.Sub(t.Truncate(time.Minute)))
	}
	if table.Days == "" {
		return at, true
	}
	letter := rune(table.Days[at.Weekday()])
	if midday := atMinute(at, 0, noon); unicode.IsLower(letter) && at.Before(midday) {
		return midday, table.Clock < 0
	}
	return at, letter != '-'
}

// atMinute takes a time that the clocks skip as that long after they change.
// West of Greenwich, time.Date would take it as before.
func atMinute(day time.Time, daysLater, minute int) time.Time {
	wanted := time.Date(day.Year(), day.Month(), day.Day()+daysLater, 0, minute, 0, 0, time.UTC)
	t := time.Date(day.Year(), day.Month(), day.Day()+daysLater, 0, minute, 0, 0, day.Location())
	_, offset := t.Zone()
	return t.Add(max(wanted.Sub(t)-time.Duration(offset)*time.Second, 0))
}

// ValidDays reports whether days has a letter or a dash for each day from
// Sunday, and allows at least one.
func ValidDays(days string) bool {
	if len(days) != len(week) || strings.Count(days, "-") == len(week) {
		return false
	}
	for i, day := range days {
		if day != '-' && unicode.ToUpper(day) != rune(week[i]) {
			return false
		}
	}
	return true
}

// Valid reports whether any time fits the timetable. None does if its time of
// day is in the morning, and every allowed day bars the morning.
func Valid(table record.Timetable) bool {
	if table.Days == "" {
		return true
	}
	return ValidDays(table.Days) && (table.Clock < 0 || table.Clock >= noon || strings.ToLower(table.Days) != table.Days)
}

// Earlier returns the earlier of two times.
func Earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

// Later returns the later of two times.
func Later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Span finds the length of time that a key such as NEXT sets in a timetable, or is nil.
func Span(table *record.Timetable, key string) *record.Duration {
	return map[string]*record.Duration{"NEXT": &table.Next, "MIN": &table.Min, "DELAY": &table.Delay, "GRACE": &table.Grace, "WARN": &table.Warn}[key]
}

// Hastens reports whether a change of settings can bring the running of some phase closer, or
// the loss of a late seat.
func Hastens(before, after record.Settings) bool {
	return after.Start.Before(before.Start) || after.MaxAbsence < before.MaxAbsence ||
		before.ManualProcess && !after.ManualProcess || before.Lateness != after.Lateness ||
		after.StrictGrace && !before.StrictGrace || after.StrictWait && !before.StrictWait ||
		slices.ContainsFunc(record.Clocks(), func(clock movemaker.Clock) bool {
			was, is := before.Timetable(clock), after.Timetable(clock)
			onWall := was.Clock >= 0 || was.Days != ""
			return is.Next < was.Next || is.Min < was.Min || is.Delay < was.Delay || is.Grace < was.Grace ||
				was.Clock >= 0 && is.Clock != was.Clock || freesDay(was.Days, is.Days) || onWall && after.Zone != before.Zone
		})
}

// freesDay reports whether new days allow a day, or a morning, that the old ones barred.
func freesDay(before, after string) bool {
	after = cmp.Or(after, week)
	for i := range len(before) {
		if before[i] != week[i] && after[i] != '-' && after[i] != before[i] {
			return true
		}
	}
	return false
}
