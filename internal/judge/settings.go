package judge

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
	"pbem.example/judge/templates"
)

// An option is one value of a setting, with the commands that choose it.
type option[T any] struct {
	value T
	names string
}

// choice makes the row of a setting that has a few values. The wording
// "setting.<id>" tells the value in force.
func choice[T any](id string, stages []record.Stage, field func(*record.Settings) *T, options ...option[T]) row {
	r := row{id: id, who: setters, stages: stages, effect: masters, only: meantAsSetting}
	values := map[string]T{}
	for _, o := range options {
		for _, name := range spelt(o.names) {
			r.names, values[name] = append(r.names, name), o.value
		}
	}
	r.run = func(v *visit, s command.Statement) error {
		*field(&v.g.Settings) = values[s.Name]
		v.settingChanged(id)
		return nil
	}
	return r
}

func toggle(id string, stages []record.Stage, field func(*record.Settings) *bool, on, off string) row {
	return choice(id, stages, field, option[bool]{true, on}, option[bool]{false, off})
}

func mastersAlone(r row) row {
	r.who = mastersOnly
	return r
}

// settingRows are the settings. The spellings with RULE are DPjudge's.
func settingRows() []row {
	type s = record.Settings
	return slices.Concat(under(settings,
		row{id: "variant", names: spelt("SET VARIANT|SET MAP|SET NOT VARIANT|SET NO VARIANT"), args: 5, who: setters, stages: whileForming(), effect: masters, run: setVariant},
		toggle("gunboat", whileForming(), func(s *s) *bool { return &s.Gunboat }, "SET GUNBOAT|SET VARIANT GUNBOAT", "SET NO GUNBOAT|SET NOT VARIANT GUNBOAT|SET NO VARIANT GUNBOAT"),
		mastersAlone(toggle("reveal", nil, func(s *s) *bool { return &s.NoReveal }, "SET NO REVEAL|RULE NO_REVEAL", "SET REVEAL|REVEAL")),
		toggle("quiet", untilOver(), func(s *s) *bool { return &s.Quiet }, "SET QUIET", "SET NO QUIET"),
		toggle("private", nil, func(s *s) *bool { return &s.Private }, "SET NO LIST|SET UNLISTED|UNLISTED", "SET LIST|SET PUBLIC|SET LISTED|LISTED"),
		row{id: "word", names: spelt("SET PRIVATE|PRIVATE"), args: 1, who: setters, effect: masters, run: setPrivate, only: meantAsSetting, secret: true},
		row{id: "comment", names: spelt("SET COMMENT|DESC"), args: anyArgs, who: setters, effect: masters, run: setComment, only: meantAsSetting},
		row{id: "allow", names: spelt("SET ALLOW PLAYER|SET DENY PLAYER|SET ALLOW|SET DENY"), args: anyArgs, who: mastersOnly, stages: untilOver(), effect: masters, run: setAllowed},
		mastersAlone(toggle("moderated", untilOver(), func(s *s) *bool { return &s.Unmoderated }, "SET UNMODERATED|SET UNMODERATE", "SET MODERATED|SET MODERATE")),
		toggle("manual_start", whileForming(), func(s *s) *bool { return &s.ManualStart }, "SET MANUAL START|RULE START_MASTER", "SET AUTO START"),
		choice("assignment", whileForming(), func(s *s) *record.Assignment { return &s.Assignment },
			option[record.Assignment]{record.ByLists, "SET PRFLIST|RULE POWER_CHOICE"},
			option[record.Assignment]{record.ByLot, "SET PRFRAND"},
			option[record.Assignment]{record.ByEither, "SET PRFBOTH"}),
	), under(deadlines,
		choice("lateness", untilOver(), func(s *s) *record.Lateness { return &s.Lateness },
			option[record.Lateness]{record.NMR, "SET NMR|SET CD|RULE CIVIL_DISORDER"},
			option[record.Lateness]{record.NoNMR, "SET NONMR|SET NO CD"},
			option[record.Lateness]{record.PlayOn, "SET PLAY ON"}),
		toggle("strict_grace", untilOver(), func(s *s) *bool { return &s.StrictGrace }, "SET STRICT GRACE", "SET NO STRICT GRACE"),
		toggle("strict_wait", untilOver(), func(s *s) *bool { return &s.StrictWait }, "SET STRICT WAIT", "SET NO STRICT WAIT"),
		toggle("manual_process", untilOver(), func(s *s) *bool { return &s.ManualProcess }, "SET MANUAL PROCESS", "SET AUTO PROCESS"),
	), under(ending,
		toggle("dias", untilOver(), func(s *s) *bool { return &s.NoDIAS }, "SET NO DIAS|RULE NO_DIAS", "SET DIAS"),
		toggle("concessions", untilOver(), func(s *s) *bool { return &s.NoConcessions }, "SET NO CONCESSIONS", "SET CONCESSIONS"),
	), under(computers,
		toggle("standin", untilOver(), func(s *s) *bool { return &s.StandIn }, "SET STANDIN|SET STAND-IN", "SET NO STANDIN|SET NO STAND-IN"),
		toggle("suggestions", untilOver(), func(s *s) *bool { return &s.Suggest }, "SET SUGGEST|SET SUGGESTIONS", "SET NO SUGGEST|SET NO SUGGESTIONS"),
	), under(settings,
		choice("colours", untilOver(), func(s *s) *record.Colours { return &s.Press.Colours },
			option[record.Colours]{record.White, "SET WHITE|SET PRESS"},
			option[record.Colours]{record.Grey, "SET GREY|SET GRAY|RULE GREY_PRESS"},
			option[record.Colours]{record.WhiteGrey, "SET WHITE/GREY|SET WHITE/GRAY|RULE WHITE_GREY"},
			option[record.Colours]{record.GreyWhite, "SET GREY/WHITE|SET GRAY/WHITE"},
			option[record.Colours]{record.NoPress, "SET NO PRESS|RULE NO_PRESS"}),
		toggle("partial", untilOver(), func(s *s) *bool { return &s.Press.NoPartial }, "SET NO PARTIAL|SET NO PARTIAL PRESS|RULE PUBLIC_PRESS", "SET PARTIAL|SET PARTIAL PRESS"),
		choice("fakes", untilOver(), func(s *s) *record.Fakes { return &s.Press.Fakes },
			option[record.Fakes]{record.NeverFake, "SET NO FAKE|SET PARTIAL MAY NOT BE FAKED"},
			option[record.Fakes]{record.FakeOnRequest, "SET PARTIAL MAY BE FAKED|SET FAKE|RULE FAKE_PRESS"},
			option[record.Fakes]{record.FakeByDefault, "SET PARTIAL FAKES BROADCAST BY DEFAULT"},
			option[record.Fakes]{record.AlwaysFake, "SET PARTIAL FAKES BROADCAST"}),
		choice("observers", untilOver(), func(s *s) *record.ObserverPress { return &s.Press.Observers },
			option[record.ObserverPress]{record.ObserversAny, "SET OBSERVER ANY"},
			option[record.ObserverPress]{record.ObserversWhite, "SET OBSERVER WHITE"},
			option[record.ObserverPress]{record.ObserversNone, "SET OBSERVER NO|SET OBSERVER NONE"}),
		toggle("late_press", untilOver(), func(s *s) *bool { return &s.Press.NoLate }, "SET NO LATE PRESS", "SET LATE PRESS"),
		toggle("minor_press", untilOver(), func(s *s) *bool { return &s.Press.NoMinor }, "SET NO MINOR PRESS", "SET MINOR PRESS"),
		toggle("must_order", untilOver(), func(s *s) *bool { return &s.Press.MustOrder }, "SET MUST ORDER|RULE MUST_ORDER", "SET NO MUST ORDER"),
		toggle("postal_press", untilOver(), func(s *s) *bool { return &s.Press.Postal }, "SET POSTAL PRESS", "SET NO POSTAL PRESS"),
	))
}

func (j *Judge) settingLine(id string, s record.Settings) string {
	return j.words.Text(templates.Name("setting."+id), s)
}

func (v *visit) settingChanged(id string) { v.publishText(v.settingLine(id, v.g.Settings)) }

// unusualSettings tells each setting that differs from a new game's.
func (g *game) unusualSettings() (lines []string) {
	usual := defaultSettings(g.w.config.Zone)
	for _, r := range g.w.table.rows {
		if g.w.words.Has(templates.Name("setting." + r.id)) {
			if line := g.w.settingLine(r.id, g.Settings); line != g.w.settingLine(r.id, usual) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// unplayed refuses a change that needs a game with no turns, as an imported one has.
func (v *visit) unplayed() error {
	if !v.g.State.Empty() {
		return v.refuse("denied.running", facts{})
	}
	return nil
}

func setVariant(v *visit, s command.Statement) error {
	g := v.g
	maker, variant, err := v.variantNamed(s.Args)
	if err == nil {
		err = v.unplayed()
	}
	if err != nil {
		return err
	}
	if strings.Contains(s.Name, " NO") {
		if variant.Name != g.Variant {
			return v.refuse("variant.not_set", facts{Text: g.Title})
		}
		maker, variant = v.defaultVariant()
	}
	if seats, players := len(v.newGame(g.Name, maker, variant).Seats), len(g.players()); seats < players {
		return v.refuse("variant.too_small", facts{N: players, Limit: seats})
	}
	if maker.Kind() != g.Kind {
		g.Seats = nil
	}
	g.setVariant(maker, variant)
	v.seat = g.seatOf(v.actor)
	v.publish("variant.set", facts{Text: g.Title, N: len(g.Seats)})
	return nil
}

// setPrivate hides the game, and with a word also asks for that at its door.
func setPrivate(v *visit, s command.Statement) error {
	v.g.Settings.Private, v.g.Settings.Word = true, v.secretOf(s)
	v.settingChanged("private")
	if v.g.Settings.Word != "" {
		v.say("word.set", facts{})
	}
	return nil
}

func setComment(v *visit, s command.Statement) error {
	v.g.Settings.Comment = excerpt(s.Args, maxComment)
	v.publish("comment.set", facts{Text: v.g.Settings.Comment})
	return nil
}

// setAllowed adds addresses to the list of those who may enter, or who may not. A
// minus takes them off it.
func setAllowed(v *visit, s command.Statement) error {
	allow, list := strings.Contains(s.Name, "ALLOW"), &v.g.Settings.Deny
	if allow {
		list = &v.g.Settings.Allow
	}
	text, remove := strings.CutPrefix(s.Args, "-")
	addresses, err := v.addresses(text)
	if err != nil {
		return err
	}
	kept := keepIf(*list, func(a record.Address) bool { return !slices.Contains(addresses, a) })
	if !remove {
		kept = append(kept, addresses...)
	}
	if len(kept) > maxListed {
		return v.refuse("allow.too_many", facts{Limit: maxListed})
	}
	*list = kept
	v.say("allow.list", facts{Names: texts(kept), Yes: allow})
	v.news = append(v.news, v.word("allow.changed", facts{}))
	return nil
}
