package command

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// choice makes the row of a setting that has a few values, from the spellings of each.
func choice[T comparable](setting game.Setting[T], values []T, spellings ...string) row {
	r := row{ID: string(setting.Name), Reads: asSetting(0), Right: setting.Right, Effect: masters}
	for i, value := range values {
		r.Forms = r.Forms.Or(spellings[i], opWith(setting.Set, value))
	}
	return r
}

func toggle(setting game.Setting[bool], on, off string) row {
	return choice(setting, []bool{true, false}, on, off)
}

// settingRows are the settings. The spellings with RULE are DPjudge's.
func settingRows() []row {
	listed := does("SET ALLOW PLAYER", setListed(game.Allowed)).Or("SET DENY PLAYER", setListed(game.Denied)).
		Or("SET ALLOW", setListed(game.Allowed)).Or("SET DENY", setListed(game.Denied))
	comment := row{Forms: does("SET COMMENT BEGIN", setLongComment), Reads: reads{Ends: []string{"SIGNOFF"}}, Right: game.Setters, Effect: masters}
	return slices.Concat([]row{comment}, under(settingsTopic,
		row{ID: "variant", Forms: does("SET VARIANT|SET MAP", setVariant).Or("SET NOT VARIANT|SET NO VARIANT", unsetVariant), Reads: reads{Args: 5}, Right: settingUp, Effect: masters},
		toggle(game.Gunboat, "SET GUNBOAT|SET VARIANT GUNBOAT", "SET NO GUNBOAT|SET NOT VARIANT GUNBOAT|SET NO VARIANT GUNBOAT"),
		toggle(game.NoReveal, "SET NO REVEAL|RULE NO_REVEAL", "SET REVEAL|REVEAL"),
		toggle(game.Quiet, "SET QUIET", "SET NO QUIET"),
		toggle(game.Private, "SET NO LIST|SET UNLISTED|UNLISTED", "SET LIST|SET PUBLIC|SET LISTED|LISTED"),
		row{ID: "word", Forms: does("SET PRIVATE|PRIVATE", setWord), Reads: reads{Kind: intent.Secret, Args: 1, Meant: intent.MeantAsSetting}, Right: game.Setters, Effect: masters},
		row{ID: "comment", Forms: does("SET COMMENT|DESC", setComment), Reads: asSetting(anyArgs), Right: game.Setters, Effect: masters},
		row{ID: "allow", Forms: listed, Reads: reads{Args: anyArgs}, Right: staffing, Effect: masters},
		toggle(game.Unmoderated, "SET UNMODERATED|SET UNMODERATE", "SET MODERATED|SET MODERATE"),
		toggle(game.ManualStart, "SET MANUAL START|RULE START_MASTER", "SET AUTO START"),
		choice(game.Assignment, []record.Assignment{record.ByLists, record.ByLot, record.ByEither}, "SET PRFLIST|RULE POWER_CHOICE", "SET PRFRAND", "SET PRFBOTH"),
	), under(deadlinesTopic,
		choice(game.Lateness, []record.Lateness{record.NMR, record.NoNMR, record.PlayOn}, "SET NMR|SET CD|RULE CIVIL_DISORDER", "SET NONMR|SET NO CD", "SET PLAY ON"),
		toggle(game.StrictGrace, "SET STRICT GRACE", "SET NO STRICT GRACE"),
		toggle(game.StrictWait, "SET STRICT WAIT", "SET NO STRICT WAIT"),
		toggle(game.ManualProcess, "SET MANUAL PROCESS", "SET AUTO PROCESS"),
	), under(endingsTopic,
		toggle(game.NoDIAS, "SET NO DIAS|RULE NO_DIAS", "SET DIAS"),
		toggle(game.NoConceding, "SET NO CONCESSIONS", "SET CONCESSIONS"),
	), under(computersTopic,
		toggle(game.StandIn, "SET STANDIN|SET STAND-IN", "SET NO STANDIN|SET NO STAND-IN"),
		toggle(game.Suggestions, "SET SUGGEST|SET SUGGESTIONS", "SET NO SUGGEST|SET NO SUGGESTIONS"),
	), under(settingsTopic,
		choice(game.Colours, []record.Colours{record.White, record.Grey, record.WhiteGrey, record.GreyWhite, record.NoPress},
			"SET WHITE|SET PRESS", "SET GREY|SET GRAY|RULE GREY_PRESS", "SET WHITE/GREY|SET WHITE/GRAY|RULE WHITE_GREY",
			"SET GREY/WHITE|SET GRAY/WHITE", "SET NO PRESS|RULE NO_PRESS"),
		toggle(game.NoPartial, "SET NO PARTIAL|SET NO PARTIAL PRESS|RULE PUBLIC_PRESS", "SET PARTIAL|SET PARTIAL PRESS"),
		choice(game.Fakes, []record.Fakes{record.NeverFake, record.FakeOnRequest, record.FakeByDefault, record.AlwaysFake},
			"SET NO FAKE|SET PARTIAL MAY NOT BE FAKED", "SET PARTIAL MAY BE FAKED|SET FAKE|RULE FAKE_PRESS",
			"SET PARTIAL FAKES BROADCAST BY DEFAULT", "SET PARTIAL FAKES BROADCAST"),
		choice(game.ObserverPress, []record.ObserverPress{record.ObserversAny, record.ObserversWhite, record.ObserversNone},
			"SET OBSERVER ANY", "SET OBSERVER WHITE", "SET OBSERVER NO|SET OBSERVER NONE"),
		toggle(game.NoLatePress, "SET NO LATE PRESS", "SET LATE PRESS"),
		toggle(game.NoMinorPress, "SET NO MINOR PRESS", "SET MINOR PRESS"),
		toggle(game.MustOrder, "SET MUST ORDER|RULE MUST_ORDER", "SET NO MUST ORDER"),
		toggle(game.PostalPress, "SET POSTAL PRESS", "SET NO POSTAL PRESS"),
	))
}

func setVariant(r *request, s statement) error {
	maker, variant, err := variantNamed(r, s.Args)
	if err != nil {
		return err
	}
	return r.Report(r.Actor.SetVariant(maker, variant))
}

func unsetVariant(r *request, s statement) error {
	switch _, variant, err := variantNamed(r, s.Args); {
	case err != nil:
		return err
	case variant.Name != r.Game().Record.Variant:
		return r.Refuse("variant.not_set", wording.Facts{Text: r.Game().Record.Title})
	}
	return r.Report(r.Actor.SetVariant(r.Games.Service.DefaultVariant()))
}

func setWord(r *request, s statement) error {
	if intent.IsSentence(s, strings.Fields(s.Args)) { // "Set private please"
		s.Args = ""
	}
	return r.Report(r.Actor.SetWord(r.Secret(s)))
}

func setComment(r *request, s statement) error { return r.Report(r.Actor.SetComment(s.Args)) }

func setLongComment(r *request, s statement) error {
	return r.Report(r.Actor.SetComment(strings.Join(r.Reader().WithoutPasswords(s.Body), "\n")))
}

// setListed adds addresses to a list. A minus takes them off it.
func setListed(which game.EntryList) inbound.Handler {
	return func(r *request, s statement) error {
		text, remove := strings.CutPrefix(s.Args, "-")
		named, err := addresses(r, text)
		if err != nil {
			return err
		}
		return r.Report(r.Actor.SetListed(which, named, !remove))
	}
}
