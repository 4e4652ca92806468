package command

import (
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/judge/verdict"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/record"
)

// The rights and effects that most rows have.
const (
	playing   = game.Players | game.WhileRunning
	mastering = game.Masters | game.WhileRunning
	staffing  = game.Masters | game.UntilOver
	arranging = game.Setters | game.UntilOver
	settingUp = game.Setters | game.WhileForming

	changes = inbound.Changes
	masters = inbound.Masters
)

func enteringRows() []row {
	entry := func(kind intent.Kind, args int) reads {
		return reads{Kind: kind, Args: args, English: true, Meant: intent.MeantAsEntry}
	}
	return under(joiningTopic,
		row{ID: "create", Forms: does("CREATE", create), Reads: entry(intent.Creation, 6), Stops: true},
		row{ID: "join", Forms: does("JOIN", join).Or("TAKEOVER", takeOver), Reads: entry(intent.Entry, 8), Stops: true},
		row{ID: "observe", Forms: does("OBSERVE|WATCH", observe(false)).Or("MONITOR", observe(true)), Reads: entry(intent.Entry, 4), Stops: true},
		row{ID: "signon", Forms: does("SIGNON", signOn), Reads: reads{Kind: intent.SignOn, Args: anyArgs, Meant: intent.MeantAsSignOn}, Stops: true},
		row{ID: "signoff", Forms: does("SIGNOFF", signOff), Reads: reads{EndsPlan: true}, Closes: true},
		row{ID: "preference", Forms: does("SET PREFERENCE|SET PREFERENCES|SET PREF", setPreference), Reads: reads{Kind: intent.Preference, Args: anyArgs}, Right: game.Entrants | game.WhileForming, Effect: changes, Joining: true},
		row{ID: "password", Forms: does("SET PASSWORD", setPassword), Reads: reads{Kind: intent.Secret, Args: anyArgs}, Right: game.Members, Effect: inbound.ChangesIdentity},
		row{ID: "address", Forms: does("SET ADDRESS", setAddress(false)).Or("ADD ADDRESS", setAddress(true)), Reads: reads{Kind: intent.Address, Args: anyArgs}, Right: game.Members, Effect: inbound.ChangesIdentity},
		row{ID: "reset_key", Forms: does("RESET KEY|RESET KEYS", op(person.ResetKey)), Right: game.Members, Effect: changes},
		row{ID: "resign", Forms: does("RESIGN|WITHDRAW", resign), Reads: reads{Kind: intent.Resignation, Args: 3, English: true, Meant: intent.MeantAsResignation}, AfterOrders: true},
		row{ID: "stop", Forms: does("STOP|UNSUBSCRIBE", stop).Or("STOP ALL", stopAll), Reads: reads{Kind: intent.Stop, Meant: intent.MeantAsStop}, OfAddress: true},
		row{ID: "confirm", Forms: does("CONFIRM|CONFIRMED", decide(verdict.Yes)), AfterOrders: true},
		row{ID: "register", Forms: does("REGISTER", register), Reads: reads{Ends: []string{"END"}}, OfAddress: true},
		row{ID: "also", Forms: does("I AM ALSO", iAmAlso), Reads: reads{Args: 1, Meant: intent.NamesAddress}, OfAddress: true},
		row{ID: "my_zone", Forms: does("SET MY ZONE|SET MY TIME ZONE", opOn(zoneNamed, person.SetZone)), Reads: reads{Args: 2}, Right: game.Members, Effect: changes, Joining: true},
		row{ID: "format", Forms: does("SET FORMAT", setFormat), Reads: reads{Args: 2}, Right: game.Members, Effect: changes, Joining: true},
	)
}

func orderRows() []row {
	return append(under(ordersTopic,
		row{ID: "status", Forms: does("STATUS", status), Reads: reads{Args: 1, Meant: intent.MeantAsLookup}, AfterOrders: true},
		row{ID: "wait", Forms: does("SET WAIT", outsideCourse(opWith((*game.Actor).SetWait, true))), Reads: reads{Keyword: record.Wait}, Right: playing, Effect: changes},
		row{ID: "nowait", Forms: does("SET NOWAIT", setNoWait), Reads: reads{Keyword: record.NoWait}, Right: playing, Effect: changes},
		row{ID: "clear_orders", Forms: does("CLEAR ORDERS", clearOrders), Right: playing, Effect: changes, AfterOrders: true},
		row{ID: "phase", Forms: does("PHASE", planAhead), Reads: reads{Kind: intent.Phase, Args: 5, Meant: intent.NamesPhase, EndsPlan: true}, Right: playing, Effect: inbound.Plans, Denied: skipPlan, AfterOrders: true},
		row{ID: "if", Forms: does("IF", strayIf), Reads: reads{Args: anyArgs, Meant: intent.MeantAsCondition, Keyword: record.If}},
		row{ID: "clear", Forms: does("CLEAR", op((*game.Actor).ClearPlans)), Right: playing, Effect: changes},
	),
		row{Forms: does("ELSE IF|ELSIF", strayBranch), Reads: reads{Args: anyArgs, Keyword: record.ElseIf}},
		row{Forms: does("ELSE", strayBranch), Reads: reads{Keyword: record.Else}},
		row{Forms: does("ENDIF", strayBranch), Reads: reads{Keyword: record.EndIf}},
		row{Forms: does("YES|YES CONFIRM", decide(verdict.Yes)), Reads: reads{Meant: intent.Asked}, AfterOrders: true},
		row{Forms: does("ORDERS", decide(verdict.Orders)).Or("ORDERS ONLY", decide(verdict.OrdersOnly)).Or("BOTH", decide(verdict.Both)), Reads: reads{Meant: intent.AskedWhich}},
		row{Forms: does("NO|CANCEL", decide(verdict.No)), Reads: reads{Meant: intent.Asked}},
	)
}

func askingRows() []row {
	return under(inbound.Asking,
		row{ID: "help", Forms: does("HELP|HELP?", help), Reads: reads{Args: 7, English: true, Meant: intent.MeantAsHelp}},
		row{ID: "list", Forms: does("LIST", list), Reads: reads{Args: 2, Meant: intent.MeantAsLookup}},
		row{ID: "variants", Forms: does("LIST VARIANTS", listVariants)},
		row{ID: "summary", Forms: does("SUMMARY", summary), Reads: reads{Args: 1, Meant: intent.MeantAsLookup}},
		row{ID: "history", Forms: does("HISTORY", history), Reads: reads{Args: anyArgs, Meant: intent.MeantAsQuestion}},
		row{ID: "map", Forms: does("MAP", sendMap), Reads: reads{Args: 5, Meant: intent.MeantAsQuestion}},
		row{ID: "whogame", Forms: does("WHOGAME", whoGame), Reads: reads{Args: 2}},
		row{ID: "whois", Forms: does("WHOIS", whoIs), Reads: reads{Args: 1, Meant: intent.NamesAddress}},
		row{ID: "get", Forms: does("GET", get).Or("SEND", send), Reads: reads{Args: 1, English: true, Meant: intent.MeantAsLookup}},
		row{ID: "version", Forms: does("VERSION", version)},
	)
}

func pressRows() []row {
	ends := intent.PressEnds()
	return under(pressTopic,
		row{ID: "press", Forms: does("PRESS", sendPress(nil)), Reads: reads{Kind: intent.Press, Args: anyArgs, Ends: ends, Meant: intent.MeantAsPress}, Right: game.Members, Effect: changes, AfterOrders: true},
		row{ID: "group", Forms: does("GROUP", sendPress(nil)), Reads: reads{Kind: intent.Press, Args: anyArgs, Ends: ends, Meant: intent.MeantAsGroup}, Right: game.Members, Effect: changes, AfterOrders: true},
		row{ID: "reply_all", Forms: does("REPLY ALL|REPLY TO ALL", misplacedReplyAll), Reads: reads{Kind: intent.Text, Args: anyArgs, Ends: ends, Meant: intent.MeantAsReplyAll}, Right: game.Members},
		row{ID: "my_name", Forms: does("SET MY NAME", setName), Reads: reads{Args: anyArgs}, Right: game.Members, Effect: changes, Joining: true},
		row{ID: "broadcast", Forms: does("BROADCAST", sendPress(&press.Recipients{AllBut: true})), Reads: reads{Kind: intent.Text, Args: anyArgs, Ends: ends}, Right: game.Members, Effect: changes, AfterOrders: true},
		row{ID: "postal", Forms: does("POSTAL PRESS", keepText((*game.Actor).PostalPress, "readers.postal")), Reads: reads{Kind: intent.Text, Args: anyArgs, Ends: ends}, Right: playing, Effect: changes},
		row{ID: "diary", Forms: does("DIARY|DIARY RECORD", keepText((*game.Actor).WriteDiary, "readers.diary")), Reads: reads{Kind: intent.Text, Ends: ends}, Right: playing, Effect: changes},
		row{ID: "diary_list", Forms: does("DIARY LIST|DIARY READ", readDiary), Reads: reads{Args: 1}, Right: game.Players},
		row{ID: "diary_delete", Forms: does("DIARY DELETE", opOn(entryNumber, (*game.Actor).DeleteDiaryEntry)), Reads: reads{Args: 1}, Right: playing, Effect: changes},
	)
}

func deadlineRows() []row {
	line := reads{Args: anyArgs}
	timetables := does("SET MOVE|SET MOVES", setTimetable(movemaker.Move)).Or("SET RETREAT|SET RETREATS", setTimetable(movemaker.Retreat)).
		Or("SET ADJUST|SET ADJUSTMENT|SET ADJUSTMENTS|SET BUILD|SET BUILDS", setTimetable(movemaker.Adjust))
	return under(deadlinesTopic,
		row{ID: "absence", Forms: does("SET ABSENCE|SET HOLIDAY|SET VACATION", setAbsence), Reads: line, Right: game.Members | game.UntilOver, Effect: changes},
		row{ID: "no_absence", Forms: does("SET NO ABSENCE|SET NO HOLIDAY|SET NO VACATION", opOn(spanOrAlways, (*game.Actor).CancelAbsences)), Reads: line, Right: game.Members | game.UntilOver, Effect: changes},
		row{ID: "deadline", Forms: does("SET DEADLINE", onDate((*game.Actor).SetDeadline)), Reads: line, Right: game.Setters | game.WhileRunning, Effect: masters},
		row{ID: "grace", Forms: does("SET GRACE", onDate((*game.Actor).SetGrace)), Reads: line, Right: game.Setters | game.WhileRunning, Effect: masters},
		row{ID: "start", Forms: does("SET START", onDate((*game.Actor).SetStart)), Reads: line, Right: arranging, Effect: masters},
		row{ID: "timetable", Forms: timetables, Reads: line, Right: arranging, Effect: masters},
		row{ID: "timing", Forms: does("TIMING|SET TIMING", setTiming), Reads: asSetting(anyArgs), Right: arranging, Effect: masters},
		row{ID: "zone", Forms: does("SET ZONE|SET TIME ZONE", setZone), Reads: reads{Args: 2}, Right: game.Members, Effect: changes, Joining: true},
		row{ID: "max_absence", Forms: does("SET MAX ABSENCE", setMaxAbsence), Reads: reads{Args: 2}, Right: arranging, Effect: masters},
	)
}

func endingRows() []row {
	return under(endingsTopic,
		row{ID: "draw", Forms: does("SET DRAW|VOTE DRAW", voteDraw), Reads: reads{Args: anyArgs}, Right: playing, Effect: inbound.Votes},
		row{ID: "no_draw", Forms: does("SET NO DRAW|VOTE NO DRAW", op((*game.Actor).WithdrawDraw)), Reads: reads{Args: anyArgs}, Right: playing, Effect: inbound.Votes},
		row{ID: "concede", Forms: does("SET CONCEDE|SET CONC", opOn(seatNamed, (*game.Actor).Concede)), Reads: reads{Args: 3}, Right: playing, Effect: inbound.Votes},
		row{ID: "no_concede", Forms: does("SET NO CONCEDE|SET NO CONC", op((*game.Actor).WithdrawConcession)), Reads: reads{Args: 3}, Right: playing, Effect: inbound.Votes},
	)
}

func computerRows() []row {
	return under(computersTopic,
		row{ID: "practice", Forms: does("PRACTICE|PRACTISE", practice), Reads: reads{Kind: intent.Practice, Args: 6, Meant: intent.MeantAsEntry}, Stops: true},
		row{ID: "suggest", Forms: does("SUGGEST|SUGGEST ORDERS", suggest), Right: playing},
		row{ID: "deals", Forms: does("MY DEALS", op((*game.Actor).Deals)), Right: playing},
		row{ID: "bot", Forms: does("SET BOT", setBot), Reads: reads{Args: anyArgs}, Right: staffing, Effect: inbound.Seats},
		row{ID: "bots", Forms: does("SET BOTS", opOn(styleNamed, (*game.Actor).SetBots)), Reads: reads{Args: anyArgs}, Right: staffing, Effect: inbound.Seats},
	)
}

func asSetting(args int) reads { return reads{Args: args, Meant: intent.MeantAsSetting} }

func masterRows() []row {
	const overseeing = game.Overseers | game.WhileRunning
	allPress := does("SET ALL PRESS", opWith((*game.Actor).SetAllPress, true)).Or("SET NORMAL PRESS|SET NO ALL PRESS", opWith((*game.Actor).SetAllPress, false))
	return append(under(masterTopic,
		row{ID: "invite", Forms: does("INVITE", opOn(guests, (*game.Actor).Invite)), Reads: asSetting(anyArgs), Right: staffing, Effect: inbound.Seats},
		row{ID: "process", Forms: does("PROCESS", leavingPhase(opOn(phaseOrNow, (*game.Actor).Process))), Reads: reads{Args: 4}, Right: mastering, Effect: masters, AfterOrders: true, Warning: "second.process"},
		row{ID: "predict", Forms: does("PREDICT|PREVIEW", op((*game.Actor).Predict)), Right: overseeing, Effect: masters, AfterOrders: true},
		row{ID: "pause", Forms: does("PAUSE", op((*game.Actor).Pause)), Right: mastering, Effect: masters},
		row{ID: "resume", Forms: does("RESUME|ACTIVATE", op((*game.Actor).Resume)), Right: game.Masters | game.OnceStarted, Effect: masters},
		row{ID: "rollback", Forms: does("ROLLBACK", leavingPhase(opOn(turnNamed, (*game.Actor).RollBack))), Reads: reads{Args: 6}, Right: game.Masters | game.OnceStarted, Effect: masters, AfterOrders: true, Warning: "second.rollback"},
		row{ID: "rollforward", Forms: does("ROLLFORWARD", leavingPhase(opOn(turnNamed, (*game.Actor).RollForward))), Reads: reads{Args: 4}, Right: mastering, Effect: masters, AfterOrders: true},
		row{ID: "terminate", Forms: does("TERMINATE", op((*game.Actor).Terminate)), Right: staffing, Effect: masters, Warning: "second.terminate"},
		row{ID: "eject", Forms: does("EJECT", eject), Reads: asSetting(3), Right: game.Masters, Effect: inbound.Seats, Warning: "second.eject"},
		row{ID: "become", Forms: does("BECOME", become), Reads: reads{Args: 3, Meant: intent.MeantAsSetting, EndsPlan: true}, Right: overseeing, Effect: masters, AfterOrders: true, Stops: true},
		row{ID: "become_master", Forms: does("BECOME MASTER", op((*game.Actor).BecomeMaster)), Reads: reads{EndsPlan: true}, Right: game.Masters, Effect: masters, AfterOrders: true},
		row{ID: "promote", Forms: does("PROMOTE", opOn(address, (*game.Actor).Promote)), Reads: reads{Args: 1}, Right: game.Masters, Effect: masters, Warning: "second.promote"},
		row{ID: "dummy", Forms: does("DUMMY", opOn(seatNamed, (*game.Actor).SetDummy)), Reads: asSetting(3), Right: staffing, Effect: inbound.Seats},
		row{ID: "revive", Forms: does("REVIVE", opOn(seatNamed, (*game.Actor).Revive)).Or("SET NO BOT", opOn(seatNamed, (*game.Actor).Reopen)), Reads: asSetting(3), Right: staffing, Effect: inbound.Seats},
		row{ID: "force_begin", Forms: does("FORCE BEGIN", op((*game.Actor).Start)), Right: game.Masters | game.WhileForming, Effect: masters, Warning: "second.begin"},
		row{ID: "unstart", Forms: does("UNSTART", leavingPhase(op((*game.Actor).Unstart))), Right: mastering, Effect: masters, AfterOrders: true, Warning: "second.unstart"},
		row{ID: "all_press", Forms: allPress, Right: game.Overseers, Effect: masters},
	),
		row{Forms: does("WAIT", bareWait), Right: game.Members | game.WhileRunning, Effect: masters},
		row{Forms: does("FORM", form), Right: game.Masters | game.WhileForming},
	)
}

// unsupportedRows are classic commands that are refused by name.
func unsupportedRows() []row {
	return []row{
		{Forms: does("SET RESUME|SET NO RESUME", refusing("unsupported.resume"))},
		{Forms: does("SET ACCESS|SET LEVEL|SET BN|SET MN|SET EP|SET PROXY|SET NO PROXY|SET BLIND|SET SHORTHAND|SET DUALITY", refusing("unsupported")), Reads: reads{Args: 2}},
	}
}
