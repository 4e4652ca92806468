package command_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pbem.example/judge/parser/command"
)

// inBerlin is Friday 25 December 2026, 12:00.
func inBerlin(t testing.TB) command.DateContext {
	t.Helper()
	zone, err := command.ParseZone("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	return command.DateContext{Now: time.Date(2026, 12, 25, 12, 0, 0, 0, zone), Zone: zone, DefaultTime: 23*time.Hour + 30*time.Minute}
}

// outcome spells a result, or the fault with its readings.
func outcome(result string, err error) string {
	if fault, ok := errors.AsType[*command.DateError](err); ok {
		return strings.Join(append([]string{string(fault.Fault)}, fault.Readings...), "|")
	}
	if err != nil {
		return err.Error()
	}
	return result
}

const shown = "2006-01-02 15:04"

func TestDates(t *testing.T) {
	c := inBerlin(t)
	for want, texts := range map[string][]string{
		"2027-01-05 18:00": {
			"2027-01-05 18:00", "2027-01-05T18:00", "2027-01-05T17:00:00Z", "2027-01-05T12:00:00.000-05:00", "20270105T180000",
			"January 5 6:00pm", "5 Jan 2027 18:00", "18:00 2027 JAN 5", "Tue, 5 Jan 2027 18:00:00 +0100 (CET)", "Jan. 5th, 6 p.m.",
			"Tue Jan 5 2027 17:00:00 +0000", "Tue 5 Jan 2027, 18:00 CET", "5.1.2027 18.00", "5-Jan-27 18h", "jan 5 1800", "Jan-5-2027 6pm",
			"Jan 5 noon EST", "Jan 5 9am Pacific Standard Time", "Jan 5 12 noon america/new_york", "Jan 5 at 9am Los Angeles time", "Jan 5 22:30 UTC+5:30", "5 18:00",
			"on the 5th at 6 in the evening", "Jan 5 at 6 pm", "Jan\u00a05, 6:00\u202fPM", "Jan 5 - 18:00", "5Jan 18:00", "Jan 5 @ 18:00 (CET)",
		},
		"2027-01-05 12:00": {"5th of Jan at noon", "Jan 5 12pm"},
		"2027-01-05 00:00": {"Jan 5 12am", "Jan 4 24:00", "Jan 4 night at midnight"},
		"2027-01-01 18:00": {"Friday 18:00", "fri 6pm", "next Friday 18:00", "Friday 1800", "1/1 18:00"},
		"2026-12-29 23:30": {"Tue", "tues", "29", "29th", "12/29", "29/12/2026", "29.12.", "29.12", "12-29-26"},
		"2027-01-15 23:30": {"15", "Fri 15"},
		"2026-12-25 23:30": {"25.12.2026", "today", "tonight", "Dec 25", "25"},
		"2026-12-25 21:00": {"21:00", "9pm", "tonight at 9", "tonight 9", "at 21"},
		"2026-12-26 06:00": {"6:00", "tomorrow 6am", "+18h", "in 18 hours"},
		"2026-12-26 00:00": {"midnight", "midnight tonight"},
		"2026-12-27 12:00": {"+2d", "in 2 days", "+ 48 H", "two days from now"},
		"2026-12-27 00:00": {"+1d12h", "+1.5d", "in 1 day and 12 hours"},
		"2026-12-25 13:30": {"+90m", "+1h30", "now + 1:30"},
		"2026-12-25 12:00": {"now", "+5s"},
		"2026-12-18 12:00": {"a week ago"},
		"2027-04-04 12:00": {"+100d"},
		"2027-03-28 03:30": {"28 Mar 2027 01:30 UTC", "28 Mar 3:30 CEST"},
		"2027-10-31 02:30": {"31 Oct 2027 02:30 CEST", "31 Oct 2027 02:30 CET", "31 Oct 2027 02:30 +0100"},

		"ambiguous|1 Feb 2027|2 Jan 2027":                                        {"01/02/2027", "1/2"},
		"ambiguous|31 Oct 2027 02:30 +0200|31 Oct 2027 02:30 +0100":              {"31 Oct 2027 2:30"},
		"ambiguous|5 Jan 2027 00:00|5 Jan 2027 23:59":                            {"Jan 5 midnight"},
		"ambiguous|5 Jan 2027 06:00|5 Jan 2027 18:00":                            {"Jan 5 at 6", "6 o'clock Jan 5"},
		"ambiguous|26 Dec 2026|2 Jan 2027":                                       {"next Saturday"},
		"ambiguous|+2h|+2d":                                                      {"+2"},
		"ambiguous|5 Jul 2027 18:00 UTC-05:00|5 Jul 2027 18:00 America/New_York": {"5 Jul 2027 18:00 EST"},
		"ambiguous|5 Jan 2027 18:00 Asia/Kolkata|5 Jan 2027 18:00 Asia/Jerusalem|5 Jan 2027 18:00 Europe/Dublin": {"Jan 5 18:00 IST"},

		"impossible":                         {"Feb 30", "29 Feb 2027", "Jan 5 25:00", "Jan 5 18:61", "2027-13-01", "32", "Jan 5 14am", "+99999d"},
		"impossible|28 Mar 2027 03:30 +0200": {"28 Mar 2:30"},
		"impossible|5 Jan 2027|4 Jan 2027":   {"Mon Jan 5"},
		"too_far|24 Dec 2027":                {"Dec 24"},
		"too_far|29 Feb 2028":                {"Feb 29"},
		"unknown_zone":                       {"Jan 5 18:00 XYZ", "Jan 5 Europe/Atlantis", "18:00 +2500"},
		"unreadable":                         {"", "soon", "January", "2027", "Jan 5 6", "Janvier 5", "next week", "+2 fortnights", "Jan Feb 5", "½", strings.Repeat("5 ", 200)},
	} {
		for _, text := range texts {
			at, err := command.ParseDate(text, c)
			if got := outcome(at.Format(shown), err); got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}

func TestPastDates(t *testing.T) {
	c := inBerlin(t)
	c.Past, c.DefaultTime = true, 0
	for text, want := range map[string]string{
		"Dec 1": "2026-12-01 00:00", "Friday": "2026-12-18 00:00", "Thu": "2026-12-24 00:00", "31": "2026-10-31 00:00", "18:00": "2026-12-24 18:00",
	} {
		if at, err := command.ParseDate(text, c); outcome(at.Format(shown), err) != want {
			t.Errorf("%q is %v, %v, want %s", text, at, err, want)
		}
	}
}

func TestPrintedDatesReadBack(t *testing.T) {
	c := inBerlin(t)
	for _, name := range []string{"Europe/Dublin", "Asia/Kolkata", "America/Chicago", "America/Santiago", "Asia/Kathmandu", "Asia/Manila", "Australia/Lord_Howe", "UTC", "-0330"} {
		var err error
		if c.Zone, err = command.ParseZone(name); err != nil {
			t.Fatal(err)
		}
		for at := c.Now.In(c.Zone); at.Year() < 2028; at = at.Add(173 * time.Hour) {
			for _, layout := range []string{"Mon Jan 2 2006 15:04:05 -0700", "Mon 2 Jan 2006, 15:04 MST", time.RFC3339} {
				if got, err := command.ParseDate(at.Format(layout), c); err != nil || !got.Equal(at) {
					t.Fatalf("in %s, %q is %v, %v", name, at.Format(layout), got, err)
				}
			}
		}
	}
}

func TestSpans(t *testing.T) {
	c := inBerlin(t)
	for want, texts := range map[string][]string{
		"2027-01-05 00:00 2027-01-12 23:59": {
			"Jan 5 TO Jan 12", "Jan 5-12", "5–12 January", "from 5 Jan until 12 Jan", "2027-01-05 - 2027-01-12", "2027-01-05..2027-01-12",
			"Jan 5-Jan 12", "5 to 12 Jan 2027", "between Jan 5 and 12 inclusive", "5.1.2027-12.1.2027", "2027-01-05-2027-01-12",
		},
		"2027-01-05 00:00 2027-01-05 23:59": {"Jan 5", "2027-01-05", "Jan 5 to Jan 5"},
		"2026-12-25 00:00 2026-12-25 23:59": {"today", "Dec 25"},
		"2026-12-26 00:00 2026-12-26 23:59": {"tomorrow"},
		"2026-12-25 00:00 2026-12-26 23:59": {"today to tomorrow"},
		"2026-12-28 00:00 2027-01-03 23:59": {"Dec 28 - Jan 3", "28 to 3 Jan 2027", "Mon-Sun", "28 Dec 2026 to 3"},
		"2026-12-20 00:00 2027-01-03 23:59": {"Dec 20 to Jan 3"},
		"2026-12-25 12:00 2027-01-03 23:59": {"until Jan 3"},
		"2027-01-05 14:00 2027-01-06 09:00": {"Jan 5 2pm to Jan 6 9am"},
		"2027-03-27 00:00 2027-03-28 23:59": {"Mar 27-28"},
		"2027-01-05 06:00 2027-01-06 05:59": {"Jan 5 America/New_York"},
		"impossible":                        {"Jan 12 to Jan 5", "2027-01-12 to 2027-01-05", "Feb 27 to Feb 30"},
		"too_far|5 Jul 2027":                {"Jul 5 to Jul 12"},
		"unreadable":                        {"", "Jan 5 to", "a while"},
	} {
		for _, text := range texts {
			from, to, err := command.ParseSpan(text, c)
			if got := outcome(from.Format(shown)+" "+to.Format(shown), err); got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}

func TestDurations(t *testing.T) {
	for want, texts := range map[string][]string{
		"71h0m0s":    {"71", "2d 23h"},
		"30m0s":      {"0.5", ".5", "0,5", "30M", "half an hour", "0:30"},
		"1h30m0s":    {"90m", "1.5 hours", "1h30m", "+90 min"},
		"168h0m0s":   {"1W", "7D", "a week", "7 days."},
		"0s":         {"0"},
		"unreadable": {"", "-1", "soon", "3 months", "1,000", "1e3", "NaN"},
		"impossible": {"99999999999999999999", "600w"},
	} {
		for _, text := range texts {
			d, err := command.ParseDuration(text, time.Hour)
			if got := outcome(d.String(), err); got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}

func TestZones(t *testing.T) {
	for want, texts := range map[string][]string{
		"America/New_York": {"america/new_york", "AMERICA/NEW YORK", "new york", "EST", "Eastern time"},
		"UTC":              {"utc", "GMT", "Z", "+0000"},
		"UTC+05:30":        {"+0530", "UTC+5:30", "UTC+05:30"},
		"UTC-08:00":        {"-8", "GMT−8"},
		"unknown_zone":     {"", "Local", "Mars/Olympus", "../etc/passwd", "+15", "Europe"},

		"ambiguous|America/Chicago|Asia/Shanghai": {"CST"},
	} {
		for _, text := range texts {
			zone, err := command.ParseZone(text)
			if got := outcome(zone.String(), err); got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}

func TestEveryIANANameInLowerCase(t *testing.T) {
	root, _ := exec.Command("go", "env", "GOROOT").Output()
	names, err := zip.OpenReader(filepath.Join(strings.TrimSpace(string(root)), "lib", "time", "zoneinfo.zip"))
	if err != nil {
		t.Skip("this Go has no list of zones:", err)
	}
	defer names.Close()
	for _, file := range names.File {
		zone, err := command.ParseZone(strings.ToLower(file.Name))
		if err != nil || strings.Contains(file.Name, "/") && zone.String() != file.Name {
			t.Errorf("%s is %v, %v", file.Name, zone, err)
		}
	}
}

func FuzzDates(f *testing.F) {
	for _, seed := range []string{"Jan 5 6:00pm EST", "01/02/2027", "+1d12h", "Jan 5-12", "next sat at 6", "31 Oct 2027 2:30", "UTC+2"} {
		f.Add(seed)
	}
	c := inBerlin(f)
	f.Fuzz(func(t *testing.T, text string) {
		at, err := command.ParseDate(text, c)
		if fault, ok := errors.AsType[*command.DateError](err); ok {
			if fault.Fault == command.Ambiguous && len(slices.Compact(fault.Readings)) < 2 {
				t.Errorf("ambiguous with readings %q", fault.Readings)
			}
		} else if err != nil || at.IsZero() {
			t.Errorf("date %v, %v", at, err)
		}
		if from, to, err := command.ParseSpan(text, c); err == nil && to.Before(from) {
			t.Errorf("span from %v to %v", from, to)
		}
		if d, _ := command.ParseDuration(text, time.Hour); d < 0 {
			t.Errorf("duration %v", d)
		}
		if zone, err := command.ParseZone(text); err == nil {
			if again, err := command.ParseZone(zone.String()); err != nil || again.String() != zone.String() {
				t.Errorf("zone %v reads back as %v, %v", zone, again, err)
			}
		}
	})
}

func ExampleParseDate() {
	c := command.DateContext{Now: time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)}
	fmt.Println(command.ParseDate("January 5 6:00pm Europe/Paris", c))
	_, err := command.ParseDate("01/02/2027", c)
	fmt.Println(err)
	// Output:
	// 2027-01-05 17:00:00 +0000 UTC <nil>
	// "01/02/2027": ambiguous (write 1 Feb 2027 or 2 Jan 2027)
}
