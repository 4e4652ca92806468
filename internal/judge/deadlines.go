package judge

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"pbem.example/judge/internal/judge/timetable"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

// dates is the context in which the visitor's dates about a game are read.
func (v *visit) dates(g *game) command.DateContext {
	c := command.DateContext{Now: v.now, Zone: g.Zone(), DefaultTime: 23*time.Hour + 30*time.Minute}
	if g == v.g {
		c.Zone = g.zoneOf(v.member)
	}
	if clock := g.Settings.Timetable(g.Phase.Clock).Clock; clock >= 0 {
		c.DefaultTime = time.Duration(clock) * time.Minute
	}
	return c
}

func (v *visit) badDate(err error) error {
	fault, ok := errors.AsType[*command.DateError](err)
	if !ok {
		return err
	}
	return v.refuse(wording("date."+fault.Fault), facts{Text: excerpt(fault.Text, 60), Names: fault.Readings})
}

// futureDate reads a date that is to come, and within a year.
func (v *visit) futureDate(s command.Statement) (time.Time, error) {
	text := s.Args
	if first, rest, _ := strings.Cut(text, " "); slices.Contains([]string{"TO", "FOR", "="}, strings.ToUpper(first)) {
		text = rest
	}
	at, err := command.ParseDate(text, v.dates(v.g))
	switch {
	case text == "":
		return at, v.misused(s)
	case err != nil:
		return at, v.badDate(err)
	case !at.After(v.now):
		return at, v.refuse("date.past", facts{When: spellTime(at.Truncate(time.Second), v.g.zoneOf(v.member))})
	case at.Sub(v.now) > maxTimetableSpan:
		return at, v.refuse("date.beyond", facts{When: spellTime(at.Truncate(time.Second), v.g.zoneOf(v.member))})
	}
	return v.tidy(at), nil
}

// pinned spells out a command's date, so that one that waits for a second's
// word means the same when it is given.
func (v *visit) pinned(s command.Statement, at time.Time) command.Statement {
	s.Args = at.In(v.g.Zone()).Format(classicTime)
	s.Line = s.Name + " " + s.Args
	return s
}

func setDeadline(v *visit, s command.Statement) error {
	g := v.g
	at, err := v.futureDate(s)
	if err != nil || at.Before(g.Timing.Deadline) && v.awaitsSecond(v.pinned(s, at)) {
		return err
	}
	f := facts{When: g.spellTime(at)}
	if sooner := g.Timing.Deadline.Sub(at); sooner > 0 {
		f.Text = v.spellSpan(sooner)
	}
	g.setDeadline(at)
	f.Until, f.Yes = g.spellTime(g.Timing.Grace), g.Timing.Grace.After(at)
	v.publish("deadline.set", f)
	return nil
}

func setGrace(v *visit, s command.Statement) error {
	g := v.g
	at, err := v.futureDate(s)
	switch {
	case err != nil:
		return err
	case at.Before(g.Timing.Deadline):
		return v.refuse("grace.early", facts{When: g.spellTime(g.Timing.Deadline)})
	case at.Before(g.Timing.Grace) && v.awaitsSecond(v.pinned(s, at)):
		return nil
	}
	g.Timing.Grace, g.Timing.GivenUp = at, false
	v.publish("grace.set", facts{When: g.spellTime(at)})
	return nil
}

func setStart(v *visit, s command.Statement) error {
	g := v.g
	at, err := v.futureDate(s)
	if err != nil {
		return err
	}
	g.Settings.Start = at
	if g.Stage == record.Running && g.Timing.Deadline.Before(at) {
		g.setDeadline(at)
	}
	v.publish("start.set", facts{When: g.spellTime(at)})
	return nil
}

// setZone sets the game's zone for a master, and anyone else's own.
func setZone(v *visit, s command.Statement) error {
	if !v.member.Master || v.actor != v.member || v.proof == byAddress {
		return setOwnZone(v, s)
	}
	zone, err := command.ParseZone(s.Args)
	if err != nil {
		return v.badDate(err)
	}
	v.g.Settings.Zone = record.Zone(zone.String())
	v.effects |= masters
	v.settingChanged("zone")
	return nil
}

func clocks() []movemaker.Clock {
	return []movemaker.Clock{movemaker.Move, movemaker.Retreat, movemaker.Adjust}
}

// A timetableEdit is one key of SET MOVE and the like, with its value.
type timetableEdit struct{ key, value string }

// edits splits "NEXT 2 days DELAY 0.5" at its keys.
func (v *visit) edits(args string, keys ...string) ([]timetableEdit, error) {
	var edits []timetableEdit
	words := strings.Fields(strings.NewReplacer("=", " ", ", ", " ").Replace(args))
	for i, word := range words {
		last := len(edits) - 1
		// "days" or "min" after a number is its unit, unless it has a value of its own.
		bare := i+1 == len(words) || slices.Contains(keys, fold(words[i+1]))
		unit := bare && (fold(word) == "DAYS" || fold(word) == "MIN") && last >= 0 && strings.ContainsAny(edits[last].value, "0123456789")
		switch {
		case slices.Contains(keys, fold(word)) && !unit:
			edits = append(edits, timetableEdit{key: fold(word)})
		case last < 0:
			return nil, v.refuse("timetable.key", facts{Names: keys})
		default:
			edits[last].value = strings.TrimSpace(edits[last].value + " " + word)
		}
	}
	if len(edits) == 0 {
		return nil, v.refuse("timetable.key", facts{Names: keys})
	}
	return edits, nil
}

func (v *visit) edit(table *record.Timetable, e timetableEdit) error {
	switch e.key {
	case "CLOCK", "AT":
		minute, err := strconv.Atoi(e.value)
		for _, layout := range []string{"15:04", "3PM", "3:04PM"} {
			if at, notTime := time.Parse(layout, strings.ToUpper(strings.ReplaceAll(e.value, " ", ""))); notTime == nil {
				minute, err = at.Hour()*60+at.Minute(), nil
			}
		}
		if err != nil || minute >= 24*60 {
			return v.refuse("timetable.clock", facts{})
		}
		table.Clock = max(minute, timetable.NoClock)
	case "DAYS":
		if !timetable.ValidDays(e.value) {
			return v.refuse("timetable.days", facts{})
		}
		table.Days = e.value
	default:
		span, err := command.ParseDuration(e.value, time.Hour)
		if err != nil || span < 0 || span > maxTimetableSpan || e.key == "NEXT" && span < time.Second {
			return v.refuse("timetable.span", facts{Command: e.key, Text: excerpt(e.value, 40)})
		}
		spans := map[string]*record.Duration{
			"NEXT": &table.Next, "MIN": &table.Min, "DELAY": &table.Delay, "GRACE": &table.Grace, "WARN": &table.Warn,
		}
		*spans[e.key] = record.Duration(span)
	}
	return nil
}

// retime applies edits to some clocks, all or none, and announces the result.
func (v *visit) retime(s command.Statement, edits map[movemaker.Clock][]timetableEdit) error {
	g, settings := v.g, v.g.Settings
	shortened := false
	for _, clock := range clocks() {
		for _, e := range edits[clock] {
			if err := v.edit(settings.Timetable(clock), e); err != nil {
				return err
			}
		}
		if !timetable.Valid(*settings.Timetable(clock)) {
			return v.refuse("timetable.never", facts{})
		}
		shortened = shortened || settings.Timetable(clock).Next < g.Settings.Timetable(clock).Next
	}
	if shortened && v.awaitsSecond(s) {
		return nil
	}
	g.Settings, g.Timing.Retimed = settings, g.Stage == record.Running
	for _, clock := range clocks() {
		if edits[clock] != nil {
			v.publish("timetable.set", facts{Text: g.timetableLine(clock), Yes: g.Stage == record.Running})
		}
	}
	return nil
}

func setTimetable(v *visit, s command.Statement) error {
	clock := movemaker.Adjust
	for _, c := range clocks() {
		if strings.Contains(s.Name, strings.ToUpper(string(c))) {
			clock = c
		}
	}
	edits, err := v.edits(s.Args, "NEXT", "CLOCK", "DAYS", "MIN", "DELAY", "GRACE", "WARN")
	if err != nil {
		return err
	}
	return v.retime(s, map[movemaker.Clock][]timetableEdit{clock: edits})
}

// setTiming is DPjudge's one line for all clocks. There MOVE, RETREAT and ADJUST
// outrank NEXT, and a day in lower case bars only movement deadlines.
func setTiming(v *visit, s command.Statement) error {
	given, err := v.edits(s.Args, "NEXT", "MOVE", "RETREAT", "ADJUST", "DAYS", "AT", "GRACE", "WARN", "DELAY")
	if err != nil {
		return err
	}
	edits := map[movemaker.Clock][]timetableEdit{}
	for _, clock := range clocks() {
		var own []timetableEdit
		for _, e := range given {
			named := movemaker.Clock(strings.ToLower(e.key))
			switch {
			case named == clock:
				own = append(own, timetableEdit{"NEXT", e.value})
			case e.key == "DAYS":
				edits[clock] = append(edits[clock], timetableEdit{e.key, dpjudgeDays(e.value, clock)})
			case !slices.Contains(clocks(), named):
				edits[clock] = append(edits[clock], e)
			}
		}
		if edits[clock] = append(edits[clock], own...); edits[clock] == nil {
			delete(edits, clock)
		}
	}
	return v.retime(s, edits)
}

func dpjudgeDays(days string, clock movemaker.Clock) string {
	return strings.ToUpper(strings.Map(func(day rune) rune {
		if clock == movemaker.Move && day >= 'a' && day <= 'z' {
			return '-'
		}
		return day
	}, days))
}

// timetableLine gives a timetable as a master would set it.
func (g *game) timetableLine(clock movemaker.Clock) string {
	t := g.Settings.Timetable(clock)
	parts := []string{"NEXT " + spellSetting(t.Next), "DELAY " + spellSetting(t.Delay)}
	if t.Min > 0 {
		parts = append(parts, "MIN "+spellSetting(t.Min))
	}
	if t.Grace > 0 {
		parts = append(parts, "GRACE "+spellSetting(t.Grace))
	}
	if t.Warn != defaultSettings(time.UTC).Move.Warn {
		parts = append(parts, "WARN "+spellSetting(t.Warn))
	}
	if t.Clock >= 0 {
		parts = append(parts, "CLOCK "+time.Time{}.Add(time.Duration(t.Clock)*time.Minute).Format("15:04"))
	}
	if t.Days != "" {
		parts = append(parts, "DAYS "+t.Days)
	}
	return g.word("timetable", facts{Text: string(clock), Names: parts})
}
