package wording

import (
	"strings"
	"time"

	"pbem.example/judge/internal/record"
)

// ClassicTime is how the classic listing spells a time.
const ClassicTime = "Mon Jan 02 2006 15:04:05 -0700"

// Time spells a time, with its zone.
func Time(t time.Time, zone *time.Location) string {
	if t.Second() != 0 {
		return t.In(zone).Format("Mon 2 Jan 2006, 15:04:05 MST")
	}
	return t.In(zone).Format("Mon 2 Jan 2006, 15:04 MST")
}

// Span gives a duration in the largest unit that tells it well enough.
func (w Words) Span(d time.Duration) string {
	unit, name := time.Second, Name("span.seconds")
	switch {
	case d > 47*time.Hour:
		unit, name = 24*time.Hour, "span.days"
	case d > 100*time.Minute:
		unit, name = time.Hour, "span.hours"
	case d > 100*time.Second:
		unit, name = time.Minute, "span.minutes"
	}
	return w.Word(name, Facts{N: int(d.Round(unit) / unit)})
}

// Duration gives a duration exactly, as a master could write it.
func Duration(d record.Duration) string {
	text := time.Duration(d).String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}
