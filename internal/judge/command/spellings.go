package command

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/record"
)

// withClassicSpellings adds, for each row, one that is in no help and has the other
// spellings that njudge's grammar of settings allows. They come last, so that none
// takes a spelling from another command.
func withClassicSpellings(rows []row) []row {
	rows = append(rows, classicRows()...)
	rows = append(rows, row{Forms: does(stopWishes, stop), Reads: reads{Kind: intent.Stop, Meant: intent.MeantAsStop}, OfAddress: true})
	for _, r := range rows {
		if r.Reads.Ends != nil {
			continue
		}
		if r.Forms = respelt(r); len(r.Forms) > 0 {
			r.Topic = ""
			rows = append(rows, r)
		}
	}
	return rows
}

// respelt spells a setting with other words for its own, with or without a trailing
// noun and, where it has just two values, as NO and the other value.
func respelt(r row) (forms inbound.Forms) {
	for i, form := range r.Forms {
		var names []string
		for _, name := range form.Names {
			if subject, isSetting := strings.CutPrefix(name, "SET "); isSetting {
				names = append(names, variations(subject, r.Reads.Args == 0 && isAboutPress(subject))...)
			}
		}
		same := inbound.Form{Run: form.Run}
		opposite := inbound.Form{Run: r.Forms[len(r.Forms)-1-i].Run}
		for _, name := range names {
			same.Names = append(same.Names, "SET "+name)
			if subject, negated := strings.CutPrefix(name, "NO "); negated {
				same.Names = append(same.Names, "SET NOT "+subject)
			} else if len(r.Forms) == 2 && r.Reads.Args == 0 {
				opposite.Names = append(opposite.Names, "SET NO "+name, "SET NOT "+name)
			}
		}
		if len(names) > 0 {
			forms = append(forms, same, opposite)
		}
	}
	return forms
}

func isAboutPress(subject string) bool {
	return slices.ContainsFunc([]string{"WHITE", "GREY", "GRAY", "NONE", "PARTIAL", "FAKE", "OBSERVER"}, func(word string) bool { return strings.Contains(subject, word) })
}

func variations(subject string, aboutPress bool) []string {
	all := []string{subject}
	for _, pair := range [][2]string{
		{"PROCESS", "PROC"}, {"PROCESS", "PROCESSING"}, {"AUTO", "AUTOMATIC"}, {"UNLISTED", "UNLIST"}, {"NO GREY", "NO GRAY"},
		{"OBSERVER", "OBSERVERS"}, {"ALL PRESS", "WATCH ALL PRESS"}, {"HOLIDAY", "HOLIDAYS"}, {"VACATION", "VACATIONS"}, {"ABSENCE", "ABSENCES"},
		{"FAKES BROADCAST", "FAKES"}, {"MAY BE FAKED", "MAY"}, {"MAY NOT BE FAKED", "MAY NOT"}, {"MAY BE FAKED", "MAY FAKE"},
		{"PARTIAL", "PARTIAL PRESS"}, {"PARTIAL", "PARTIALS"}, {"CONCESSIONS", "CONCESSION"}, {"MASTER", "MASTERS"}, {"MASTER", "GM"},
	} {
		for _, name := range all {
			if strings.Contains(name, pair[0]) {
				all = append(all, strings.Replace(name, pair[0], pair[1], 1))
			}
		}
	}
	for _, name := range all {
		if aboutPress && !strings.HasSuffix(name, "PRESS") {
			all = append(all, name+" PRESS", "PRESS "+name)
		}
		if aboutPress && strings.HasSuffix(name, "FAKE") {
			all = append(all, name+"S", name+" BROADCAST", name+" BROADCASTS")
		}
	}
	return all
}

// classicRows are the classic judges' other words for what this judge does, and the
// settings of theirs that it refuses by name.
func classicRows() []row {
	as := func(name, args string) inbound.Handler {
		return func(r *request, s statement) error {
			s.Args = args
			return r.PerformAs(name, s)
		}
	}
	unsupported := refusing("unsupported")
	var lacking []string
	for name := range strings.SplitSeq(lackingSettings, ",") {
		name = strings.TrimSpace(name)
		lacking = append(lacking, "SET "+name, "SET NO "+name)
	}
	colours := does("SET NONE|SET PRESS NONE", as("SET NO PRESS", "")).Or("SET NO WHITE", dropColour(record.White)).Or("SET NO GREY", dropColour(record.Grey))
	return []row{
		{Forms: colours, Right: game.Colours.Right, Effect: masters},
		{Forms: does("SET AUTO DISBAND", as("SET RULE", "dislodged disband")).Or("SET NO AUTO DISBAND", as("SET RULE", "dislodged order"))},
		{Forms: does("SET NO OBSERVER", as("SET OBSERVER NO", "")).Or("SET OBSERVER PRESS", as("SET OBSERVER ANY", ""))},
		{Forms: does("SET PARTIAL ALLOWED", as("SET PARTIAL", ""))},
		{Forms: does("SET NO PRIVATE", as("SET PUBLIC", ""))},
		{Forms: does("WATCH ALL PRESS", as("SET ALL PRESS", "")), Reads: asSetting(0)},
		{Forms: does("GET PACKAGE|SEND PACKAGE|SEND ME PACKAGE", as("HELP", ""))},
		{Forms: does("SEND ME|GET ME", get), Reads: reads{Args: 1, English: true, Meant: intent.MeantAsSendMe}},
		{Forms: does("WHO", who), Reads: reads{Args: 2, Meant: intent.MeantAsWho}},
		{Forms: does("OBSERVER", observe(false)), Reads: reads{Kind: intent.Entry, Args: 4, English: true, Meant: intent.MeantAsObserver}, Stops: true},
		{Forms: does("SET ALLOW MASTER|SET DENY MASTER|SET ALLOW OBSERVER|SET DENY OBSERVER", unsupported), Reads: reads{Args: anyArgs}},
		{Forms: inbound.Forms{{Names: lacking, Run: unsupported}}, Reads: reads{Args: 2}},
	}
}

const lackingSettings = `BLIND, SHORTHAND, DUALITY, BLANK PRESS, TOUCH PRESS, SECRET, PORTAGE, TRANSFORM, ATTACK TRANSFORM,
	COASTAL CONVOYS, STRICT CONVOY, ANY DISBAND, RAILWAYS, GATEWAYS, APPROVAL, MONEY, DICE, FAMINE, PLAGUE, LOANS, STORM, ASSASSINS, GARRISONS,
	SPECIAL UNITS, FORTRESS, FORTRESSES, ADJACENCY, BLANK BOARD, HONG KONG, LATE COUNT`

// dropColour bars one colour of press, and leaves the other as it is.
func dropColour(barred record.Colours) inbound.Handler {
	return func(r *request, _ statement) error {
		left := record.White
		if barred == record.White {
			left = record.Grey
		}
		if now := r.Game().Record.Settings.Press.Colours; now == barred || now == record.NoPress {
			left = record.NoPress
		}
		return r.Report(game.Colours.Set(r.Actor, left))
	}
}

func who(r *request, s statement) error {
	if strings.Contains(s.Args, "@") {
		return r.PerformAs("WHOIS", s)
	}
	return r.PerformAs("WHOGAME", s)
}
