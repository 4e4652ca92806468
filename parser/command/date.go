package command

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	maxDateLength = 200
	// guessLimit is how many days away a date may be when its year is guessed,
	// as on njudge. A date further off is more likely one that has just passed.
	guessLimit = 120
	dayLength  = 24 * time.Hour

	spelledDay  = "2 Jan 2006"
	spelledTime = "2 Jan 2006 15:04"
)

// A DateContext supplies what a written date leaves out.
type DateContext struct {
	Now time.Time
	// Zone is the writer's time zone; nil is UTC.
	Zone *time.Location
	// DefaultTime is the time of day where none is written.
	DefaultTime time.Duration
	// Past makes a partial date mean its last match rather than its next.
	Past bool
}

func (c DateContext) zone() *time.Location {
	if c.Zone == nil {
		return time.UTC
	}
	return c.Zone
}

// A DateFault says why a date, a duration or a zone was refused.
type DateFault string

// The faults of a [DateError].
const (
	Unreadable  DateFault = "unreadable"
	Ambiguous   DateFault = "ambiguous"    // 01/02/2027, IST, a time that the clocks pass twice
	Impossible  DateFault = "impossible"   // 30 February, a skipped time, the wrong weekday
	TooFar      DateFault = "too_far"      // a guessed year, more than 120 days away
	UnknownZone DateFault = "unknown_zone" // also an offset that no place has
)

// A DateError is the error of [ParseDate], [ParseSpan], [ParseDuration] and
// [ParseZone].
type DateError struct {
	Text  string // as it was written
	Fault DateFault
	// Readings are unambiguous spellings of what may have been meant. An
	// ambiguous text has at least two; the other faults may have some.
	Readings []string
}

func (e *DateError) Error() string {
	message := fmt.Sprintf("%q: %s", e.Text, strings.ReplaceAll(string(e.Fault), "_", " "))
	if len(e.Readings) > 0 {
		message += " (write " + strings.Join(e.Readings, " or ") + ")"
	}
	return message
}

func refuse(fault DateFault, readings ...string) *DateError {
	return &DateError{Fault: fault, Readings: readings}
}

// about completes an error with the text that caused it.
func (e *DateError) about(text string) error {
	if e == nil {
		return nil
	}
	e.Text = strings.TrimSpace(text)
	return e
}

// ParseDate reads a moment, and returns it in the context's zone. It takes
// ISO 8601, the classic judges' parts in any order ("15 Jun 18:00", "Tue"),
// everyday spellings ("5th of Jan at noon", "tomorrow 9am Europe/Paris") and
// distances from now ("+90m", "in 2 days").
//
// What is left out means the next match; a weekday alone is never today. Times
// without am or pm are on the 24-hour clock, and dotted dates put the day
// first. Whole days ahead keep the time of day across a change of the clocks.
// The error is a [*DateError].
func ParseDate(text string, c DateContext) (time.Time, error) {
	date, fault := readDate(text)
	if fault != nil {
		return time.Time{}, fault.about(text)
	}
	at, fault := date.resolve(c, false)
	return at, fault.about(text)
}

// resolve finds the moment. With anyHour, today matches even if the time of
// day has passed.
func (w writtenDate) resolve(c DateContext, anyHour bool) (time.Time, *DateError) {
	switch {
	case w.distance != nil:
		return w.distance.from(c.Now.In(c.zone())), nil
	case w.swappable:
		return time.Time{}, w.bothWaysRound(c)
	case w.zone == "":
		return w.resolveIn(c.zone(), c, anyHour)
	}
	if at, ok := w.inOwnZone(c, anyHour); ok {
		return at, nil
	}
	zones, fault := zonesMeant(w.zone)
	if fault != nil {
		return time.Time{}, fault
	}
	var moments []time.Time
	var readings []string
	for _, zone := range zones {
		at, fault := w.resolveIn(zone, c, anyHour)
		if fault != nil && len(moments) == 0 {
			return time.Time{}, fault
		}
		if fault == nil && !slices.ContainsFunc(moments, at.Equal) {
			moments = append(moments, at)
			readings = append(readings, at.Format(spelledTime)+" "+zone.String())
		}
	}
	if len(moments) > 1 {
		return time.Time{}, refuse(Ambiguous, readings...)
	}
	return moments[0].In(c.zone()), nil
}

// inOwnZone reads an abbreviation as the writer's own zone if that uses it at
// the time, so that every date that the judge prints reads back.
func (w writtenDate) inOwnZone(c DateContext, anyHour bool) (time.Time, bool) {
	wall, fault := w.wallClock(c.zone(), c, anyHour)
	if fault != nil {
		return time.Time{}, false
	}
	for _, at := range momentsShowing(wall, c.zone()) {
		if name, _ := at.Zone(); strings.EqualFold(name, w.zone) {
			return at, true
		}
	}
	return time.Time{}, false
}

func (w writtenDate) resolveIn(zone *time.Location, c DateContext, anyHour bool) (time.Time, *DateError) {
	wall, fault := w.wallClock(zone, c, anyHour)
	if fault != nil {
		return time.Time{}, fault
	}
	moments := momentsShowing(wall, zone)
	switch {
	case len(moments) == 1, len(moments) > 1 && !w.timed:
		return moments[0], nil
	case len(moments) > 1:
		return time.Time{}, refuse(Ambiguous, moments[0].Format(spelledTime+" -0700"), moments[1].Format(spelledTime+" -0700"))
	}
	_, before := wall.Add(-dayLength).In(zone).Zone()
	after := wall.Add(-time.Duration(before) * time.Second).In(zone)
	if w.timed {
		return time.Time{}, refuse(Impossible, after.Format(spelledTime+" -0700"))
	}
	return after, nil
}

// wallOf is what a clock shows at a moment, held as a time in UTC, where every
// day has 24 hours.
func wallOf(at time.Time) time.Time {
	_, offset := at.Zone()
	return at.UTC().Add(time.Duration(offset) * time.Second)
}

// momentsShowing lists the moments at which a zone's clocks show a time: none
// or two around a change of the clocks.
func momentsShowing(wall time.Time, zone *time.Location) []time.Time {
	var moments []time.Time
	for _, near := range []time.Duration{-dayLength, dayLength} {
		_, offset := wall.Add(near).In(zone).Zone()
		at := wall.Add(-time.Duration(offset) * time.Second).In(zone)
		if wallOf(at).Equal(wall) && !slices.ContainsFunc(moments, at.Equal) {
			moments = append(moments, at)
		}
	}
	return moments
}

func (w writtenDate) wallClock(zone *time.Location, c DateContext, anyHour bool) (time.Time, *DateError) {
	clock := c.DefaultTime
	if w.timed {
		clock = w.clock
	}
	now := wallOf(c.Now.In(zone))
	today := now.Truncate(dayLength)
	day, fault := w.findDay(today, c.Past, func(day time.Time) bool {
		return anyHour || day.Add(clock).After(now) != c.Past
	})
	if fault != nil {
		return time.Time{}, fault
	}
	spell := func(day time.Time, clock time.Duration) string { return w.spell(day.Add(clock)) }
	switch {
	case w.hasWeekday && day.Weekday() != w.weekday:
		gap := (int(w.weekday-day.Weekday())+10)%7 - 3
		return time.Time{}, refuse(Impossible, spell(day, clock), spell(day.AddDate(0, 0, gap), clock))
	case w.year == 0 && day.Sub(today).Abs() > guessLimit*dayLength:
		return time.Time{}, refuse(TooFar, spell(day, clock))
	case w.next && w.day == 0 && sameWeek(day, today):
		return time.Time{}, refuse(Ambiguous, spell(day, clock), spell(day.AddDate(0, 0, 7), clock))
	case w.midnight && (w.day != 0 || w.hasWeekday || w.daysAhead != 0):
		return time.Time{}, refuse(Ambiguous, spell(day, 0), spell(day, dayLength-time.Minute))
	case w.eitherHalf:
		return time.Time{}, refuse(Ambiguous, spell(day, clock), spell(day, (clock+dayLength/2)%dayLength))
	}
	return day.Add(clock), nil
}

func sameWeek(a, b time.Time) bool {
	_, first := a.ISOWeek()
	_, second := b.ISOWeek()
	return first == second
}

// findDay picks the nearest day that fits what was written.
func (w writtenDate) findDay(today time.Time, past bool, inTime func(time.Time) bool) (time.Time, *DateError) {
	step := 1
	if past {
		step = -1
	}
	switch {
	case w.named:
		return today.AddDate(0, 0, w.daysAhead), nil
	case w.day == 0 && w.hasWeekday:
		return today.AddDate(0, 0, step*((step*int(w.weekday-today.Weekday())+6)%7+1)), nil
	case w.day == 0 && inTime(today):
		return today, nil
	case w.day == 0:
		return today.AddDate(0, 0, step), nil
	}
	// Nine years always hold a 29 February.
	for n := range 9 {
		year, month := today.Year()+n*step, w.month
		if month == 0 {
			year, month = today.Year(), today.Month()+time.Month(n*step)
		}
		if w.year != 0 {
			year = w.year
		}
		day := time.Date(year, month, w.day, 0, 0, 0, 0, time.UTC)
		if day.Day() == w.day && (w.year != 0 || day.Compare(today) != -step && inTime(day)) {
			return day, nil
		}
	}
	return time.Time{}, refuse(Impossible)
}

// spell writes a wall-clock time with as much detail as the writer gave.
func (w writtenDate) spell(wall time.Time) string {
	layout := spelledDay
	if w.timed {
		layout = spelledTime
	}
	return strings.TrimSpace(wall.Format(layout) + " " + w.zone)
}

// bothWaysRound refuses a date such as 01/02 with its two readings.
func (w writtenDate) bothWaysRound(c DateContext) *DateError {
	today := wallOf(c.Now.In(c.zone())).Truncate(dayLength)
	fault := refuse(Ambiguous)
	swapped := w
	swapped.day, swapped.month = int(w.month), time.Month(w.day)
	for _, reading := range []writtenDate{w, swapped} {
		day, _ := reading.findDay(today, c.Past, func(time.Time) bool { return true })
		fault.Readings = append(fault.Readings, w.spell(day.Add(w.clock)))
	}
	return fault
}
