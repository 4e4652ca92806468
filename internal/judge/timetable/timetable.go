// Package timetable works out deadlines from a game's timetable. Days and times
// of day are those on the wall in the game's zone, across daylight saving.
package timetable

import (
	"strings"
	"time"
	"unicode"

	"pbem.example/judge/internal/record"
)

// NoClock is the Clock of a timetable that does not round to a time of day.
const NoClock = -1

const noon = 12 * 60

// Fit pushes a time forward until it is at the timetable's time of day, on an
// allowed day, and in nobody's absence.
func Fit(t time.Time, table record.Timetable, zone *time.Location, absences []record.Span) time.Time {
	for {
		next := pastAbsences(Day(atClock(t.In(zone), table.Clock), table.Days), absences)
		if next.Equal(t) {
			return t
		}
		t = next
	}
}

func atMinute(day time.Time, daysLater, minute int) time.Time {
	return time.Date(day.Year(), day.Month(), day.Day()+daysLater, 0, minute, 0, 0, day.Location())
}

func atClock(t time.Time, clock int) time.Time {
	if clock < 0 {
		return t
	}
	if today := atMinute(t, 0, clock); !today.Before(t) {
		return today
	}
	return atMinute(t, 1, clock)
}

// Day moves a time to an allowed day, in its own zone, and to noon if that
// day's morning is barred.
func Day(t time.Time, days string) time.Time {
	if days == "" {
		return t
	}
	for days[t.Weekday()] == '-' {
		t = t.AddDate(0, 0, 1)
	}
	if midday := atMinute(t, 0, noon); unicode.IsLower(rune(days[t.Weekday()])) && t.Before(midday) {
		return midday
	}
	return t
}

// pastAbsences keeps the time of day, so that a deadline does not fall in the
// first minute after a player's return.
func pastAbsences(t time.Time, absences []record.Span) time.Time {
	for _, away := range absences {
		for !t.Before(away.From) && !t.After(away.To) {
			t = t.AddDate(0, 0, 1)
		}
	}
	return t
}

// ValidDays reports whether days has a letter or a dash for each day from
// Sunday, and allows at least one.
func ValidDays(days string) bool {
	const week = "SMTWTFS"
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
