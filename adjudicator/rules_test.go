package adjudicator

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"pbem.example/judge/internal/sharedtest"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/rules.md")

func TestRulesAreReadByName(t *testing.T) {
	r := must(must(FindRules(" NJudge")).With("Illegal Order", "HOLD-unsupported"))
	var again Rules
	if err := json.Unmarshal(must(json.Marshal(r)), &again); err != nil || again != r || r.String() != "njudge illegal_order=hold_unsupported" {
		t.Errorf("%s came back as %s: %v", r, again, err)
	}
	_, preset := FindRules("1999")
	_, option := r.With("colour", "red")
	value := json.Unmarshal([]byte(`{"dislodged": "vanish"}`), &again)
	for want, err := range map[string]error{"datc, 1971, ": preset, "illegal_order, convoy_legality, ": option, "order, disband, auto": value} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a list with %q", err, want)
		}
	}
}

func TestPresetsAgreeWithTheOutsideTable(t *testing.T) {
	page := string(must(os.ReadFile(sharedtest.Path(t, "rulesets.md"))))
	_, table, _ := strings.Cut(page, "## Presets")
	for _, o := range Options() {
		row := regexp.MustCompile("(?m)^\\| `" + o.String() + "` \\|(.*)$").FindStringSubmatch(table)
		cells := strings.Fields(strings.ReplaceAll(row[1], "|", " "))
		for i, p := range Presets() {
			if want := strings.ReplaceAll(cells[i], "·", cells[0]); p.Rules.Value(o).Name != want {
				t.Errorf("%s: %s is %s, want %s", p.Name, o, p.Rules.Value(o).Name, want)
			}
		}
	}
}

func presetsTable() string {
	var s strings.Builder
	s.WriteString("| Preset | Follows | Differs from `datc` in |\n| --- | --- | --- |\n")
	for _, p := range Presets() {
		var changes []string
		for _, o := range p.Rules.Differences(Rules{}) {
			changes = append(changes, fmt.Sprintf("`%s=%s`", o, p.Rules.Value(o).Name))
		}
		fmt.Fprintf(&s, "| `%s` | %s | %s |\n", p.Name, p.Description, strings.Join(changes, ", "))
	}
	return s.String()
}

func optionsTable() string {
	var s strings.Builder
	s.WriteString("| Option | Step | DATC | Value | Meaning |\n| --- | --- | --- | --- | --- |\n")
	for _, o := range Options() {
		info := o.Info()
		lead := fmt.Sprintf("`%s` | %s | %s", info.Name, info.Steps, cmp.Or(info.Issue, "none"))
		for _, v := range info.Values {
			fmt.Fprintf(&s, "| %s | `%s` | %s |\n", lead, v.Name, v.Meaning)
			lead = "| |"
		}
	}
	return s.String()
}

func TestManualIsCurrent(t *testing.T) {
	const path = "../docs/rules.md"
	page := strings.ReplaceAll(string(must(os.ReadFile(path))), "\r\n", "\n")
	current := page
	for _, table := range []string{presetsTable(), optionsTable()} {
		header, _, _ := strings.Cut(table, "\n")
		old := regexp.MustCompile(regexp.QuoteMeta(header) + `\n(\|.*\n)*`).FindString(current)
		current = strings.Replace(current, old, table, 1)
	}
	if *update {
		if err := os.WriteFile(path, []byte(current), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if current != page {
		t.Errorf("%s is out of date: run go test ./adjudicator -run Manual -update", path)
	}
}
