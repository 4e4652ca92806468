package judge

import (
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

const anyArgs = command.AnyArgs

func always(command.Statement) bool { return true }

func enteringRows() []row {
	return under(entering,
		row{id: "create", names: spelt("CREATE"), args: 6, who: anyone, run: create, enters: always, english: true, only: meantAsEntry, passwords: true, stops: true},
		row{id: "join", names: spelt("JOIN|TAKEOVER"), args: 8, who: anyone, run: join, enters: always, english: true, only: meantAsEntry, passwords: true, stops: true},
		row{id: "observe", names: spelt("OBSERVE|WATCH|MONITOR"), args: 4, who: anyone, run: observe, enters: always, english: true, only: meantAsEntry, passwords: true, stops: true},
		row{id: "signon", names: spelt(signOnName), args: anyArgs, who: anyone, run: signOn, enters: always, only: meantAsSignOn, passwords: true, stops: true},
		row{id: "signoff", names: spelt("SIGNOFF"), who: anyone, run: signOff, endsPlan: true},
		row{id: "preference", names: spelt("SET PREFERENCE|SET PREFERENCES|SET PREF"), args: anyArgs, who: entrants, stages: whileForming(), effect: changes, run: setPreference, joining: true},
		row{id: "password", names: spelt("SET PASSWORD"), args: anyArgs, who: members, effect: changesIdentity, run: setPassword, secret: true},
		row{id: "address", names: spelt("SET ADDRESS|ADD ADDRESS"), args: anyArgs, who: members, effect: changesIdentity, run: setAddress},
		row{id: "reset_key", names: spelt("RESET KEY|RESET KEYS"), who: members, effect: changes, run: resetKey},
		row{id: "resign", names: spelt("RESIGN|WITHDRAW"), args: 3, who: anyone, run: resign, enters: resignsWithPassword, english: true, only: meantAsResignation, passwords: true, afterOrders: true},
		row{id: "confirm", names: spelt("CONFIRM|CONFIRMED"), who: anyone, run: confirmHeld, afterOrders: true},
		row{id: "register", names: spelt("REGISTER"), ends: []string{"END"}, who: anyone, run: register},
		row{id: "also", names: spelt("I AM ALSO"), args: 1, who: anyone, run: iAmAlso, only: namesAddress},
		row{id: "my_zone", names: spelt("SET MY ZONE|SET MY TIME ZONE"), args: 2, who: members, effect: changes, run: setOwnZone, joining: true},
		row{id: "format", names: spelt("SET FORMAT"), args: 2, who: members, effect: changes, run: setFormat, joining: true},
	)
}

func orderRows() []row {
	return append(under(ordering,
		row{id: "status", names: spelt("STATUS"), args: 1, who: anyone, run: status, only: meantAsLookup, afterOrders: true},
		row{id: "wait", names: spelt("SET WAIT"), who: players, stages: whileRunning(), effect: changes, run: setWait, keyword: record.Wait},
		row{id: "nowait", names: spelt("SET NOWAIT"), who: players, stages: whileRunning(), effect: changes, run: setNoWait, keyword: record.NoWait},
		row{id: "clear_orders", names: spelt("CLEAR ORDERS"), who: players, stages: whileRunning(), effect: changes, run: clearOrders, afterOrders: true},
		row{id: "phase", names: spelt("PHASE"), args: 5, who: players, stages: whileRunning(), effect: plans, run: planAhead, only: namesPhase, denied: skipPlan, afterOrders: true, endsPlan: true},
		row{id: "if", names: spelt("IF"), args: anyArgs, who: anyone, run: strayIf, only: isConditional, keyword: record.If},
		row{id: "clear", names: spelt("CLEAR"), who: players, stages: whileRunning(), effect: changes, run: clearPlans},
	),
		row{names: spelt("ELSE IF|ELSIF"), args: anyArgs, who: anyone, run: strayBranch, keyword: record.ElseIf},
		row{names: spelt("ELSE"), who: anyone, run: strayBranch, keyword: record.Else},
		row{names: spelt("ENDIF"), who: anyone, run: strayBranch, keyword: record.EndIf},
		row{names: spelt("YES|YES CONFIRM"), who: anyone, run: confirmHeld, only: asked, afterOrders: true},
		row{names: spelt(takeAsOrders), who: anyone, run: confirmHeld, only: askedWhich},
		row{names: spelt("NO|CANCEL"), who: anyone, run: cancelHeld, only: asked},
	)
}

func askingRows() []row {
	return under(asking,
		row{id: "help", names: spelt("HELP|HELP?"), args: 7, who: anyone, run: help, english: true, only: meantAsHelp},
		row{id: "list", names: spelt("LIST"), args: 2, who: anyone, run: list, only: meantAsLookup},
		row{id: "variants", names: spelt("LIST VARIANTS"), who: anyone, run: listVariants},
		row{id: "summary", names: spelt("SUMMARY"), args: 1, who: anyone, run: summary, only: meantAsLookup},
		row{id: "history", names: spelt("HISTORY"), args: anyArgs, who: anyone, run: history, only: meantAsQuestion},
		row{id: "map", names: spelt("MAP"), args: 5, who: anyone, run: sendMap, only: meantAsQuestion},
		row{id: "whogame", names: spelt("WHOGAME"), args: 2, who: anyone, run: whoGame},
		row{id: "whois", names: spelt("WHOIS"), args: 1, who: anyone, run: whoIs, only: namesAddress},
		row{id: "get", names: spelt("GET|" + sendAsPress), args: 1, who: anyone, run: get, english: true, only: meantAsLookup},
		row{id: "version", names: spelt("VERSION"), who: anyone, run: version},
	)
}

func pressEnds() []string { return []string{"ENDPRESS", "ENDBROADCAST", "ENDDIARY", "SIGNOFF"} }

func pressRows() []row {
	return under(pressing,
		row{id: "press", names: spelt("PRESS"), args: anyArgs, only: meantAsPress, ends: pressEnds(), who: members, effect: changes, run: press},
		row{id: "broadcast", names: spelt("BROADCAST"), args: anyArgs, ends: pressEnds(), who: members, effect: changes, run: press},
		row{id: "postal", names: spelt("POSTAL PRESS"), args: anyArgs, ends: pressEnds(), who: players, stages: whileRunning(), effect: changes, run: postalPress},
		row{id: "diary", names: spelt("DIARY|DIARY RECORD"), ends: pressEnds(), who: players, stages: whileRunning(), effect: changes, run: recordDiary},
		row{id: "diary_list", names: spelt("DIARY LIST|DIARY READ"), args: 1, who: players, run: readDiary},
		row{id: "diary_delete", names: spelt("DIARY DELETE"), args: 1, who: players, stages: whileRunning(), effect: changes, run: deleteDiary},
	)
}

func deadlineRows() []row {
	return under(deadlines,
		row{id: "absence", names: spelt("SET ABSENCE|SET HOLIDAY|SET VACATION"), args: anyArgs, who: members, stages: untilOver(), effect: changes, run: setAbsence},
		row{id: "no_absence", names: spelt("SET NO ABSENCE|SET NO HOLIDAY|SET NO VACATION"), args: anyArgs, who: members, stages: untilOver(), effect: changes, run: cancelAbsence},
		row{id: "deadline", names: spelt("SET DEADLINE"), args: anyArgs, who: setters, stages: whileRunning(), effect: masters, run: setDeadline},
		row{id: "grace", names: spelt("SET GRACE"), args: anyArgs, who: setters, stages: whileRunning(), effect: masters, run: setGrace},
		row{id: "start", names: spelt("SET START"), args: anyArgs, who: setters, stages: untilOver(), effect: masters, run: setStart},
		row{id: "timetable", names: spelt("SET MOVE|SET MOVES|SET RETREAT|SET RETREATS|SET ADJUST|SET ADJUSTMENT|SET ADJUSTMENTS|SET BUILD|SET BUILDS"), args: anyArgs, who: setters, stages: untilOver(), effect: masters, run: setTimetable},
		row{id: "timing", names: spelt("TIMING|SET TIMING"), args: anyArgs, who: setters, stages: untilOver(), effect: masters, run: setTiming, only: meantAsSetting},
		row{id: "zone", names: spelt("SET ZONE|SET TIME ZONE"), args: 2, who: members, effect: changes, run: setZone, joining: true},
		row{id: "max_absence", names: spelt("SET MAX ABSENCE"), args: 2, who: setters, stages: untilOver(), effect: masters, run: setMaxAbsence},
	)
}

func endingRows() []row {
	return under(ending,
		row{id: "draw", names: spelt("SET DRAW|VOTE DRAW"), args: anyArgs, who: players, stages: whileRunning(), effect: votes, run: voteDraw},
		row{id: "no_draw", names: spelt("SET NO DRAW|VOTE NO DRAW"), args: anyArgs, who: players, stages: whileRunning(), effect: votes, run: withdrawDraw},
		row{id: "concede", names: spelt("SET CONCEDE|SET CONC"), args: 3, who: players, stages: whileRunning(), effect: votes, run: voteConcede},
		row{id: "no_concede", names: spelt("SET NO CONCEDE|SET NO CONC"), args: 3, who: players, stages: whileRunning(), effect: votes, run: withdrawConcede},
	)
}

func computerRows() []row {
	return under(computers,
		row{id: "practice", names: spelt("PRACTICE|PRACTISE"), args: 6, who: anyone, run: practice, enters: always, only: meantAsEntry, stops: true},
		row{id: "suggest", names: spelt("SUGGEST|SUGGEST ORDERS"), who: players, stages: whileRunning(), run: suggest},
		row{id: "bot", names: spelt("SET BOT"), args: anyArgs, who: mastersOnly, stages: untilOver(), effect: masters, run: setBot},
		row{id: "bots", names: spelt("SET BOTS"), args: anyArgs, who: mastersOnly, stages: untilOver(), effect: masters, run: setBots},
	)
}

func masterRows() []row {
	return append(under(mastering,
		row{id: "invite", names: spelt("INVITE"), args: anyArgs, who: mastersOnly, stages: untilOver(), effect: masters, run: invite, only: meantAsSetting},
		row{id: "process", names: spelt("PROCESS"), args: 4, who: mastersOnly, stages: whileRunning(), effect: masters, run: process, afterOrders: true},
		row{id: "predict", names: spelt("PREDICT|PREVIEW"), who: overseers, stages: whileRunning(), effect: masters, run: predict, afterOrders: true},
		row{id: "pause", names: spelt("PAUSE"), who: mastersOnly, stages: whileRunning(), effect: masters, run: pause},
		row{id: "resume", names: spelt("RESUME|ACTIVATE"), who: mastersOnly, stages: onceStarted(), effect: masters, run: resume},
		row{id: "rollback", names: spelt("ROLLBACK"), args: 6, who: mastersOnly, stages: onceStarted(), effect: masters, run: rollBack, afterOrders: true},
		row{id: "rollforward", names: spelt("ROLLFORWARD"), args: 4, who: mastersOnly, stages: whileRunning(), effect: masters, run: rollForward, afterOrders: true},
		row{id: "terminate", names: spelt("TERMINATE"), who: mastersOnly, stages: untilOver(), effect: masters, run: terminate},
		row{id: "eject", names: spelt("EJECT"), args: 3, who: mastersOnly, effect: masters, run: eject, only: meantAsSetting},
		row{id: "become", names: spelt("BECOME"), args: 3, who: overseers, stages: whileRunning(), effect: masters, run: become, only: meantAsSetting, afterOrders: true, stops: true, endsPlan: true},
		row{id: "become_master", names: spelt("BECOME MASTER"), who: mastersOnly, effect: masters, run: becomeMaster, afterOrders: true, endsPlan: true},
		row{id: "promote", names: spelt("PROMOTE"), args: 1, who: mastersOnly, effect: masters, run: promote},
		row{id: "dummy", names: spelt("DUMMY"), args: 3, who: mastersOnly, stages: untilOver(), effect: masters, run: setDummy, only: meantAsSetting},
		row{id: "revive", names: spelt("REVIVE|SET NO BOT"), args: 3, who: mastersOnly, stages: untilOver(), effect: masters, run: revive, only: meantAsSetting},
		row{id: "force_begin", names: spelt("FORCE BEGIN"), who: mastersOnly, stages: whileForming(), effect: masters, run: forceBegin},
		row{id: "unstart", names: spelt("UNSTART"), who: mastersOnly, stages: whileRunning(), effect: masters, run: unstart, afterOrders: true},
		row{id: "all_press", names: spelt("SET ALL PRESS|SET NORMAL PRESS|SET NO ALL PRESS"), who: overseers, effect: masters, run: setAllPress},
	),
		row{names: spelt("WAIT"), who: members, stages: whileRunning(), effect: masters, run: bareWait},
		row{names: spelt("FORM"), who: mastersOnly, stages: whileForming(), run: form},
	)
}

// unsupportedRows are classic commands that are refused by name.
func unsupportedRows() []row {
	refuse := func(why wording) func(*visit, command.Statement) error {
		return func(v *visit, s command.Statement) error { return v.refuse(why, facts{Command: s.Name}) }
	}
	return []row{
		{names: spelt("GET DEDICATION|INFO PLAYER|SET DEDICATION|SET ONTIMERAT|SET RESRAT|SET RATED|SET UNRATED|SET NO RATE"), args: 2, who: anyone, run: refuse("unsupported.ratings")},
		{names: spelt("SET RESUME|SET NO RESUME"), who: anyone, run: refuse("unsupported.resume")},
		{names: spelt("SET ACCESS|SET LEVEL|SET BN|SET MN|SET EP|SET PROXY|SET NO PROXY|SET BLIND|SET SHORTHAND|SET DUALITY"), args: 2, who: anyone, run: refuse("unsupported")},
	}
}
