package wording

import (
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pbem.example/judge/templates"
)

// A shortWording is one that gets [Facts], with the comment line above it.
type shortWording struct{ name, line, body string }

func shortWordings(t *testing.T) (all []shortWording) {
	t.Helper()
	files, err := fs.Glob(templates.Files(), "mail/*.tmpl")
	if err != nil {
		t.Fatal(err)
	}
	opening := regexp.MustCompile(`(?m)^(?:\{\{/\*(.*)\*/\}\}\n)?\{\{define "([^"]+)"\}\}`)
	for _, file := range files {
		content, err := fs.ReadFile(templates.Files(), file)
		if err != nil {
			t.Fatal(err)
		}
		source := string(content)
		if !strings.Contains(source, "gets these facts") && file != "mail/help.tmpl" {
			continue
		}
		bodies := opening.Split(source, -1)[1:]
		for i, match := range opening.FindAllStringSubmatch(source, -1) {
			all = append(all, shortWording{name: match[2], line: match[1], body: bodies[i]})
		}
	}
	if len(all) < 500 {
		t.Fatalf("only %d wordings were found", len(all))
	}
	return all
}

func TestTheLineAboveAWordingNamesItsFields(t *testing.T) {
	action, field := regexp.MustCompile(`\{\{.*?\}\}`), regexp.MustCompile(`\.[A-Z]\w*`)
	for _, w := range shortWordings(t) {
		named := append(field.FindAllString(w.line, -1), ".Game", ".Phase")
		for _, used := range field.FindAllString(strings.Join(action.FindAllString(w.body, -1), " "), -1) {
			if !slices.Contains(named, used) {
				t.Errorf("%s uses %s, which the line above it does not name", w.name, used)
			}
		}
	}
}

func TestATrueNameGivesTheFieldInItsBrackets(t *testing.T) {
	facts := reflect.ValueOf(Facts{
		Game: "game", Phase: "phase", Seat: "seat", Who: "who", Command: "command", Text: "text", When: "when", Until: "until",
		Names: []string{"names"}, Others: []string{"others"}, N: 1, Limit: 2, Yes: true,
	})
	pair, documented := regexp.MustCompile(`\.(\w+) \(\.(\w+)\)`), map[string]bool{}
	for _, w := range shortWordings(t) {
		for _, names := range pair.FindAllStringSubmatch(w.line, -1) {
			documented[names[1]] = true
			method, field := facts.MethodByName(names[1]), facts.FieldByName(names[2])
			if !method.IsValid() || !field.IsValid() || !reflect.DeepEqual(method.Call(nil)[0].Interface(), field.Interface()) {
				t.Errorf("%s: %s are not one field", w.name, names[0])
			}
		}
	}
	for i := range facts.NumMethod() {
		if name := facts.Type().Method(i).Name; !documented[name] {
			t.Errorf("no wording has a .%s", name)
		}
	}
}
