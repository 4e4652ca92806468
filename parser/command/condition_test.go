package command_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/parser/command"
)

func TestConditions(t *testing.T) {
	for want, texts := range map[string][]string{
		"true": {
			"yes", "NOT no", "not not yes THEN", "no OR yes", "yes or (yes and no)", "no and no or yes", "NOT (yes AND no) then:", "((yes))", "yes, then",
		},
		"false":        {"no", "yes or yes and no", "not yes and no", "not(no)and(no)"},
		"missing_term": {"", "then", "yes and", "not", "()", "or yes"},
		"missing_join": {"yes (no)", "yes not no", "yes then A Par H", "(yes (no))"},
		"unbalanced":   {"(yes", "yes)", "(yes then"},
		"too_complex":  {strings.Repeat("(", 17) + "yes" + strings.Repeat(")", 17), strings.Repeat("yes or ", 400) + "no"},
	} {
		for _, text := range texts {
			c, err := command.ParseCondition(text)
			holds, _ := c.Holds(func(term string) (bool, error) { return term == "yes", nil })
			got := fmt.Sprint(holds)
			if fault, ok := errors.AsType[*command.ConditionError](err); ok {
				got = string(fault.Fault)
			}
			if got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}

func TestEveryTermIsAskedAsWritten(t *testing.T) {
	c, err := command.ParseCondition("Russian Fleet St Petersburg (north coast) OR (F Spa(sc) and NOT Atlantis)")
	if err != nil {
		t.Fatal(err)
	}
	unknown := errors.New("no such province")
	var asked []string
	holds, err := c.Holds(func(term string) (bool, error) {
		if asked = append(asked, term); term == "Atlantis" {
			return false, unknown
		}
		return true, nil
	})
	if holds || !errors.Is(err, unknown) || !slices.Equal(asked, []string{"Russian Fleet St Petersburg (north coast)", "F Spa(sc)", "Atlantis"}) {
		t.Errorf("got %v, %v after asking %q", holds, err, asked)
	}
}

func FuzzCondition(f *testing.F) {
	f.Add("not (F Spa(sc) or Par) and Bur then")
	f.Fuzz(func(t *testing.T, text string) {
		c, _ := command.ParseCondition(text)
		_, err := c.Holds(func(term string) (bool, error) {
			if term == "" || !strings.Contains(text, term) {
				return false, fmt.Errorf("the term %q was not written", term)
			}
			return true, nil
		})
		if err != nil {
			t.Error(err)
		}
	})
}
