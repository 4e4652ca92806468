package game

import (
	"cmp"
	"slices"
	"time"

	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
)

func defaultSettings(zone *time.Location) record.Settings {
	table := func(next time.Duration) record.Timetable {
		return record.Timetable{
			Next: record.Duration(next), Delay: record.Duration(30 * time.Minute),
			Warn: record.Duration(8 * time.Hour), Clock: timetable.NoClock,
		}
	}
	return record.Settings{
		Move: table(72 * time.Hour), Retreat: table(24 * time.Hour), Adjust: table(24 * time.Hour),
		Zone: record.Zone(zone.String()), MaxAbsence: 15,
	}
}

// A Setting is one thing that a master chooses. The wording "setting.<Name>" tells
// the value in force.
type Setting[T comparable] struct {
	Name  wording.Name
	Right Right
	field func(*settings) *T
}

type settings = record.Settings

// The settings. None of them is ever assigned to.
var (
	Zone          = Setting[record.Zone]{"zone", Masters, func(s *settings) *record.Zone { return &s.Zone }}
	MaxAbsence    = Setting[int]{"max_absence", Setters | UntilOver, func(s *settings) *int { return &s.MaxAbsence }}
	Gunboat       = Setting[bool]{"gunboat", Setters | WhileForming, func(s *settings) *bool { return &s.Gunboat }}
	NoReveal      = Setting[bool]{"reveal", Masters, func(s *settings) *bool { return &s.NoReveal }}
	Quiet         = Setting[bool]{"quiet", Setters | UntilOver, func(s *settings) *bool { return &s.Quiet }}
	Private       = Setting[bool]{"private", Setters, func(s *settings) *bool { return &s.Private }}
	Unmoderated   = Setting[bool]{"moderated", Masters | UntilOver, func(s *settings) *bool { return &s.Unmoderated }}
	ManualStart   = Setting[bool]{"manual_start", Setters | WhileForming, func(s *settings) *bool { return &s.ManualStart }}
	Assignment    = Setting[record.Assignment]{"assignment", Setters | WhileForming, func(s *settings) *record.Assignment { return &s.Assignment }}
	Lateness      = Setting[record.Lateness]{"lateness", Setters | UntilOver, func(s *settings) *record.Lateness { return &s.Lateness }}
	StrictGrace   = Setting[bool]{"strict_grace", Setters | UntilOver, func(s *settings) *bool { return &s.StrictGrace }}
	StrictWait    = Setting[bool]{"strict_wait", Setters | UntilOver, func(s *settings) *bool { return &s.StrictWait }}
	ManualProcess = Setting[bool]{"manual_process", Setters | UntilOver, func(s *settings) *bool { return &s.ManualProcess }}
	NoDIAS        = Setting[bool]{"dias", Setters | UntilOver, func(s *settings) *bool { return &s.NoDIAS }}
	NoConceding   = Setting[bool]{"concessions", Setters | UntilOver, func(s *settings) *bool { return &s.NoConcessions }}
	StandIn       = Setting[bool]{"standin", Setters | UntilOver, func(s *settings) *bool { return &s.StandIn }}
	Suggestions   = Setting[bool]{"suggestions", Setters | UntilOver, func(s *settings) *bool { return &s.Suggest }}
	Colours       = Setting[record.Colours]{"colours", Setters | UntilOver, func(s *settings) *record.Colours { return &s.Press.Colours }}
	NoPartial     = Setting[bool]{"partial", Setters | UntilOver, func(s *settings) *bool { return &s.Press.NoPartial }}
	Fakes         = Setting[record.Fakes]{"fakes", Setters | UntilOver, func(s *settings) *record.Fakes { return &s.Press.Fakes }}
	ObserverPress = Setting[record.ObserverPress]{"observers", Setters | UntilOver, func(s *settings) *record.ObserverPress { return &s.Press.Observers }}
	NoLatePress   = Setting[bool]{"late_press", Setters | UntilOver, func(s *settings) *bool { return &s.Press.NoLate }}
	NoMinorPress  = Setting[bool]{"minor_press", Setters | UntilOver, func(s *settings) *bool { return &s.Press.NoMinor }}
	MustOrder     = Setting[bool]{"must_order", Setters | UntilOver, func(s *settings) *bool { return &s.Press.MustOrder }}
	PostalPress   = Setting[bool]{"postal_press", Setters | UntilOver, func(s *settings) *bool { return &s.Press.Postal }}
)

// In finds the setting among all of them.
func (s Setting[T]) In(all *record.Settings) *T { return s.field(all) }

// Set gives the setting a value in the actor's game.
func (s Setting[T]) Set(a *Actor, value T) (Report, error) {
	if err := a.May(s.Right); err != nil {
		return nil, err
	}
	r := a.Game.Record
	before, after := r.Settings, r.Settings
	*s.field(&after) = value
	if err := a.changeSettings(after); err != nil {
		return nil, err
	}
	report := a.Publish(wording.Setting(s.Name, a.Game.Record.Settings))
	if !before.Gunboat && r.Settings.Gunboat {
		report = append(report, a.unseatPlayers()...)
	}
	return report, nil
}

// changeSettings replaces the settings, unless a player would gain by that on their own word.
func (a *Actor) changeSettings(after record.Settings) error {
	r := a.Game.Record
	// People joined on the promise that they would not be shown.
	unmasks := r.Settings.Gunboat && (!after.Gunboat || r.Settings.NoReveal && !after.NoReveal)
	// In a quiet game, press goes to a seat's new player and its writer is not told. Other rules for
	// press may sign a letter that is being written, or stop a rival's.
	gains := timetable.Hastens(r.Settings, after) || after.Quiet && !r.Settings.Quiet || after.Press != r.Settings.Press
	if unmasks && a.actsAlone() || r.Stage == record.Running && gains && a.lacksSecond() {
		return NeedsSecond
	}
	r.Settings = after
	return nil
}

// unseatPlayers leaves to a new deal the seats that were chosen, kept or dealt in the open,
// unless the actor alone has come so far. The wishes that led to those seats would do so again.
func (a *Actor) unseatPlayers() Report {
	r := a.Game.Record
	guests := slice.Filter(r.Members, func(m *record.Member) bool { return m.Invited && m.Invitation.Seat != "" })
	if len(guests) == 0 && (len(r.Players()) == 1 && a.Member.Playing || !slices.ContainsFunc(r.Seats, func(seat *record.Seat) bool { return seat.Player != 0 })) {
		return nil
	}
	for _, guest := range guests {
		guest.Invitation.Seat = ""
	}
	for _, seat := range r.Seats {
		if m := r.Member(seat.Player); m != nil {
			m.Seat, m.Preference, seat.Player = "", nil, 0
		}
	}
	r.Redeals++
	return a.Publish(wording.Of("gunboat.unseated", struct{}{}))
}

func (s Setting[T]) differs(a, b *settings) (wording.Name, bool) {
	return s.Name, *s.field(a) != *s.field(b)
}

func (s Setting[T]) take(a *Actor, from *settings) {
	if value := *s.field(from); value != *s.field(&a.Game.Record.Settings) {
		_, _ = s.Set(a, value)
	}
}

// TakeChanges changes each [Setting] as it has changed elsewhere, if the actor may set it.
func (a *Actor) TakeChanges(before, after record.Settings) {
	for _, setting := range allSettings() {
		if _, differs := setting.differs(&before, &after); differs {
			setting.take(a, &after)
		}
	}
}

// anySetting is a [Setting] of whatever type.
type anySetting interface {
	differs(a, b *settings) (wording.Name, bool)
	take(a *Actor, from *settings)
}

func allSettings() []anySetting {
	return []anySetting{
		Zone, MaxAbsence, Gunboat, NoReveal, Quiet, Private, Unmoderated, ManualStart, Assignment, Lateness, StrictGrace, StrictWait, ManualProcess,
		NoDIAS, NoConceding, StandIn, Suggestions, Colours, NoPartial, Fakes, ObserverPress, NoLatePress, NoMinorPress, MustOrder, PostalPress,
		MinReliability, MinStaying, Unrated,
	}
}

// UnusualSettings tells each setting that differs from a new game's.
func (g *Game) UnusualSettings() (lines []string) {
	usual := defaultSettings(g.service.Config.Zone)
	for _, setting := range allSettings() {
		if name, differs := setting.differs(&g.Record.Settings, &usual); differs {
			lines = append(lines, g.text(wording.Setting(name, g.Record.Settings)))
		}
	}
	return lines
}

// SetMaxAbsence sets the days that a player's absence may last.
func (a *Actor) SetMaxAbsence(days int) (Report, error) {
	if days < 0 || days > MaxAbsenceDays {
		return a.refuse(BadMaxAbsence, wording.Facts{Limit: MaxAbsenceDays})
	}
	return MaxAbsence.Set(a, days)
}

// Unplayed refuses a change that needs a game with no turns, as an imported one has.
func (g *Game) Unplayed() error {
	if !g.Record.State.Empty() {
		return g.Refuse(AlreadyStarted, wording.Facts{})
	}
	return nil
}

// SetVariant chooses what is played.
func (a *Actor) SetVariant(maker movemaker.Movemaker, variant movemaker.Variant) (Report, error) {
	g, r := a.Game, a.Game.Record
	if err := cmp.Or(a.May(Setters|WhileForming), g.Unplayed()); err != nil {
		return nil, err
	}
	if seats, players := len(g.Games.New(r.Name, maker, variant).Record.Seats), len(r.Players()); seats < players && r.League == nil {
		return a.refuse(TooFewSeats, wording.Facts{N: players, Limit: seats})
	}
	if maker.Kind() != r.Kind {
		r.Seats = nil
	}
	g.setVariant(maker, variant)
	return a.publish("variant.set", wording.Facts{Text: r.Title, N: len(r.Seats)}), nil
}

// SetRules takes the rules that one of the movemaker's commands has made.
func (a *Actor) SetRules(change movemaker.Answer) (Report, error) {
	g, r := a.Game, a.Game.Record
	switch err := a.May(Setters | UntilOver); {
	case err != nil:
		return nil, err
	case a.lacksSecond(): // a new victory count or last year could hand a player the game
		return nil, NeedsSecond
	}
	if r.State.Empty() {
		g.setUp(change.Rules)
	} else {
		r.Rules = change.Rules
		g.moveTo(txn.Must(g.Maker().Open(r.Rules, r.State)))
	}
	report := a.Publish(wording.Verbatim(change.Text))
	g.endIfDecided()
	return report, nil
}

// SetWord hides the game, and unless the word is empty asks newcomers for it.
func (a *Actor) SetWord(word record.Hash) (Report, error) {
	report, err := Private.Set(a, true)
	if err != nil {
		return nil, err
	}
	if a.Game.Record.Settings.Word = word; word != "" {
		report = append(report, a.report("word.set", wording.Facts{})...)
	}
	return report, nil
}

// SetComment sets the game's public description.
func (a *Actor) SetComment(text string) (Report, error) {
	if err := a.May(Setters); err != nil {
		return nil, err
	}
	a.Game.Record.Settings.Comment = wording.Excerpt(text, MaxComment)
	return a.publish("comment.set", wording.Facts{Text: a.Game.Record.Settings.Comment}), nil
}

// An EntryList says who may come in, or who may not.
type EntryList int

// The two lists.
const (
	Allowed EntryList = iota
	Denied
)

// SetListed puts addresses on a list, or takes them off it.
func (a *Actor) SetListed(which EntryList, addresses []record.Address, listed bool) (Report, error) {
	if err := a.May(Masters | UntilOver); err != nil {
		return nil, err
	}
	list := &a.Game.Record.Settings.Deny
	if which == Allowed {
		list = &a.Game.Record.Settings.Allow
	}
	kept := slice.Filter(*list, func(address record.Address) bool { return !slices.Contains(addresses, address) })
	if listed {
		kept = append(kept, addresses...)
	}
	if len(kept) > maxListed {
		return a.refuse(ListTooLong, wording.Facts{Limit: maxListed})
	}
	*list = kept
	a.publish("allow.changed", wording.Facts{})
	return a.report("allow.list", wording.Facts{Names: slice.Strings(kept), Yes: which == Allowed}), nil
}
