package exchange

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/parser/command"
)

var timetableLine = regexp.MustCompile(`^\s*(Move|Retreat|Adjust)(?:s:|ments:)? +((?:clock|NEXT) .*)`)

func (t *transfer) takeTimetables() {
	for i, line := range t.mails.Lines {
		if !timetableLine.MatchString(line) {
			continue
		}
		line = t.mails.Unwrapped(i)
		found := timetableLine.FindStringSubmatch(line)
		table := t.g.Record.Settings.Timetable(movemaker.Clock(strings.ToLower(found[1])))
		if listed, ok := readTimetable(*table, strings.Fields(found[2])); ok {
			*table = listed
		} else {
			t.leave("the timetable %q", strings.TrimSpace(line))
		}
	}
}

// readTimetable lays keys and their values over a timetable.
func readTimetable(table record.Timetable, words []string) (_ record.Timetable, ok bool) {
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
		case timetable.Span(&table, key) != nil && notSpan == nil && span >= 0 && span <= game.MaxSpan:
			*timetable.Span(&table, key) = record.Duration(span)
		default:
			return table, false
		}
	}
	return table, len(words) == 0 && table.Next >= record.Duration(time.Second) && timetable.Valid(table)
}

// gives is a change that gives a setting a value.
func gives[T comparable](s game.Setting[T], value T) func(*record.Settings) {
	return func(all *record.Settings) { *s.In(all) = value }
}

// njudgeFlags are njudge's parameters, folded, with what each sets here. Those that
// set nothing are how this judge plays anyway, or are the movemaker's.
func njudgeFlags() map[string]func(*record.Settings) {
	flags := map[string]func(*record.Settings){
		"NMR": gives(game.Lateness, record.NMR), "NONMR": gives(game.Lateness, record.NoNMR), "UNMODERATED": gives(game.Unmoderated, true),
		"NONE": gives(game.Colours, record.NoPress), "NOPRESS": gives(game.Colours, record.NoPress),
		"WHITE": gives(game.Colours, record.White), "GREY": gives(game.Colours, record.Grey),
		"WHITEGREY": gives(game.Colours, record.WhiteGrey), "GREYWHITE": gives(game.Colours, record.GreyWhite),
		"PARTIALMAYBEFAKED": gives(game.Fakes, record.FakeOnRequest), "PARTIALFAKESBROADCAST": gives(game.Fakes, record.AlwaysFake),
		"PARTIALFAKESBROADCASTBYDEFAULT": gives(game.Fakes, record.FakeByDefault),
	}
	for name, setting := range map[string]game.Setting[bool]{
		"GUNBOAT": game.Gunboat, "NOREVEAL": game.NoReveal, "QUIET": game.Quiet, "NOLIST": game.Private, "STRICTGRACE": game.StrictGrace, "STRICTWAIT": game.StrictWait,
		"MANUALPROCESS": game.ManualProcess, "NODIAS": game.NoDIAS, "NOCONCESSIONS": game.NoConceding, "NOPARTIAL": game.NoPartial, "NOLATEPRESS": game.NoLatePress,
		"NOMINORPRESS": game.NoMinorPress, "MUSTORDER": game.MustOrder, "POSTALPRESS": game.PostalPress,
	} {
		flags[name] = gives(setting, true)
	}
	for _, who := range []string{"OBSERVER", "OBSERVERS"} {
		flags[who+"WHITE"], flags[who+"NONE"], flags["NO"+who] = gives(game.ObserverPress, record.ObserversWhite), gives(game.ObserverPress, record.ObserversNone), gives(game.ObserverPress, record.ObserversNone)
	}
	return flags
}

var (
	usualFlag = regexp.MustCompile(`^(ACCESSANYSITE|LEVELANY|MODERATED|DEDICATION10000|LIST|NOPROXY|DIAS|REVEAL|CONCESSIONS|PARTIALALLOWED|NOFAKE|` +
		`MANUALSTART|AUTODISBAND|(HOME|ANY|ONE)CENT\w+|VARIANT\w+|WINNINGCENTERS\d+)$`)
	writtenOffset = regexp.MustCompile(`\d\d:\d\d:\d\d (\S+)$`)
)

func (t *transfer) takeNjudgeSettings() {
	all, flags := &t.g.Record.Settings, njudgeFlags()
	for _, item := range t.mails.Parameters() {
		days, notDays := strconv.Atoi(strings.TrimPrefix(item, "Max Absence: "))
		switch flag := movemaker.Fold(item); {
		case flags[flag] != nil:
			flags[flag](all)
		case notDays == nil && days >= 0 && days <= game.MaxAbsenceDays:
			all.MaxAbsence = days
		case !usualFlag.MatchString(flag):
			t.leave("the setting %q", item)
		}
	}
	t.takeOffset()
}

// takeOffset keeps the time of day of deadlines. njudge names no zone, only its offset.
func (t *transfer) takeOffset() {
	deadline := t.mails.Deadline()
	offset := writtenOffset.FindStringSubmatch(deadline)
	if offset == nil {
		return
	}
	if at, err := time.Parse(wording.ClassicTime, deadline); err == nil && at.In(t.g.Record.Zone()).Format("-0700") == offset[1] {
		return
	}
	if zone, err := command.ParseZone(offset[1]); err == nil {
		t.g.Record.Settings.Zone = record.Zone(zone.String())
	}
	t.leave("the time zone behind %s: the game has %s until the master writes SET ZONE", offset[1], t.g.Record.Zone())
}

// takeOwnSettings finds the value that each line of this judge's list tells, by
// wording every value in turn.
func (t *transfer) takeOwnSettings() {
	lines := t.mails.Lines
	start := slices.IndexFunc(lines, timetableLine.MatchString)
	if start < 0 {
		return
	}
	for _, line := range lines[start:] {
		if line == "" {
			break
		}
		words := strings.Fields(strings.TrimSuffix(line, "."))
		if len(words) > 0 && !t.takeOwnSetting(line, words[len(words)-1]) && !strings.HasSuffix(words[0], ":") { // a timetable or a rule
			t.leave("the setting %q", line)
		}
	}
	if seats := slices.IndexFunc(lines, ownHolder.MatchString); seats >= 4 && lines[seats-3] == "" && !strings.Contains(lines[seats-2], " is a game of ") {
		t.g.Record.Settings.Comment = wording.Excerpt(lines[seats-2], game.MaxComment)
	}
}

func (t *transfer) takeOwnSetting(line, lastWord string) bool {
	g, days := t.g, make([]int, game.MaxAbsenceDays+1)
	for i := range days {
		days[i] = i
	}
	_, notZone := command.ParseZone(lastWord)
	return notZone == nil && takeFrom(game.Zone, g, line, record.Zone(lastWord)) ||
		takeFrom(game.MaxAbsence, g, line, days...) ||
		takeFrom(game.Assignment, g, line, record.ByLot, record.ByEither) ||
		takeFrom(game.Lateness, g, line, record.NMR, record.NoNMR) ||
		takeFrom(game.Colours, g, line, record.Grey, record.WhiteGrey, record.GreyWhite, record.NoPress) ||
		takeFrom(game.Fakes, g, line, record.FakeOnRequest, record.FakeByDefault, record.AlwaysFake) ||
		takeFrom(game.ObserverPress, g, line, record.ObserversWhite, record.ObserversNone) ||
		slices.ContainsFunc([]game.Setting[bool]{
			game.Gunboat, game.NoReveal, game.Quiet, game.Private, game.Unmoderated, game.ManualStart, game.StrictGrace, game.StrictWait, game.ManualProcess, game.NoDIAS, game.NoConceding,
			game.StandIn, game.Suggestions, game.NoPartial, game.NoLatePress, game.NoMinorPress, game.MustOrder, game.PostalPress,
		}, func(s game.Setting[bool]) bool { return takeFrom(s, g, line, true) })
}

// takeFrom gives the setting the one of some values that a line tells, if any.
func takeFrom[T comparable](s game.Setting[T], g *game.Game, line string, values ...T) bool {
	for _, value := range values {
		tried := g.Record.Settings
		if *s.In(&tried) = value; g.Words().Text(wording.Setting(s.Name, tried)) == line {
			g.Record.Settings = tried
			return true
		}
	}
	return false
}
