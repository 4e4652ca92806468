package timetable

import (
	"testing"
	"time"

	"pbem.example/judge/internal/record"
)

func TestClockAddsNoDay(t *testing.T) {
	paris := record.Zone("Europe/Paris").Location()
	for _, c := range []struct {
		name, due string
		clock     int
		lag       time.Duration
		want      string
	}{
		{"played on time", "2027-01-04 21:00", 21 * 60, 40 * time.Second, "2027-01-06 21:00"},
		{"played late", "2027-01-04 21:00", 21 * 60, 3 * time.Hour, "2027-01-07 21:00"},
		{"played early", "2027-01-04 21:00", 21 * 60, -23 * time.Hour, "2027-01-06 21:00"},
		{"clocks go forward", "2027-03-27 21:00", 21 * 60, time.Second, "2027-03-29 21:00"},
		{"clocks go back", "2027-10-30 21:00", 21 * 60, time.Second, "2027-11-01 21:00"},
		{"from the skipped hour", "2027-03-28 03:30", 150, time.Second, "2027-03-30 02:30"},
	} {
		const layout = "2006-01-02 15:04"
		due, err := time.ParseInLocation(layout, c.due, paris)
		table := record.Timetable{Next: record.Duration(48 * time.Hour), Clock: c.clock}
		if got := Fit(Earliest(due.Add(c.lag), table, paris, due), table, paris, nil).Format(layout); err != nil || got != c.want {
			t.Errorf("%s: got %s, want %s (%v)", c.name, got, c.want, err)
		}
	}
}
