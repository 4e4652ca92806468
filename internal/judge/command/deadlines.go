package command

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
	syntax "pbem.example/judge/parser/command"
)

// onDate is the handler of a command that takes a date.
func onDate(operation func(*game.Actor, time.Time) (game.Report, error)) inbound.Handler {
	return func(r *request, s statement) error {
		text := s.Args
		if first, rest, _ := strings.Cut(text, " "); slices.Contains([]string{"TO", "FOR", "="}, strings.ToUpper(first)) {
			text = rest
		}
		if text == "" {
			return r.Misused(s)
		}
		at, err := syntax.ParseDate(text, dates(r, r.Game()))
		if err != nil {
			return badDate(err)
		}
		r.Pin(r.Game().RoundUp(at).In(r.Game().Record.Zone()).Format(wording.ClassicTime))
		return r.Report(operation(r.Actor, at))
	}
}

// setZone sets the game's zone for a master, and anyone else's own.
func setZone(r *request, s statement) error {
	zone, err := zoneNamed(r, s.Args)
	switch {
	case err != nil:
		return err
	case !r.Member().Master || r.Actor.For != r.Member() || !r.Proven():
		return r.Report(person.SetZone(r.Actor, zone))
	}
	r.Did(masters)
	return r.Report(game.Zone.Set(r.Actor, record.Zone(zone.String())))
}

func setAbsence(r *request, s statement) error {
	if s.Args == "" {
		return r.Misused(s)
	}
	return opOn(spanNamed, (*game.Actor).SetAbsence)(r, s)
}

func setMaxAbsence(r *request, s statement) error {
	days, err := strconv.Atoi(phrase.FirstWord(s.Args))
	if err != nil {
		days = -1 // whose refusal says what to write
	}
	return r.Report(r.Actor.SetMaxAbsence(days))
}

// A timetableEdit is one key of SET MOVE and the like, with its value.
type timetableEdit struct{ key, value string }

// splitEdits splits "NEXT 2 days DELAY 0.5" at its keys.
func splitEdits(r *request, args string, keys ...string) ([]timetableEdit, error) {
	var edits []timetableEdit
	words := strings.Fields(strings.NewReplacer("=", " ", ", ", " ").Replace(args))
	for i, word := range words {
		last := len(edits) - 1
		// "days" or "min" after a number is its unit, unless it has a value of its own.
		bare := i+1 == len(words) || slices.Contains(keys, movemaker.Fold(words[i+1]))
		unit := bare && (movemaker.Fold(word) == "DAYS" || movemaker.Fold(word) == "MIN") && last >= 0 && strings.ContainsAny(edits[last].value, "0123456789")
		switch {
		case slices.Contains(keys, movemaker.Fold(word)) && !unit:
			edits = append(edits, timetableEdit{key: movemaker.Fold(word)})
		case last < 0:
			return nil, r.Refuse("timetable.key", wording.Facts{Names: keys})
		default:
			edits[last].value = strings.TrimSpace(edits[last].value + " " + word)
		}
	}
	if len(edits) == 0 {
		return nil, r.Refuse("timetable.key", wording.Facts{Names: keys})
	}
	return edits, nil
}

func edit(r *request, table *record.Timetable, e timetableEdit) error {
	switch e.key {
	case "CLOCK", "AT":
		minute, err := strconv.Atoi(e.value)
		for _, layout := range []string{"15:04", "3PM", "3:04PM"} {
			if at, notTime := time.Parse(layout, strings.ToUpper(strings.ReplaceAll(e.value, " ", ""))); notTime == nil {
				minute, err = at.Hour()*60+at.Minute(), nil
			}
		}
		if err != nil || minute >= 24*60 {
			return r.Refuse("timetable.clock", wording.Facts{})
		}
		table.Clock = max(minute, timetable.NoClock)
	case "DAYS":
		if !timetable.ValidDays(e.value) {
			return r.Refuse("timetable.days", wording.Facts{})
		}
		table.Days = e.value
	default:
		span, err := syntax.ParseDuration(e.value, time.Hour)
		if err != nil || span < 0 || span > game.MaxSpan || e.key == "NEXT" && span < time.Second {
			return r.Refuse("timetable.span", wording.Facts{Command: e.key, Text: wording.Excerpt(e.value, 40)})
		}
		*timetable.Span(table, e.key) = record.Duration(span)
	}
	return nil
}

// retime applies edits to the timetables of some clocks.
func retime(r *request, edits map[movemaker.Clock][]timetableEdit) error {
	tables := map[movemaker.Clock]record.Timetable{}
	for _, clock := range record.Clocks() {
		table := *r.Game().Record.Settings.Timetable(clock)
		for _, e := range edits[clock] {
			if err := edit(r, &table, e); err != nil {
				return err
			}
			tables[clock] = table
		}
	}
	return r.Report(r.Actor.SetTimetables(tables))
}

func setTimetable(clock movemaker.Clock) inbound.Handler {
	return func(r *request, s statement) error {
		edits, err := splitEdits(r, s.Args, "NEXT", "CLOCK", "DAYS", "MIN", "DELAY", "GRACE", "WARN")
		if err != nil {
			return err
		}
		return retime(r, map[movemaker.Clock][]timetableEdit{clock: edits})
	}
}

// setTiming is DPjudge's one line for all clocks. There MOVE, RETREAT and ADJUST
// outrank NEXT, and a day in lower case bars only movement deadlines.
func setTiming(r *request, s statement) error {
	given, err := splitEdits(r, s.Args, "NEXT", "MOVE", "RETREAT", "ADJUST", "DAYS", "AT", "GRACE", "WARN", "DELAY")
	if err != nil {
		return err
	}
	edits := map[movemaker.Clock][]timetableEdit{}
	for _, clock := range record.Clocks() {
		var own []timetableEdit
		for _, e := range given {
			named := movemaker.Clock(strings.ToLower(e.key))
			switch {
			case named == clock:
				own = append(own, timetableEdit{"NEXT", e.value})
			case e.key == "DAYS":
				edits[clock] = append(edits[clock], timetableEdit{e.key, dpjudgeDays(e.value, clock)})
			case !slices.Contains(record.Clocks(), named):
				edits[clock] = append(edits[clock], e)
			}
		}
		edits[clock] = append(edits[clock], own...)
	}
	return retime(r, edits)
}

func dpjudgeDays(days string, clock movemaker.Clock) string {
	return strings.ToUpper(strings.Map(func(day rune) rune {
		if clock == movemaker.Move && day >= 'a' && day <= 'z' {
			return '-'
		}
		return day
	}, days))
}
