package game

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

var timetableLine = regexp.MustCompile(`^\s*(Move|Retreat|Adjust)(?:s:|ments:)? +((?:clock|NEXT) .*)`)

func (m *move) takeTimetables() {
	for i, line := range m.mails.Lines {
		if !timetableLine.MatchString(line) {
			continue
		}
		line = m.mails.Unwrapped(i)
		found := timetableLine.FindStringSubmatch(line)
		table := m.g.Record.Settings.Timetable(movemaker.Clock(strings.ToLower(found[1])))
		if listed, ok := readTimetable(*table, strings.Fields(found[2])); ok {
			*table = listed
		} else {
			m.leave("the timetable %q", strings.TrimSpace(line))
		}
	}
}

// readTimetable lays keys and their values over a timetable.
func readTimetable(table record.Timetable, words []string) (_ record.Timetable, ok bool) {
	spans := map[string]*record.Duration{"NEXT": &table.Next, "MIN": &table.Min, "DELAY": &table.Delay, "GRACE": &table.Grace, "WARN": &table.Warn}
	for ; len(words) > 1; words = words[2:] {
		key, value := strings.ToUpper(words[0]), words[1]
		span, notSpan := command.ParseDuration(value, time.Hour)
		minute, notMinute := strconv.Atoi(value)
		if at, notTime := time.Parse("15:04", value); notTime == nil {
			minute, notMinute = at.Hour()*60+at.Minute(), nil
		}
		switch {
		case key == "DAYS":
			table.Days = value
		case key == "CLOCK" && notMinute == nil && minute < 24*60:
			table.Clock = max(minute, timetable.NoClock)
		case spans[key] != nil && notSpan == nil && span >= 0 && span <= MaxSpan:
			*spans[key] = record.Duration(span)
		default:
			return table, false
		}
	}
	return table, len(words) == 0 && table.Next >= record.Duration(time.Second) && timetable.Valid(table)
}

// gives is a change that gives a setting a value.
func (s Setting[T]) gives(value T) func(*settings) {
	return func(all *settings) { *s.field(all) = value }
}

// njudgeFlags are njudge's parameters, folded, with what each sets here. Those that
// set nothing are how this judge plays anyway, or are the movemaker's.
func njudgeFlags() map[string]func(*settings) {
	flags := map[string]func(*settings){
		"NMR": Lateness.gives(record.NMR), "NONMR": Lateness.gives(record.NoNMR), "UNMODERATED": Unmoderated.gives(true),
		"NONE": Colours.gives(record.NoPress), "NOPRESS": Colours.gives(record.NoPress),
		"WHITE": Colours.gives(record.White), "GREY": Colours.gives(record.Grey),
		"WHITEGREY": Colours.gives(record.WhiteGrey), "GREYWHITE": Colours.gives(record.GreyWhite),
		"PARTIALMAYBEFAKED": Fakes.gives(record.FakeOnRequest), "PARTIALFAKESBROADCAST": Fakes.gives(record.AlwaysFake),
		"PARTIALFAKESBROADCASTBYDEFAULT": Fakes.gives(record.FakeByDefault),
	}
	for name, setting := range map[string]Setting[bool]{
		"GUNBOAT": Gunboat, "NOREVEAL": NoReveal, "QUIET": Quiet, "NOLIST": Private, "STRICTGRACE": StrictGrace, "STRICTWAIT": StrictWait,
		"MANUALPROCESS": ManualProcess, "NODIAS": NoDIAS, "NOCONCESSIONS": NoConceding, "NOPARTIAL": NoPartial, "NOLATEPRESS": NoLatePress,
		"NOMINORPRESS": NoMinorPress, "MUSTORDER": MustOrder, "POSTALPRESS": PostalPress,
	} {
		flags[name] = setting.gives(true)
	}
	for _, who := range []string{"OBSERVER", "OBSERVERS"} {
		flags[who+"WHITE"], flags[who+"NONE"], flags["NO"+who] = ObserverPress.gives(record.ObserversWhite), ObserverPress.gives(record.ObserversNone), ObserverPress.gives(record.ObserversNone)
	}
	return flags
}

var (
	usualFlag = regexp.MustCompile(`^(ACCESSANYSITE|LEVELANY|MODERATED|DEDICATION10000|LIST|NOPROXY|DIAS|REVEAL|CONCESSIONS|PARTIALALLOWED|NOFAKE|` +
		`MANUALSTART|AUTODISBAND|(HOME|ANY|ONE)CENT\w+|VARIANT\w+|WINNINGCENTERS\d+)$`)
	writtenOffset = regexp.MustCompile(`\d\d:\d\d:\d\d (\S+)$`)
)

func (m *move) takeNjudgeSettings() {
	all, flags := &m.g.Record.Settings, njudgeFlags()
	for _, item := range m.mails.Parameters() {
		days, notDays := strconv.Atoi(strings.TrimPrefix(item, "Max Absence: "))
		switch flag := movemaker.Fold(item); {
		case flags[flag] != nil:
			flags[flag](all)
		case notDays == nil && days >= 0 && days <= maxAbsenceDays:
			all.MaxAbsence = days
		case !usualFlag.MatchString(flag):
			m.leave("the setting %q", item)
		}
	}
	m.takeOffset()
}

// takeOffset keeps the time of day of deadlines. njudge names no zone, only its offset.
func (m *move) takeOffset() {
	deadline := m.mails.Deadline()
	offset := writtenOffset.FindStringSubmatch(deadline)
	if offset == nil {
		return
	}
	if at, err := time.Parse(wording.ClassicTime, deadline); err == nil && at.In(m.g.Record.Zone()).Format("-0700") == offset[1] {
		return
	}
	if zone, err := command.ParseZone(offset[1]); err == nil {
		m.g.Record.Settings.Zone = record.Zone(zone.String())
	}
	m.leave("the time zone behind %s: the game has %s until the master writes SET ZONE", offset[1], m.g.Record.Zone())
}

// takeOwnSettings finds the value that each line of this judge's list tells, by
// wording every value in turn.
func (m *move) takeOwnSettings() {
	lines := m.mails.Lines
	start := slices.IndexFunc(lines, timetableLine.MatchString)
	if start < 0 {
		return
	}
	for _, line := range lines[start:] {
		if line == "" {
			break
		}
		words := strings.Fields(strings.TrimSuffix(line, "."))
		if len(words) > 0 && !m.takeOwnSetting(line, words[len(words)-1]) && !strings.HasSuffix(words[0], ":") { // a timetable or a rule
			m.leave("the setting %q", line)
		}
	}
	if seats := slices.IndexFunc(lines, ownHolder.MatchString); seats >= 4 && lines[seats-3] == "" && !strings.Contains(lines[seats-2], " is a game of ") {
		m.g.Record.Settings.Comment = wording.Excerpt(lines[seats-2], maxComment)
	}
}

func (m *move) takeOwnSetting(line, lastWord string) bool {
	g, days := m.g, make([]int, maxAbsenceDays+1)
	for i := range days {
		days[i] = i
	}
	_, notZone := command.ParseZone(lastWord)
	return notZone == nil && Zone.takeFrom(g, line, record.Zone(lastWord)) ||
		maxAbsence.takeFrom(g, line, days...) ||
		Assignment.takeFrom(g, line, record.ByLot, record.ByEither) ||
		Lateness.takeFrom(g, line, record.NMR, record.NoNMR) ||
		Colours.takeFrom(g, line, record.Grey, record.WhiteGrey, record.GreyWhite, record.NoPress) ||
		Fakes.takeFrom(g, line, record.FakeOnRequest, record.FakeByDefault, record.AlwaysFake) ||
		ObserverPress.takeFrom(g, line, record.ObserversWhite, record.ObserversNone) ||
		slices.ContainsFunc([]Setting[bool]{
			Gunboat, NoReveal, Quiet, Private, Unmoderated, ManualStart, StrictGrace, StrictWait, ManualProcess, NoDIAS, NoConceding,
			StandIn, Suggestions, NoPartial, NoLatePress, NoMinorPress, MustOrder, PostalPress,
		}, func(s Setting[bool]) bool { return s.takeFrom(g, line, true) })
}

// takeFrom gives the setting the one of some values that a line tells, if any.
func (s Setting[T]) takeFrom(g *Game, line string, values ...T) bool {
	for _, value := range values {
		tried := g.Record.Settings
		if *s.field(&tried) = value; g.text(wording.Setting(s.Name, tried)) == line {
			g.Record.Settings = tried
			return true
		}
	}
	return false
}
