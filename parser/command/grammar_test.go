package command_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pbem.example/judge/parser/command"
)

func smallGrammar() *command.Grammar {
	return command.NewGrammar([]command.Form{
		{Name: "HELP", Args: 1},
		{Name: "LIST", Args: 1},
		{Name: "LIST VARIANTS"},
		{Name: "RESIGN"},
		{Name: "SET WAIT"},
		{Name: "SET NOWAIT"},
		{Name: "SET NO WAIT", Args: 3},
		{Name: "SET DEADLINE", Args: command.AnyArgs},
		{Name: "SIGNON", Args: command.AnyArgs, Breaks: true},
		{Name: "SIGNOFF"},
		{Name: "PRESS", Args: command.AnyArgs, Ends: []string{"ENDPRESS", "SIGNOFF"}},
	})
}

func TestOneLine(t *testing.T) {
	for line, want := range map[string][2]string{
		"SET WAIT":                 {"SET WAIT", ""},
		"  set\twait. ":            {"SET WAIT", ""},
		"setwait":                  {"SET WAIT", ""},
		"*Set Wait*":               {"SET WAIT", ""},
		"set\u00a0wait":            {"SET WAIT", ""},
		"Set no wait":              {"SET NOWAIT", ""},
		"SET NO_WAIT!":             {"SET NOWAIT", ""},
		"Please set wait, thanks":  {"SET WAIT", ""},
		"list please":              {"LIST", ""},
		"List vienna please":       {"LIST", "vienna"},
		"LIST variants":            {"LIST VARIANTS", ""},
		"Sign on Fvienna  Secret":  {"SIGNON", "Fvienna Secret"},
		"SIGNON Fvienna please":    {"SIGNON", "Fvienna please"},
		"Set deadline: Fri 18:00":  {"SET DEADLINE", "Fri 18:00"},
		"SET NO WAIT for Italy":    {},
		"Help me into Munich":      {},
		"Resign?":                  {},
		"Listen":                   {},
		"Pressure on Munich":       {},
		"I may RESIGN":             {},
		"please":                   {},
		"":                         {},
		"A Par - Bur // SET WAIT":  {},
		"> SET WAIT":               {},
		"SET WAIT until next week": {},
	} {
		got := smallGrammar().Split(line)
		if len(got) != 1 || [2]string{got[0].Name, got[0].Args} != want || got[0].Line != strings.TrimSpace(line) {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestBodies(t *testing.T) {
	for text, want := range map[string][]string{
		"PRESS TO G\nRESIGN\n\n  // kept\nEnd press.\nHELP": {"PRESS[RESIGN||  // kept]", "HELP[]"},
		"PRESS TO G\r\nHello\r\nBye":                        {"PRESS[Hello|Bye]"},
		"PRESS TO G\nHello\nsignoff\nHELP":                  {"PRESS[Hello]", "SIGNOFF[]", "HELP[]"},
		"PRESS TO G\nI must sign off now\nENDPRESS":         {"PRESS[I must sign off now]"},
		"PRESS TO G\nHello\nSIGNON Fvienna secret":          {"PRESS[Hello]", "SIGNON[]"},
		"PRESS TO G\nHello\nsign on Fvienna secret":         {"PRESS[Hello]", "SIGNON[]"},
		"PRESS TO G\nSign on the dotted line":               {"PRESS[Sign on the dotted line]"},
		"// RESIGN\nHELP\n\nA Par H":                        {"HELP[]", "[]", "[]"},
	} {
		var got []string
		for _, s := range smallGrammar().Split(text) {
			got = append(got, s.Name+"["+strings.Join(s.Body, "|")+"]")
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	for line, want := range map[string]command.Guess{
		"SET WIAT":              {Name: "SET WAIT", Typed: "SET WIAT"},
		"set dealine Friday":    {Name: "SET DEADLINE", Typed: "set dealine"},
		"Deadline Friday":       {Name: "SET DEADLINE", Typed: "Deadline"},
		"singon Fvienna secret": {Name: "SIGNON", Typed: "singon"},
		"LIST VARIENTS":         {Name: "LIST VARIANTS", Typed: "LIST VARIENTS"},
		"SET WAIT until Friday": {Name: "SET WAIT", Typed: "SET WAIT", Exact: true},
		"Design a better plan":  {},
		"Good morning":          {},
		"...":                   {},
		"":                      {},
	} {
		if got, ok := smallGrammar().Nearest(line); got != want || ok != (want.Name != "") {
			t.Errorf("%q: got %+v, %t, want %+v", line, got, ok, want)
		}
	}
}

func FuzzGrammar(f *testing.F) {
	f.Add("Please list vienna thanks\r\n// note\nPRESS TO G\nHello\nsign on Fvienna secret\nA Par H")
	f.Add("press\nEND PRESS.\nset wiat\n\xff\u00a0ſignon x y\nSIGNOFF")
	grammar := smallGrammar()
	f.Fuzz(func(t *testing.T, text string) {
		lines, kept, droppable := strings.Count(text, "\n")+1, 0, strings.Count(text, "//")
		for _, s := range grammar.Split(text) {
			kept += 1 + len(s.Body)
			if s.Name == "PRESS" {
				droppable++
			}
			if s.Name == "" && (s.Args != "" || s.Body != nil) {
				t.Errorf("a line that is no command has more to it: %+v", s)
			}
			if again := grammar.Split(s.Line); again[0].Name != s.Name || again[0].Args != s.Args {
				t.Errorf("%+v reads again as %+v", s, again)
			}
			for _, line := range s.Body {
				if grammar.Breaks(line) {
					t.Errorf("a body holds %q", line)
				}
			}
			if guess, ok := grammar.Nearest(s.Line); ok && !strings.HasPrefix(strings.Join(strings.Fields(s.Line), " "), guess.Typed) {
				t.Errorf("%+v is not the start of %q", guess, s.Line)
			}
		}
		// Only a comment, or the word that ends a body, may be dropped.
		if kept > lines || lines-kept > droppable {
			t.Errorf("%d lines became %d", lines, kept)
		}
	})
}

func ExampleGrammar_Split() {
	grammar := command.NewGrammar([]command.Form{
		{Name: "SET WAIT"},
		{Name: "PRESS", Args: command.AnyArgs, Ends: []string{"ENDPRESS"}},
	})
	for _, s := range grammar.Split("A Par - Bur\npress to Italy\nPeace?\nendpress\nSet wait, please") {
		if s.Name == "" {
			fmt.Println("no command:", s.Line)
		} else {
			fmt.Printf("%s %q %q\n", s.Name, s.Args, s.Body)
		}
	}
	guess, _ := grammar.Nearest("set wiat")
	fmt.Println("did you mean", guess.Name)
	// Output:
	// no command: A Par - Bur
	// PRESS "to Italy" ["Peace?"]
	// SET WAIT "" []
	// did you mean SET WAIT
}
