package timetable

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/internal/record"
)

const layout = "Mon 2006-01-02 15:04 MST"

func at(t *testing.T, zone record.Zone, text string) time.Time {
	t.Helper()
	parsed, err := time.ParseInLocation(layout, text, zone.Location())
	if err != nil || parsed.Format(layout) != text {
		t.Fatalf("%q is no time in %s: %v", text, zone, err)
	}
	return parsed
}

func TestFit(t *testing.T) {
	const newYork, paris, havana = "America/New_York", "Europe/Paris", "America/Havana"
	for _, c := range []struct {
		name       string
		zone       record.Zone
		clock      int
		days       string
		from, want string
	}{
		{"nothing to fit", "", NoClock, "", "Mon 2027-01-04 12:07 UTC", "Mon 2027-01-04 12:07 UTC"},
		{"later that day", "", 1410, "", "Mon 2027-01-04 12:00 UTC", "Mon 2027-01-04 23:30 UTC"},
		{"on the minute", "", 1410, "", "Mon 2027-01-04 23:30 UTC", "Mon 2027-01-04 23:30 UTC"},
		{"just missed", "", 1410, "", "Mon 2027-01-04 23:31 UTC", "Tue 2027-01-05 23:30 UTC"},
		{"weekend", "", 1410, "-MTWTF-", "Fri 2027-01-08 23:45 UTC", "Mon 2027-01-11 23:30 UTC"},
		{"barred morning", "", NoClock, "-mTWTF-", "Sat 2027-01-09 08:00 UTC", "Mon 2027-01-11 12:00 UTC"},
		{"afternoon of a barred morning", "", NoClock, "-mTWTF-", "Sat 2027-01-09 15:00 UTC", "Mon 2027-01-11 15:00 UTC"},
		{"clock in a barred morning", "", 480, "-mTWTF-", "Sat 2027-01-09 07:00 UTC", "Tue 2027-01-12 08:00 UTC"},
		{"into summer time", paris, 1080, "-MTWTF-", "Sat 2027-03-27 10:00 CET", "Mon 2027-03-29 18:00 CEST"},
		{"out of summer time", newYork, NoClock, "-MTWTF-", "Sat 2027-11-06 10:00 EDT", "Mon 2027-11-08 10:00 EST"},
		{"skipped hour, east", paris, 150, "", "Sat 2027-03-27 10:00 CET", "Sun 2027-03-28 03:30 CEST"},
		{"skipped hour, west", newYork, 150, "", "Sat 2027-03-13 10:00 EST", "Sun 2027-03-14 03:30 EDT"},
		{"skipped hour on a barred day", newYork, 150, "-MTWTF-", "Sat 2027-03-13 01:00 EST", "Mon 2027-03-15 02:30 EDT"},
		{"skipped midnight", havana, 0, "", "Sat 2027-03-13 23:30 CST", "Sun 2027-03-14 01:00 CDT"},
	} {
		got := Fit(at(t, c.zone, c.from).UTC(), record.Timetable{Clock: c.clock, Days: c.days}, c.zone.Location(), nil)
		if got.Format(layout) != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got.Format(layout), c.want)
		}
	}
}

func TestAbsencesKeepTheTimeOfDay(t *testing.T) {
	away := []record.Span{
		{From: at(t, "", "Sat 2027-01-09 00:00 UTC"), To: at(t, "", "Sun 2027-01-10 23:59 UTC")},
		{From: at(t, "", "Wed 2027-01-06 00:00 UTC"), To: at(t, "", "Fri 2027-01-08 23:59 UTC")},
	}
	got := Fit(at(t, "", "Thu 2027-01-07 15:00 UTC"), record.Timetable{Clock: NoClock}, time.UTC, away)
	if want := at(t, "", "Mon 2027-01-11 15:00 UTC"); !got.Equal(want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDayKeepsSeconds(t *testing.T) {
	got := Day(at(t, "", "Sun 2027-01-10 15:00 UTC").Add(5*time.Second), "-MTWTF-")
	if want := at(t, "", "Mon 2027-01-11 15:00 UTC").Add(5 * time.Second); !got.Equal(want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The search steps through the half hours. Times of day are from 04:00, since
// the clocks skip or repeat earlier ones.
func TestFitFindsTheFirstTimeThatASearchDoes(t *testing.T) {
	const step = 30 * time.Minute
	lot := rand.New(rand.NewPCG(1, 2))
	zones := []record.Zone{"UTC", "Europe/Paris", "America/New_York", "Australia/Lord_Howe", "Asia/Kolkata"}
	for range 2000 {
		table := record.Timetable{Clock: 30 * (8 + lot.IntN(40))}
		for _, day := range "SMTWTFS" {
			table.Days += []string{"-", string(day), strings.ToLower(string(day))}[lot.IntN(3)]
		}
		if !Valid(table) {
			continue
		}
		zone := zones[lot.IntN(len(zones))].Location()
		from := time.Date(2027, 1, 1, 0, 30*lot.IntN(365*48), 0, 0, time.UTC)
		leaves := from.Add(step * time.Duration(lot.IntN(300)))
		away := []record.Span{{From: leaves, To: leaves.Add(step * time.Duration(lot.IntN(500)))}}

		want := from.In(zone)
		for ; ; want = want.Add(step) {
			letter := table.Days[want.Weekday()]
			open := slices.Contains([]byte("SMTWF"), letter) || letter != '-' && want.Hour() >= 12
			if open && want.Hour()*60+want.Minute() == table.Clock && (want.Before(away[0].From) || want.After(away[0].To)) {
				break
			}
		}
		if got := Fit(from, table, zone, away); !got.Equal(want) {
			t.Fatalf("%+v from %s, away %v: got %s, want %s", table, from.In(zone), away, got, want)
		}
	}
}

func TestValid(t *testing.T) {
	for _, c := range []struct {
		days  string
		clock int
		want  bool
	}{
		{"", 0, true},
		{"-MTWTF-", 0, true},
		{"smtwtfs", NoClock, true},
		{"smtwtfs", noon, true},
		{"smtwtfs", noon - 1, false},
		{"-------", NoClock, false},
		{"MTWTFSS", NoClock, false},
		{"-MTWTF", NoClock, false},
		{"-MTWTſ", NoClock, false},
	} {
		if got := Valid(record.Timetable{Days: c.days, Clock: c.clock}); got != c.want {
			t.Errorf("DAYS %s CLOCK %d: valid is %t", c.days, c.clock, got)
		}
	}
}
